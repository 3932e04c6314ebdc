// Questions, answers, and the `receive` that looks through the inbox. commit/questions.cpp has the world's part.
#include "turn/turn.hpp"

namespace troupe::detail {

Envelope Turn::envelope_of(const Heard& heard) const {
  return heard.card != nullptr ? open(*heard.card).envelope() : Envelope{ref()};
}

std::optional<Envelope> Turn::answerable() const {
  if (running_ != nullptr) return running_->conversation ? running_->conversation->received : std::nullopt;
  if (step_ == Step::mail) return open(*card_).envelope();
  return step_ == Step::timer ? std::optional(Envelope{ref()}) : std::nullopt;
}

void Turn::ask(const Address& to, RecordView question, Tick timeout) {
  if (timeout < 1) fail("the timeout of a question must be at least 1 tick, not {}", timeout);
  const Ticket ticket{running_id_, opened(object_->pending->forks).last_number + 1};
  send_with_ticket(to, question, Letter::Sort::question, ticket);
  ++object_->pending->forks->last_number;
  wait(timeout, nullptr);
  opened(running_->conversation).wait = Asking{ticket.number, question.type->name()};
}

Self::Answer<AnyRecord> Turn::answer() {
  const bool gone = running_->waits<Asking>()->gone;
  running_->conversation->wait = {};
  auto [message, from] = running_->take_caught();
  if (!message) return {.failure = gone ? "gone" : "timeout"};
  return {std::move(message), from};
}

void Turn::reply(RecordView message) {
  const std::optional<Envelope> envelope = answerable();
  if (!envelope) fail("there is nothing to reply to: reply in a handler, or in a sequence that has received a message");
  if (!envelope->from) fail("there is nobody to reply to, as input, notices and systems' mail have no sender");
  if (!envelope->ticket) return send(envelope->from, message);
  send_with_ticket(envelope->from, message, Letter::Sort::answer, envelope->ticket);
}

/// An answer, or word that none will come. An answer still wins if it lies later in the same inbox.
void Turn::settle_question(const Letter& letter) {
  SequenceState* asker = object_->pending ? object_->pending->asker(letter.envelope().ticket) : nullptr;
  const bool wanted = asker != nullptr && !asker->conversation->caught.message;
  if (wanted) asker->due = 0;
  if (letter.sort == Letter::Sort::gone) {
    if (wanted) asker->waits<Asking>()->gone = true;
  } else if (wanted) {
    asker->conversation->caught = {letter.message(store.schema()), *letter.from};
    ++progress_.handled;
  } else {
    workspace_->late_answers.push_back(card_);
    progress_.loose_ends = true;
  }
  if (wanted) asker->conversation->woken_by = deliveries();
}

/// The old `receive` gets its message now. For the new one, which may yet be called in this turn, a copy is kept.
[[gnu::noinline]] bool Turn::offer_to_sequences(RecordView message, std::size_t up_to_rank) {
  Pending& pending = *object_->pending;
  bool caught = false;
  pending.each_sequence([&](SequenceState& waiting, SequenceId /*id*/, std::size_t behaviour) {
    if (waiting.awaited != message.type || kind_->behaviours[behaviour].rank > up_to_rank) return;
    waiting.awaited = nullptr;
    waiting.due = 0;
    opened(waiting.conversation) = {answerable(), {age(), deliveries()}, deliveries(), {message, sender()}};
    caught = true;
  });
  std::vector<Heard>& heard = workspace_->heard;
  const bool is_kept = !heard.empty() && heard.back().delivery == deliveries() && heard.back().up_to_rank == up_to_rank;
  if ((kind_->looks_back || message.type->listened_for()) && !is_kept) {
    const Postcard* card = step_ == Step::mail ? card_ : nullptr;
    const bool is_counted = card != nullptr && is_message(card->order);
    const bool skipped = is_counted && !caught && kind_->handlers[message.type->id()].empty();
    heard.push_back({deliveries(), up_to_rank, card, message, skipped});
    progress_.loose_ends = true;
  }
  return caught;
}

void Turn::listen(std::vector<const RecordType*> types, const std::optional<Address>& from, Tick timeout) {
  if (timeout < 0) fail("the timeout cannot be {}", timeout);
  Conversation& conversation = opened(running_->conversation);
  Listening listening{std::move(types), {}, conversation.taken};
  if (from) listening.from.emplace(*from);
  conversation.wait = std::move(listening);
  running_->due = timeout > forever - age() ? forever : age() + timeout;
}

[[gnu::noinline]] Heard* Turn::next_heard(const Listening& listening) const {
  const auto fits = [&](const Heard& heard) {
    if (heard.up_to_rank < behaviour_->rank || std::ranges::count(listening.types, &heard.message.type()) == 0)
      return false;
    if (!listening.from) return true;
    const Ref sender = envelope_of(heard).from;
    return listening.from->by_name ? sender && Snapshot(store).name(sender) == listening.from->name
                                   : sender == listening.from->ref;
  };
  std::vector<Heard>& all = workspace_->heard;
  const std::uint32_t read = listening.looked.first == age() ? listening.looked.second : 0;
  const auto found = std::find_if(std::ranges::upper_bound(all, read, {}, &Heard::delivery), all.end(), fits);
  return found == all.end() ? nullptr : &*found;
}

Heard* Turn::consider() {
  Listening& listening = *running_->waits<Listening>();
  Heard* heard = next_heard(listening);
  if (heard != nullptr) listening.looked = {age(), heard->delivery};
  return heard;
}

void Turn::stop_listening(Heard* taken) {
  Conversation& conversation = *running_->conversation;
  conversation.wait = {};
  if (taken == nullptr) return;
  conversation.received = envelope_of(*taken);
  conversation.taken = {age(), taken->delivery};
  if (marking_) mark(nullptr, taken->delivery);
  if (!std::exchange(taken->skipped, false)) return;
  --progress_.skipped;
  ++progress_.handled;
}

}  // namespace troupe::detail
