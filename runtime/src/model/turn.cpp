#include "model/turn.hpp"

#include "base/fail.hpp"
#include "model/state.hpp"
#include "records/fields.hpp"

namespace troupe::detail {
namespace {

[[gnu::cold, gnu::noinline]] void note_mark(Turn& turn, Order order, Step step, const RecordType* type,
                                            std::uint64_t source, const void* timers_message) {
  const auto& agenda = turn.object->agenda;
  AnyRecord message = timers_message != nullptr ? AnyRecord({*type, timers_message}) : AnyRecord();
  turn.lane->marks.push_back(
      {order, {turn.slot, step, source, type, std::move(message), agenda ? agenda->last_timer : 0}});
}

}  // namespace

// Flattened, with the rare paths marked to stay out, an ordinary turn makes no calls but those into the object.
[[gnu::flatten]] Tick Turn::play(Slot object_slot, Object& player, std::span<Letter*> inbox) {
  slot = object_slot;
  object = &player;
  kind_ = &state.population.kind_of_living(slot);
  order_ = first_order_of(state.population.birth_of_living(slot));
  data_ = player.data.data();
  spent = {};
  progress_ = {};

  try {
    const bool elaborate = player.agenda || !kind_->mirrors.empty() || state.probes.notes().marks;
    elaborate ? take_elaborate_steps(inbox) : take_steps<false>(inbox);
    if (progress_.dying) bounce(inbox.subspan(progress_.letters_read));
  } catch (...) {
    crash(inbox);
  }

  if (progress_.overdrawn) close_overdraft(inbox);
  lane->totals.handled += progress_.handled;
  return progress_.dying ? forever : kind_->ticks.empty() ? next_due() : state.tick + 1;
}

[[gnu::flatten]] void Turn::take_elaborate_steps(std::span<Letter*> inbox) { take_steps<true>(inbox); }

template <bool Elaborate>
void Turn::take_steps(std::span<Letter*> inbox) {
  if (age() == 1) call_rarely(Step::start, kind_->starts);
  read_mail<Elaborate>(inbox);
  if (Elaborate && object->agenda) fire_timers();
  call<Elaborate>(Step::tick, kind_->ticks);
  if (object->agenda || kind_->has_run) run_sequences();
  if (progress_.dying) call_rarely(Step::stop, kind_->stops);
  if (!lane->edited.empty()) check_edits();
}

/// C++ writes through plain references, so what it wrote can only be judged now.
void Turn::check_edits() {
  for (const RecordView component : lane->edited) check_fields(component, state.limits);
  lane->edited.clear();
}

inline void Turn::mark(const RecordType* type, std::uint64_t source, const void* timers_message) {
  if (state.probes.notes().marks) note_mark(*this, order_, step_, type, source, timers_message);
}

/// Runs one behaviour's code on that behaviour's state.
template <bool Elaborate, class Work>
auto Turn::as(const Behaviour& behaviour, Work work) {
  behaviour_ = &behaviour;
  const bool mirrored = Elaborate && !kind_->mirrors.empty();
  if (mirrored) load_mirrors();
  const auto result = work(behaviour.state(data_));
  if (mirrored) store_mirrors();
  return result;
}

void Turn::load_mirrors() const {
  for (const Mirror& mirror : kind_->mirrors) mirror.member.set(data_, mirror.var.get(data_));
}

void Turn::store_mirrors() const {
  for (const Mirror& mirror : kind_->mirrors) {
    if (mirror.behaviour == behaviour_) mirror.var.set(data_, mirror.member.get(data_));
  }
}

template <bool Elaborate>
void Turn::call(Step step, const Kind::Hooks& hooks) {
  for (const auto& hook : hooks) {
    if (progress_.dying && step != Step::stop) return;
    step_ = step;
    if (Elaborate) mark();
    as<Elaborate>(*hook.behaviour, [&](void* own) {
      hook.function(Self(*this), own);
      return true;
    });
  }
}

void Turn::call_rarely(Step step, const Kind::Hooks& hooks) { call<true>(step, hooks); }

template <bool Elaborate>
void Turn::read_mail(std::span<Letter*> inbox) {
  for (Letter* letter : inbox) {
    if (progress_.dying) return;
    ++progress_.letters_read;
    const RecordType& type = *state.schema->types()[letter->type];
    step_ = Step::mail;
    if (Elaborate) mark(&type, letter->order);
    const bool taken = letter->storage == Letter::Storage::shared
                           ? deliver_copy(type, *letter)
                           : deliver<Elaborate>(type, letter->message(), *letter->from);
    if (is_message(letter->order)) taken ? void(++progress_.handled) : count_skipped();
  }
}

void Turn::count_skipped() {
  ++progress_.skipped;
  ++lane->totals.skipped;
}

bool Turn::deliver_copy(const RecordType& type, Letter& letter) {
  return deliver<true>(type, AnyRecord({type, letter.message()}).data(), *letter.from);
}

/// Passes the message down the behaviours. Returns false if no handler and no sequence wanted it.
template <bool Elaborate>
bool Turn::deliver(const RecordType& type, void* message, const Ref& from) {
  handling_ = &type;
  sender_ = &from;
  const Kind::Handlers& handlers = kind_->handlers[type.id()];
  bool heard = false;
  for (const auto& handler : handlers) {
    if (Elaborate && object->agenda) offer_to_sequences({type, message}, handler.behaviour->rank);
    const auto handle = [&](void* own) { return handler.function(Self(*this), own, type, message); };
    if (as<Elaborate>(*handler.behaviour, handle) || progress_.dying) return true;
    heard = true;
  }
  const bool caught = Elaborate && object->agenda && offer_to_sequences({type, message}, kind_->behaviours.size());
  return caught || heard;
}

bool Turn::offer_to_sequences(RecordView message, std::size_t up_to_rank) {
  bool caught = false;
  auto& strands = object->agenda->strands;
  for (std::size_t index = 0; index < strands.size(); ++index) {
    Strand& strand = strands[index];
    if (strand.awaited != message.type || kind_->behaviours[index].rank > up_to_rank) continue;
    strand.caught = {message, *sender_};
    strand.awaited = nullptr;
    strand.due = 0;
    caught = true;
  }
  return caught;
}

void Turn::fire_timers() {
  auto& timers = object->agenda->timers;
  // A handler may set and cancel timers, so each search starts afresh from the id that fired last.
  for (Timer fired = 0; !progress_.dying;) {
    const auto timer = std::find_if(std::ranges::upper_bound(timers, fired, {}, &RunningTimer::id), timers.end(),
                                    [&](const RunningTimer& running) { return running.due <= age(); });
    if (timer == timers.end()) return;
    fired = timer->id;
    AnyRecord message = timer->message;
    timer->due += timer->period;
    if (timer->period == 0) timers.erase(timer);
    step_ = Step::timer;
    mark(&message.type(), fired, message.data());
    deliver<true>(message.type(), message.data(), state.population.ref(slot));
  }
}

void Turn::run_sequences() {
  if (!kind_->has_run && object->agenda->strands.empty()) return;
  for (const Behaviour& behaviour : kind_->behaviours) {
    if (progress_.dying) return;
    step_ = Step::run;
    as<true>(behaviour, [&](void* own) {
      Strand& mine = strand();
      if (mine.successor) {
        mine = {.routine = std::move(mine.successor)};
      } else if (!mine.routine && mine.due == 0 && behaviour.declared->run != nullptr) {
        mine.routine = behaviour.declared->run(Self(*this), own);
      }
      if (mine.due > age()) return true;
      mine.awaited = nullptr;
      mark(mine.caught.message ? &mine.caught.message.type() : nullptr);
      if (!mine.routine || !mine.routine->resume(*this))
        mine = {.successor = std::move(mine.successor), .due = forever};
      return true;
    });
  }
}

Strand& Turn::strand() {
  auto& strands = object->open_agenda().strands;
  strands.resize(kind_->behaviours.size());
  return strands[static_cast<std::size_t>(behaviour_ - kind_->behaviours.data())];
}

void Turn::wait(Tick ticks, const RecordType* awaited) {
  if (ticks < 1) fail("a wait must last at least 1 tick, not {}", ticks);
  Strand& mine = strand();
  mine.due = ticks > forever - age() ? forever : age() + ticks;
  mine.awaited = awaited;
  mine.caught = {};
}

Tick Turn::next_due() const {
  if (!object->agenda) return forever;
  Tick due_age = forever;
  for (const RunningTimer& timer : object->agenda->timers) due_age = std::min(due_age, timer.due);
  for (const Strand& strand : object->agenda->strands) due_age = std::min(due_age, strand.successor ? 0 : strand.due);
  return due_age > forever - object->epoch ? forever : due_age + object->epoch;
}

Tick Turn::age() const { return state.tick - object->epoch; }

void Turn::die() {
  if (!std::exchange(progress_.dying, true)) lane->endings.push_back({next_order(), {slot, Fate::died}});
}

void Turn::weigh(Int bytes) {
  const Int excess = (spent.bytes += bytes) - state.bytes.share();
  if (excess > 0 && !overdraw(state.bytes, std::min(bytes, excess)))
    fail_spending(state.limits.tick_bytes, "tick_bytes");
}

Bounce Turn::bounce_of(const Letter& letter) const {
  return {*letter.from, slot, state.schema->types()[letter.type], letter.order};
}

void Turn::bounce(std::span<Letter*> letters) {
  for (const Letter* letter : letters) {
    if (is_message(letter->order)) lane->bounces.push_back({order_, bounce_of(*letter)});
  }
}

}  // namespace troupe::detail
