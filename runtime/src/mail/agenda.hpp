// Which of a host's objects need a turn in this tick, and the inbox of each. Each thread has one, for whichever host it
// runs.
#pragma once

#include "mail/mailroom.hpp"
#include "store/object.hpp"

namespace troupe::detail {

class Agenda {
 public:
  struct Entry {
    Object* object;
    Slot slot;
    std::uint32_t letters;
  };
  /// One may look this many entries beyond any other. Those past the end repeat the last object.
  static constexpr std::size_t horizon = 16;

  /// Lists the slots from `first` on that have mail or are due, and returns the earliest tick at which another is. The
  /// mail gets a counting sort, and stays in its bins.
  Tick fill(const Mailroom& mailroom, HostId host, Paged<Object>& objects, Slot first, std::span<Tick> due, Tick now) {
    places_.resize(std::max(places_.size(), due.size()));
    std::uint32_t* const places = places_.data();
    std::fill_n(places, due.size(), 0);
    mailroom.each_arriving_bin(host, [&](const Bin& bin) {
      bin.fetch();
      bin.each([=](const Postcard& card) {
        ++places[card.to - first];
        due[card.to - first] = now;
      });
    });

    const Tick earliest = list_those_due(due, now);
    std::uint32_t letters = 0;
    for (Entry& entry : std::span(entries_).first(count_)) {
      const std::uint32_t own = std::exchange(places[entry.slot], letters);
      entry = {&objects[first + entry.slot], first + entry.slot, own};
      letters += own;
    }
    std::fill_n(&entries_[count_], horizon, Entry{count_ == 0 ? nullptr : entries_[count_ - 1].object, no_slot, 0});

    mail_.resize(std::max<std::size_t>(mail_.size(), letters));
    mailroom.each_arriving_bin(host, [&](const Bin& bin) {
      bin.each([=, sorted = mail_.data()](const Postcard& card) { sorted[places[card.to - first]++] = &card; });
    });
    return earliest;
  }

  std::span<const Entry> entries() const { return {entries_.data(), count_}; }
  /// The inboxes of the entries, end to end. Each is yet to be put in order.
  const Postcard** mail() { return mail_.data(); }

  static void put_in_order(std::span<const Postcard*> inbox) {
    constexpr std::size_t short_inbox = 8;
    if (inbox.size() > short_inbox) return sort_postcards(inbox);
    // Each comparison is a coin toss, so it is better to make a few too many than to branch on them.
    for (std::size_t next = 1; next < inbox.size(); ++next) {
      for (std::size_t at = next; at > 0; --at) {
        const std::array pair{inbox[at - 1], inbox[at]};
        const std::size_t crossed = pair[1]->order < pair[0]->order;
        inbox[at - 1] = pair[crossed];
        inbox[at] = pair[1 - crossed];
      }
    }
  }

 private:
  /// Who is due is a coin toss too. The entries get only their places in `due`.
  Tick list_those_due(std::span<const Tick> due, Tick now) {
    entries_.resize(std::max(entries_.size(), due.size() + horizon));
    Entry* next = entries_.data();
    const auto next_tick = std::uint64_t(now + 1);
    std::uint64_t shortest_sleep = forever - next_tick;
    for (Slot index = 0; index < due.size(); ++index) {
      const std::uint64_t sleep = std::uint64_t(due[index]) - next_tick;  // For one who is due, it wraps round.
      next->slot = index;
      next += sleep >> 63;
      shortest_sleep = std::min(shortest_sleep, sleep);
    }
    count_ = std::size_t(next - entries_.data());
    return Tick(next_tick + shortest_sleep);
  }

  std::vector<Entry> entries_;
  std::size_t count_ = 0;
  std::vector<const Postcard*> mail_;
  std::vector<std::uint32_t> places_;  ///< By slot: first how many letters it has, and then where the next one goes.
};

}  // namespace troupe::detail
