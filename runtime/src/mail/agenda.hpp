// Which of a host's objects need a turn in this tick, and the inbox of each. Each thread has one, for whichever host it
// runs.
#pragma once

#include "mail/mailroom.hpp"
#include "store/object.hpp"

namespace troupe::detail {

using Inbox = std::span<const Letter* const>;

class Agenda {
 public:
  struct Entry {
    Object* object;
    Slot slot;
    std::uint32_t first_letter;
  };
  /// One may look this many entries beyond any other. Those past the end repeat the last object.
  static constexpr std::size_t horizon = 16;

  /// Lists the slots from `first` on that have mail or are due, and returns the earliest tick at which another is. The
  /// letters get a counting sort, and stay in their bins.
  Tick fill(const Mailroom& mailroom, HostId host, Paged<Object>& objects, Slot first, std::span<const Tick> due,
            Tick now) {
    places_.assign(due.size(), 0);
    std::uint32_t* const places = places_.data();
    mailroom.each_arriving_bin(host, [&](const Bin& bin) {
      bin.fetch();
      bin.each([=](const Letter& letter) { ++places[letter.to - first]; });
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
      *next++ = {&objects[first + index], Slot(first + index), letters};
      letters += std::exchange(places[index], letters);
    }
    count_ = std::size_t(next - entries_.data());
    std::fill_n(next, horizon, Entry{count_ == 0 ? nullptr : next[-1].object, no_slot, letters});

    letters_.resize(std::max<std::size_t>(letters_.size(), letters));
    mailroom.each_arriving_bin(host, [&](const Bin& bin) {
      bin.each([=, sorted = letters_.data()](const Letter& letter) { sorted[places[letter.to - first]++] = &letter; });
    });
    return earliest;
  }

  std::span<const Entry> entries() const { return {entries_.data(), count_}; }
  Inbox take_inbox(const Entry& entry) {
    const std::span inbox(letters_.data() + entry.first_letter, letters_.data() + (&entry)[1].first_letter);
    if (inbox.size() > 1) put_in_order(inbox);
    return inbox;
  }

 private:
  static void put_in_order(std::span<const Letter*> inbox) {
    constexpr std::size_t short_inbox = 8;
    if (inbox.size() > short_inbox) return sort_letters(inbox);
    // Each comparison is a coin toss, so it is better to make a few too many than to branch on them.
    for (std::size_t next = 1; next < inbox.size(); ++next) {
      for (std::size_t at = next; at > 0; --at) {
        const std::array pair{inbox[at - 1], inbox[at]};
        const bool crossed = pair[1]->order < pair[0]->order;
        inbox[at - 1] = pair[crossed ? 1 : 0];
        inbox[at] = pair[crossed ? 0 : 1];
      }
    }
  }

  std::vector<Entry> entries_;
  std::size_t count_ = 0;
  std::vector<const Letter*> letters_;
  std::vector<std::uint32_t> places_;  ///< By slot: first how many letters it has, and then where the next one goes.
};

}  // namespace troupe::detail
