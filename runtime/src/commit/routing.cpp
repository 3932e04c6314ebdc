// Mail. Turns have already put most letters in their receivers' bins, so what is left is the mail that the commit's
// deaths and births have changed, broadcasts, and notices.
#include <troupe/builtins.hpp>

#include "commit/questions.hpp"

namespace troupe::detail {
namespace {

class Router {
 public:
  Router(Store& store, Mailroom& mailroom, Scratch& scratch, Changes& changes, const Crew& crew)
      : store_(store),
        population_(store.population),
        mailroom_(mailroom),
        scratch_(scratch),
        changes_(changes),
        crew_(crew),
        bereaved_(hosts_of(changes.departed)) {}

  void bounce_unread() {
    const bool any_held = std::ranges::any_of(bereaved_, [&](HostId host) { return !mailroom_.held_by(host).empty(); });
    for (const Slot slot : any_held ? changes_.departed : std::span<const Slot>()) {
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
    std::size_t trays = 0;
    for (const HostId host : bereaved_) mailroom_.each_posted_bin(host, [&](const Bin& bin) { trays += bin.trays(); });
    crew_.share(bereaved_, trays * load_of_a_tray, [&](std::span<const HostId> hosts, std::size_t thread) {
      for (const HostId host : hosts) recall(host, scratch_.threads[thread].recalled);
    });
    for (Workspace& finder : scratch_.threads) {
      crew_.share(finder.recalled, finder.recalled.size() * load_of_a_lookup,
                  [&](std::span<const Letter> run, std::size_t thread) {
                    each_with_prefetch(
                        run, [&](const Letter& letter) { forward(letter, thread); },
                        [&](const Letter& letter) { population_.fetch_name(letter.to), prefetch(letter.from); });
                  });
      finder.recalled.clear();
    }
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
    for (const Slot slot : changes_.departed_with_ties) {
      const Links* links = store_.links.find(slot);
      if (links == nullptr) continue;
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
      spread(mailroom_.outbox().keep(entry->what.letter), members->entries());
    }
  }

  void post_notices() {
    for (const Notice& notice : changes_.notices) post_notice(notice.to, notice.rank, notice.message);
    changes_.notices.clear();
  }

 private:
  static constexpr std::size_t load_of_a_letter = 4;
  static constexpr std::size_t load_of_a_tray = 200;
  static constexpr std::size_t load_of_a_lookup = 60;

  /// In order, each once.
  std::vector<HostId> hosts_of(std::span<const Slot> slots) const {
    std::vector<bool> listed(slots.empty() ? 0 : mailroom_.hosts());
    std::vector<HostId> hosts;
    mailroom_.packing().each_host_of(slots, [&](HostId host) {
      if (!listed[host]) hosts.push_back(host);
      listed[host] = true;
    });
    std::ranges::sort(hosts);
    return hosts;
  }

  void spread(const Letter& letter, std::span<const Roster::Entry> members) {
    crew_.share(members, members.size() * load_of_a_letter, [&](auto run, std::size_t thread) {
      Outbox& outbox = mailroom_.outbox(thread);
      Int posted = 0;
      for (const Roster::Entry member : run) {
        if (!population_.alive(member)) continue;
        outbox.post_kept(letter, member.slot);
        ++posted;
      }
      scratch_.threads[thread].totals.messages += posted;
    });
  }

  void post_notice(Ref to, NoticeRank rank, RecordView message) {
    const Slot slot = population_.find(to);
    if (slot == no_slot) return;
    mailroom_.outbox().send_letter(order_of_notice(rank), nobody, message, slot);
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

  void recall(HostId host, std::vector<Letter>& recalled) const {
    mailroom_.each_posted_bin(host, [&](const Bin& bin) {
      bin.fetch();
      bin.each([&](Postcard& card) {
        if (population_.alive(card.to)) return;
        recalled.push_back(card.open(population_));
        card.type = Postcard::struck_out;
      });
    });
  }

  void forward(const Letter& letter, std::size_t thread) {
    const Slot heir = letter.sort == Letter::Sort::by_name ? population_.heir_of(letter.to) : no_slot;
    if (heir != no_slot) {
      const Slot from = RefCodec::slot(*letter.from);  // Only objects send by name.
      return mailroom_.outbox(thread).send(letter.order, population_, from, letter.message(store_.schema()), heir,
                                           false);
    }
    Workspace& workspace = scratch_.threads[thread];
    --workspace.totals.messages;  // It is counted again with the unresolved.
    workspace.logs.add(letter.order, UnresolvedLetter{letter, Destination(population_.ref(letter.to))});
  }

  Store& store_;
  const Population& population_;
  Mailroom& mailroom_;
  Scratch& scratch_;
  Changes& changes_;
  const Crew& crew_;
  const std::vector<HostId> bereaved_;  ///< The hosts of the departed.
};

}  // namespace

void route_mail(Store& store, Mailroom& mailroom, Scratch& scratch, Changes& changes,
                std::vector<std::string>& warnings, const Crew& crew) {
  Router router(store, mailroom, scratch, changes, crew);
  router.post_notices();
  router.bounce_unread();
  router.forward_from_departed();
  router.resolve_the_rest();
  router.tell_askers();
  router.spread_broadcasts(warnings);
  scratch.hand_in_counts(store.totals);
  find_deadlocks(store, changes, warnings);
}

}  // namespace troupe::detail
