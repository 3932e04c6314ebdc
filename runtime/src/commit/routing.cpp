// Mail. Turns have already put most letters in their receivers' bins, so what is left is the mail that the commit's
// deaths and births have changed, broadcasts, and notices.
#include <troupe/builtins.hpp>

#include "commit/questions.hpp"

namespace troupe::detail {
namespace {

class Router {
 public:
  Router(Store& store, Mailroom& mailroom, Scratch& scratch, Changes& changes)
      : store_(store), population_(store.population), mailroom_(mailroom), scratch_(scratch), changes_(changes) {}

  void bounce_unread() {
    for (const Slot slot : changes_.departed) {
      HeldMail& held = mailroom_.held_by(mailroom_.host_of(slot));
      if (held.empty()) continue;
      for (const HeldLetter& letter : held[slot]) {
        if (!is_message(letter.order)) continue;
        const Ticket question = letter.sort == Letter::Sort::question ? letter.envelope.ticket : Ticket();
        scratch_.world_logs().add(first_order_of(population_.birth(slot)),
                                  Bounce{letter.envelope.from, slot, &letter.message.type(), letter.order, question});
      }
      held.erase(slot);
    }
    for (const auto* entry : scratch_.gather<Bounce>()) {
      const Bounce& bounce = entry->what;
      return_to_sender({bounce.sender, bounce.question}, population_.name(bounce.receiver), *bounce.type);
    }
  }

  /// Takes back the letters whose receivers have gone. One sent by name may have a new holder to go to.
  void forward_from_departed() {
    std::vector<bool> searched(changes_.departed.empty() ? 0 : mailroom_.hosts());
    std::vector<Letter> recalled;
    for (const Slot slot : changes_.departed) {
      const HostId host = mailroom_.host_of(slot);
      if (searched[host]) continue;
      searched[host] = true;
      mailroom_.each_posted_bin(host, [&](std::vector<Letter>& bin) { recall(bin, recalled); });
    }
    store_.each_in_slot(recalled, std::mem_fn(&Letter::to), [&](const Letter& letter) { forward(letter); });
  }

  void resolve_the_rest() {
    for (const auto* entry : scratch_.gather<UnresolvedLetter>()) {
      const auto& [letter, to] = entry->what;
      ++store_.totals.messages;
      if (const Slot slot = population_.find(to.address()); slot != no_slot) {
        mailroom_.outbox().post(letter, slot);
        if (letter.sort == Letter::Sort::question) note_question(store_, letter.envelope(), slot);
        if (letter.sort == Letter::Sort::answer) settle({to.ref, letter.envelope().ticket});
        continue;
      }
      const std::string name = to.by_name ? to.name : Snapshot(store_).name(to.ref);
      const Bounce bounce = Bounce::of(letter, no_slot, store_.schema());
      return_to_sender({bounce.sender, bounce.question}, name, *bounce.type);
    }
  }

  void tell_askers() {
    for (const Slot slot : changes_.departed) {
      const auto& links = store_.lifecycles[slot].links;
      if (!links) continue;
      for (const Envelope& question : links->askers) post_gone(question, NoticeRank::down, down_of(store_, slot));
    }
  }

  /// Senders have paid for the members that they could see. Newborns could still make a storm of it, so it is cut off.
  void spread_broadcasts(std::vector<std::string>& warnings) {
    const Int limit = store_.limits().tick_bytes;
    Int room = (2 * limit + scratch_.commons.allowances.share(Cost::bytes) * population_.living()) / price::letter;
    for (auto* entry : scratch_.gather<Broadcast>()) {
      const Roster* members = store_.tags.members(entry->what.tag);
      if (members == nullptr) continue;
      if ((room -= std::ssize(members->entries())) < 0) {
        return warnings.push_back(
            fmt::format("broadcasts of tick {} were dropped; the limit (tick_bytes) is {}", store_.tick, limit));
      }
      entry->what.letter.sort = Letter::Sort::shared;
      population_.each(*members, [&](Slot slot) {
        mailroom_.outbox().post(entry->what.letter, slot);
        ++store_.totals.messages;
      });
    }
  }

  void post_notices() {
    for (const Notice& notice : changes_.notices) post_notice(notice.to, notice.rank, notice.message);
    changes_.notices.clear();
  }

 private:
  void post_notice(Ref to, NoticeRank rank, RecordView message) {
    const Slot slot = population_.find(to);
    if (slot == no_slot) return;
    mailroom_.outbox().send(order_of_notice(rank), nobody, message, slot);
  }

  Order order_of_notice(NoticeRank rank) {
    return mailroom_.next_order(notice_class | Order(rank) << notice_rank_shift);
  }

  /// Returns false if the asker has stopped waiting, or is about to hear otherwise.
  bool settle(const Envelope& question) {
    Asking* asking = open_question(store_, question);
    return asking != nullptr && (asking->settled = true);
  }

  void post_gone(const Envelope& question, NoticeRank rank, RecordView notice) {
    if (!settle(question)) return;
    Outbox& outbox = mailroom_.outbox();
    outbox.post(outbox.write(order_of_notice(rank), {nobody, question.ticket}, notice, Letter::Sort::gone),
                RefCodec::slot(question.from));
  }

  void return_to_sender(const Envelope& letter, std::string to, const RecordType& type) {
    ++store_.totals.dead_letters;
    const Undelivered notice{std::move(to), type.name()};
    letter.ticket ? post_gone(letter, NoticeRank::undelivered, notice)
                  : post_notice(letter.from, NoticeRank::undelivered, notice);
  }

  void recall(std::vector<Letter>& bin, std::vector<Letter>& recalled) const {
    // The order within a bin means nothing, so the last letter fills each gap.
    const auto misdirected = [&](const Letter& letter) {
      prefetch(&letter + 32);
      return !population_.alive(letter.to);
    };
    for (auto letter = bin.begin(); (letter = std::find_if(letter, bin.end(), misdirected)) != bin.end();) {
      const auto gap = letter - bin.begin();
      recalled.push_back(std::exchange(*letter, bin.back()));
      bin.pop_back();
      letter = bin.begin() + gap;
    }
  }

  void forward(const Letter& letter) {
    const Slot heir = letter.by_name ? population_.heir_of(letter.to) : no_slot;
    if (heir != no_slot) return mailroom_.outbox().post(letter, heir);
    --store_.totals.messages;  // It is counted again with the unresolved.
    scratch_.world_logs().add(letter.order, UnresolvedLetter{letter, Destination(population_.ref(letter.to))});
  }

  Store& store_;
  const Population& population_;
  Mailroom& mailroom_;
  Scratch& scratch_;
  Changes& changes_;
};

}  // namespace

void route_mail(Store& store, Mailroom& mailroom, Scratch& scratch, Changes& changes,
                std::vector<std::string>& warnings) {
  Router router(store, mailroom, scratch, changes);
  router.post_notices();
  router.bounce_unread();
  router.forward_from_departed();
  router.resolve_the_rest();
  router.tell_askers();
  router.spread_broadcasts(warnings);
  find_deadlocks(store, changes, warnings);
}

}  // namespace troupe::detail
