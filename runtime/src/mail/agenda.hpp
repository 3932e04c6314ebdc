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
  Tick fill(const Mailroom& mailroom, HostId host, Paged<Object>& objects, Slot first, std::span<const Tick> due,
            Tick now) {
    places_.assign(due.size(), 0);
    std::uint32_t* const places = places_.data();
    mailroom.each_arriving_bin(host, [&](const Bin& bin) {
      bin.fetch();
      bin.each([=](const Postcard& card) { ++places[card.to - first]; });
    });

    entries_.resize(std::max(entries_.size(), due.size() + horizon));
    Entry* next = entries_.data();
    std::uint32_t letters = 0;
    Tick earliest = forever;
    for (std::size_t index = 0; index < due.size(); ++index) {
      if (due[index] > now && places[index] == 0) {
        earliest = std::min(earliest, due[index]);
        continue;
      }
      *next++ = {&objects[first + index], Slot(first + index), places[index]};
      letters += std::exchange(places[index], letters);
    }
    count_ = std::size_t(next - entries_.data());
    std::fill_n(next, horizon, Entry{count_ == 0 ? nullptr : next[-1].object, no_slot, 0});

    mail_.resize(std::max<std::size_t>(mail_.size(), letters));
    mailroom.each_arriving_bin(host, [&](const Bin& bin) {
      bin.each([=, sorted = mail_.data()](const Postcard& card) {
        sorted[places[card.to - first]++] = &card;
        if (!card.holds_message()) prefetch(&card.letter());
      });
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
  std::vector<Entry> entries_;
  std::size_t count_ = 0;
  std::vector<const Postcard*> mail_;
  std::vector<std::uint32_t> places_;  ///< By slot: first how many letters it has, and then where the next one goes.
};

}  // namespace troupe::detail
