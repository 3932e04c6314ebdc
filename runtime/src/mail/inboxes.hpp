// A host's mail of one tick, sorted by receiver and then by order. Each thread has one, for whichever host it runs.
#pragma once

#include <numeric>

#include "base/prefetch.hpp"
#include "base/sorting.hpp"
#include "mail/mailroom.hpp"

namespace troupe::detail {

using Inbox = std::span<const Letter* const>;

class Inboxes {
 public:
  /// A counting sort of the mail for the slots from `first` on. The letters stay in their bins.
  void fill(Mailroom& mailroom, HostId host, Slot first, Slot count) {
    bounds_.assign(count + 2, 0);
    mailroom.each_arriving_bin(host, [&](const std::vector<Letter>& bin) {
      // Another core may have written these. They come many times sooner in order than when each is read.
      each_with_prefetch(
          bin, [&](const Letter& letter) { ++bounds_[letter.to - first + 2]; },
          [](const Letter& letter) { prefetch(&letter + 32), prefetch(letter.payload); });
    });
    std::partial_sum(bounds_.begin(), bounds_.end(), bounds_.begin());
    letters_.resize(bounds_.back());
    mailroom.each_arriving_bin(host, [&](const std::vector<Letter>& bin) {
      for (const Letter& letter : bin) letters_[bounds_[letter.to - first + 1]++] = &letter;
    });
  }

  bool has_mail(std::size_t index) const { return bounds_[index] != bounds_[index + 1]; }
  /// The inbox of the host's nth slot.
  Inbox take(std::size_t index) {
    const std::span inbox(letters_.data() + bounds_[index], letters_.data() + bounds_[index + 1]);
    if (const std::size_t later = bounds_[index + 1] + 2; later < letters_.size()) prefetch(letters_[later]);
    if (inbox.size() > 1) put_in_order(inbox);
    return inbox;
  }

 private:
  static void put_in_order(std::span<const Letter*> inbox) {
    constexpr std::size_t short_inbox = 8;
    if (inbox.size() > short_inbox) return sort_by(inbox, [](const Letter* letter) { return letter->order; });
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

  std::vector<const Letter*> letters_;
  std::vector<std::uint32_t> bounds_;
};

}  // namespace troupe::detail
