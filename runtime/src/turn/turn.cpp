#include "turn/turn.hpp"

#include "base/fail.hpp"
#include "records/fields.hpp"

namespace troupe::detail {
namespace {

[[noreturn, gnu::noinline]] void fail_waiting(Tick ticks) { fail("a wait must last at least 1 tick, not {}", ticks); }

}  // namespace

Tick Turn::play(Object& object, Slot slot, Inbox inbox) {
  workspace_->playing.store(slot, std::memory_order_release);
  if (const Kind& kind = store.population.kind(slot); &kind != kind_) [[unlikely]]
    take_up(kind);
  order_ = first_order_of(store.population.birth(slot));
  age_ = store.tick - object.epoch;
  data_ = object.data.data();
  object_ = &object;
  slot_ = slot;
  spent = {};
  progress_ = {};

  try {
    take_steps(object, inbox);
  } catch (...) {
    crash(inbox);
  }

  if (unawaited_.line != 0) warn_of_unawaited();
  workspace_->totals.handled += progress_.handled;
  if (progress_.loose_ends) [[unlikely]] {
    tie_loose_ends(inbox);
    if (progress_.dying) return forever;
  }
  if (object.script) commons.script_memory.after_turn(*vm, *object.script, *kind_, progress_.overdrawn);
  return next_due(object);
}

void Turn::take_up(const Kind& kind) {
  kind_ = &kind;
  behaviour_ = &kind.behaviours.back();
  const bool is_lone = kind.behaviours.size() == 1 && !marking_;
  lone_ = is_lone ? Lone{kind.only_handlers.data(), behaviour_->declared->tick, behaviour_->shared} : Lone();
}

void Turn::take_steps(Object& object, Inbox inbox) {
  if (age() == 1) [[unlikely]]
    start();
  read_mail(object, inbox);
  if (object.timers() != nullptr) [[unlikely]]
    fire_timers();
  tick();
  if (object.pending) run_sequences(object);
  if (progress_.unfinished) [[unlikely]]
    finish(inbox);
}

void Turn::start() {
  if (kind_->has_run) sequences();  // So that its first inbox is kept for them.
  call(Step::start, kind_->starts);
}

void Turn::finish(Inbox inbox) {
  if (progress_.dying) call(Step::stop, kind_->stops);
  // C++ writes through plain references, so what it wrote can only be judged now.
  for (const RecordView component : workspace_->edited) check_fields(component, store.limits());
  workspace_->edited.clear();
  if (progress_.dying) bounce(inbox.subspan(progress_.letters_read));
}

/// Runs one behaviour's code on that behaviour's state.
template <class Work>
auto Turn::as(const Behaviour& behaviour, Work work) {
  behaviour_ = &behaviour;
  if (kind_->mirrors.empty()) [[likely]]
    return work(behaviour.state(data_));
  load_mirrors();
  const auto result = work(behaviour.state(data_));
  store_mirrors();
  return result;
}

void Turn::call(Step step, const Kind::Hooks& hooks) {
  for (const auto& hook : hooks) {
    if (progress_.dying && step != Step::stop) return;
    step_ = step;
    if (marking_) [[unlikely]]
      mark();
    as(*hook.behaviour, [&](void* own) {
      hook.function(Self(*this), own);
      return true;
    });
  }
}

void Turn::tick() {
  if (!lone_) return call(Step::tick, kind_->ticks);
  if (lone_.tick == nullptr || progress_.dying) return;
  step_ = Step::tick;
  lone_.tick(Self(*this), lone_state());
}

void Turn::read_mail(const Object& object, Inbox inbox) {
  for (const Postcard* card : inbox) {
    if (progress_.dying) return;
    ++progress_.letters_read;
    step_ = Step::mail;
    card_ = card;
    const auto handle = lone_ && card->holds_message() ? lone_.handlers[card->type] : nullptr;
    if (handle != nullptr && !object.has_sequences()) [[likely]] {
      handling_ = types_[card->type];
      handle(Self(*this), lone_state(), *handling_, card->message());
      ++progress_.handled;
    } else {
      read_letter();
    }
  }
}

[[gnu::flatten]] void Turn::read_letter() {
  const Letter letter = open(*card_);
  const RecordType& type = *types_[letter.type];
  if (marking_) mark(&type, letter.order);
  if (letter.sort >= Letter::Sort::answer) return settle_question(letter);
  const bool shared = letter.sort == Letter::Sort::shared;
  const bool taken = shared ? deliver_copy({type, letter.payload}) : deliver(type, letter.payload);
  if (!is_message(letter.order)) return;
  if (taken) {
    ++progress_.handled;
  } else {
    ++progress_.skipped;
    progress_.loose_ends = true;
  }
}

/// Passes the message down the behaviours. Returns false if no handler and no sequence wanted it.
bool Turn::deliver(const RecordType& type, void* message) {
  handling_ = &type;
  const Kind::Handlers& handlers = kind_->handlers[type.id()];
  for (const auto& handler : handlers) {
    if (object_->has_sequences()) offer_to_sequences({type, message}, handler.behaviour->rank);
    const auto handle = [&](void* own) { return handler.function(Self(*this), own, type, message); };
    if (as(*handler.behaviour, handle) || progress_.dying) return true;
  }
  const bool caught = object_->has_sequences() && offer_to_sequences({type, message}, kind_->behaviours.size() - 1);
  return caught || !handlers.empty();
}

[[gnu::noinline, gnu::flatten]] bool Turn::deliver_copy(RecordView original) {
  return deliver(*original.type, AnyRecord(original).data());
}

[[gnu::flatten]] void Turn::fire_timers() {
  for (Timers& timers = *object_->pending->timers; !progress_.dying && timers.next_due() <= age();) {
    RunningTimer fired = timers.fire();
    step_ = Step::timer;
    ++progress_.timers_fired;
    if (marking_) mark(&fired.message.type(), fired.id, fired.message.data());
    deliver(fired.message.type(), fired.message.data());
  }
}

/// A kind that has a `run` has a Pending from its start.
void Turn::run_sequences(const Object& object) {
  SequenceState* sequence = lone_ ? object.pending->lone_sequence() : nullptr;
  if (sequence == nullptr) return run_all_sequences();
  object.pending->seal = 0;
  if (progress_.dying) return;
  step_ = Step::run;
  if (is_due(*sequence) && !resume(*sequence, Pending::id_of_run(0))) sequence->end();
  if (object.pending->forks) run_forks();
}

[[gnu::flatten]] void Turn::run_all_sequences() {
  if (!object_->has_sequences() && !kind_->has_run) return;
  SequenceState* next = sequences().begin();
  Pending& pending = *object_->pending;
  pending.seal = 0;
  SequenceId id = Pending::id_of_run(0);
  for (const Behaviour& behaviour : kind_->behaviours) {
    if (progress_.dying) return;
    step_ = Step::run;
    as(behaviour, [&](void* own) {
      run_sequence(*next++, id--, own);
      if (pending.forks) run_forks();
      return true;
    });
  }
}

void Turn::run_sequence(SequenceState& sequence, SequenceId id, void* own) {
  if (sequence.successor || !sequence.routine) renew_sequence(sequence, own);
  if (!is_due(sequence) || (sequence.routine && resume(sequence, id))) return;
  sequence.end();
}

void Turn::renew_sequence(SequenceState& sequence, void* own) {
  if (sequence.successor) {
    sequence = std::move(*std::exchange(sequence.successor, nullptr));
  } else if (sequence.due == 0 && behaviour_->declared->run != nullptr) {
    sequence.routine = behaviour_->declared->run(Self(*this), own);
  }
}

bool Turn::is_due(const SequenceState& sequence) const {
  return sequence.due <= age() ||
         (sequence.waits<Listening>() != nullptr && next_heard(*sequence.waits<Listening>()) != nullptr);
}

/// Returns false once it has ended.
bool Turn::resume(SequenceState& sequence, SequenceId id) {
  sequence.awaited = nullptr;
  running_ = &sequence;
  running_id_ = id;
  const std::uint32_t cause = sequence.conversation ? std::exchange(sequence.conversation->woken_by, 0) : 0;
  if (marking_) mark(nullptr, cause);
  const bool goes_on = sequence.innermost ? resume_coroutine(sequence) : sequence.routine->resume(*this);
  running_ = nullptr;
  return goes_on;
}

[[gnu::noinline]] SmallArray<SequenceState>& Turn::sequences() {
  auto& all = opened(object_->pending).sequences;
  if (all.empty()) all = SmallArray<SequenceState>(kind_->behaviours.size());
  return all;
}

void Turn::wait(Tick ticks, const RecordType* awaited) {
  if (ticks < 1) fail_waiting(ticks);
  SequenceState& mine = sequence();
  mine.due = age() + std::min(ticks, forever - age());
  mine.awaited = awaited;
  if (mine.conversation) [[unlikely]]
    mine.conversation->drop_caught();
}

Tick Turn::next_due(const Object& object) const {
  if (!kind_->ticks.empty()) return store.tick + 1;
  if (!object.pending) return forever;
  Tick due_age = object.timers() == nullptr ? forever : object.timers()->next_due();
  if (const SequenceState* sequence = object.pending->forks ? nullptr : object.pending->lone_sequence()) {
    due_age = std::min(due_age, sequence->due);
  } else {
    due_age = std::min(due_age, object.pending->next_due_of_sequences());
  }
  return object.epoch + std::min(due_age, forever - object.epoch);
}

[[gnu::noinline]] void Turn::load_mirrors() {
  for (const Mirror& mirror : kind_->mirrors) mirror.member.set(data_, mirror.var.get(data_));
}

[[gnu::noinline]] void Turn::store_mirrors() {
  for (const Mirror& mirror : kind_->mirrors) {
    if (mirror.behaviour == behaviour_) mirror.var.set(data_, mirror.member.get(data_));
  }
}

[[gnu::noinline]] void Turn::mark(const RecordType* type, std::uint64_t source, const void* timers_message) {
  const Timer timers_set = object_->timers() == nullptr ? 0 : object_->timers()->last_id();
  AnyRecord message = timers_message != nullptr ? AnyRecord({*type, timers_message}) : AnyRecord();
  workspace_->logs.add(order_, Mark{slot(), step_, source, type, std::move(message), timers_set});
}

}  // namespace troupe::detail
