// All the mail of a world: input, letters on their way, and those held for the paused. Each thread
// fills its own outbox, and the bins of a host are for one thread at a time.
#pragma once

#include <array>
#include <map>

#include "mail/outbox.hpp"
#include "population/population.hpp"

namespace troupe::detail {

/// A letter that waits for a paused object, and so must outlive its outbox.
struct HeldLetter {
  HeldLetter(const Letter& letter, const Schema& schema)
      : order(letter.order), envelope(letter.envelope()), message(letter.message(schema)), sort(letter.sort) {}

  Order order;
  Envelope envelope;
  AnyRecord message;
  Letter::Sort sort;
};

void sort_postcards(std::span<const Postcard*> cards);

/// By receiver, each list oldest first.
using HeldMail = std::map<Slot, std::vector<HeldLetter>>;

/// The inbox of an object's first turn after a pause. Each sender's older mail goes before its newer.
class MergedMail {
 public:
  /// Takes what is held for the slot, if anything is. Once only.
  [[gnu::noinline]] Inbox merge(HeldMail& held, Inbox arrivals, Slot to);

 private:
  struct Reposted {
    Postcard card;
    const Letter* address;  ///< Where the card looks for it.
    Letter letter;
  };

  std::vector<HeldLetter> held_;
  std::vector<Reposted> reposted_;
  std::vector<const Postcard*> merged_;
};

class Mailroom {
 public:
  /// All the mail between two ticks, each letter with its receiver.
  struct Image {
    Int bytes() const;

    std::vector<std::pair<Slot, HeldLetter>> posted;
    std::vector<std::pair<Slot, HeldLetter>> held;
    std::vector<std::pair<Ref, AnyRecord>> input;
    std::uint64_t letters_from_world = 0;
  };

  explicit Mailroom(std::size_t threads) : outboxes_(threads) {
    for (std::size_t thread = 0; thread < threads; ++thread) {
      outboxes_[thread].trays.set_neighbour(outboxes_[(thread + 1) % threads].trays);
    }
  }

  Image save(const Schema& schema, const Population& population) const;
  void restore(const Image& image);

  /// Must be called before any letter is sent to one of these slots.
  void make_room(const Packing& packing, std::size_t slots);
  /// Begins a tick: what has been posted is now arriving, and the outboxes are empty.
  void turn_over();

  /// Once the turns are over, for the mail that the thread sent in the tick before. Any thread.
  void drop_read_payloads(std::size_t thread) { outboxes_[thread].pair[1 - filling_].drop_payloads(); }
  std::size_t payloads_to_destroy() const;

  /// Outside the turns, the world uses the first thread's.
  Outbox& outbox(std::size_t thread = 0) { return outboxes_[thread].pair[filling_]; }
  /// Numbers a letter of the world's own, within its class.
  Order next_order(Order group) { return group | letters_from_world_++; }

  /// Once in a tick: visits the hosts for which letters have come, some of them more than once.
  template <class Visit>
  void take_hosts_with_arrivals(Visit visit) {
    for (Outboxes& own : outboxes_) own.pair[1 - filling_].take_addressed(visit);
  }
  /// Visits the bins of the letters that have come for the host.
  template <class Visit>
  void each_arriving_bin(HostId host, Visit visit) const {
    for (const Outboxes& own : outboxes_) visit(own.pair[1 - filling_].bin(host));
  }
  /// The host must do this once it has read them.
  void clear_arrivals(HostId host, std::size_t thread) {
    for (Outboxes& own : outboxes_) own.pair[1 - filling_].clear_bin(host, outboxes_[thread].trays);
  }
  /// Visits the bins of the letters that will arrive in the next tick.
  template <class Visit>
  void each_posted_bin(HostId host, Visit visit) const {
    for (const Outboxes& own : outboxes_) visit(own.pair[filling_].bin(host));
  }
  /// These visit each of those, in no particular order.
  template <class Visit>
  void each_posted_card(Visit visit) const {
    for (HostId host = 0; host < hosts(); ++host) each_posted_bin(host, [&](const Bin& bin) { bin.each(visit); });
  }
  template <class Visit>
  void each_posted(const Population& population, Visit visit) const {
    each_posted_card([&](const Postcard& card) { visit(card.open(population)); });
  }
  /// As they were sent, and a broadcast's in the order of their receivers.
  std::vector<Letter> posted_in_order(const Population& population) const;
  /// Throws away all that has been posted.
  void clear_posted();
  void post_again(const HeldLetter& letter, Slot to) {
    outbox().post(outbox().write(letter.order, letter.envelope, letter.message, letter.sort), to);
  }

  HeldMail& held_by(HostId host) { return held_[host]; }
  /// Visits (receiver, letter).
  template <class Visit>
  void each_held(Visit visit) const {
    for (const HeldMail& mail : held_) {
      for (const auto& [slot, letters] : mail) {
        for (const HeldLetter& letter : letters) visit(slot, letter);
      }
    }
  }

  std::size_t hosts() const { return held_.size(); }
  HostId host_of(Slot slot) const { return packing_.host_of(slot); }
  const Packing& packing() const { return packing_; }

  std::vector<std::pair<Ref, AnyRecord>> input;  ///< For the next tick, not yet posted.

 private:
  struct Outboxes {
    TrayPool trays;              ///< Its alignment keeps the threads apart.
    std::array<Outbox, 2> pair;  ///< One is filled while the other, from the tick before, is read.
  };

  Packing packing_;
  std::vector<Outboxes> outboxes_;  ///< By thread.
  std::size_t filling_ = 0;
  std::uint64_t letters_from_world_ = 0;
  std::vector<HeldMail> held_;  ///< By host.
};

}  // namespace troupe::detail
