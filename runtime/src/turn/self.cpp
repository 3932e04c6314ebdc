// The calls that an object makes on itself and on the world. Each one either touches only the object, or leaves a
// letter or a log entry for the commit.
#include <troupe/self.hpp>

#include "records/fields.hpp"
#include "turn/turn.hpp"

namespace troupe {
namespace detail {
namespace {

void check_outgoing(const Turn& turn, RecordView record) {
  turn.store.schema().require(*record.type);
  if (record.type->needs_checking()) check_fields(record, turn.store.limits());
}

void count_command(Turn& turn, const Address& target) {
  spend(turn.spent.commands, 1, turn.store.limits().commands, "commands");
  turn.weigh(price::entry + std::ssize(target.name));
}

void control(Turn& turn, Control::Verb verb, const Address& target) {
  check_label(target.name, turn.store.limits());
  count_command(turn, target);
  turn.log_call(Control{verb, turn.slot(), Destination(target)});
}

Timer set_timer(Turn& turn, Tick ticks, Tick period, RecordView message) {
  if (ticks < 1) fail("a timer must run for at least 1 tick, not {}", ticks);
  check_outgoing(turn, message);
  Timers& timers = opened(opened(turn.object().pending).timers);
  if (const Int limit = turn.store.limits().timers; timers.count() >= limit) {
    throw LimitError(fmt::format("too many timers at once; the limit (timers) is {}", limit));
  }
  turn.weigh(price::entry + footprint(message));
  return timers.set(turn.age() + std::min(ticks, forever / 2), std::min(period, forever / 2), message);
}

}  // namespace

const void* Turn::read(const RecordType& component) const {
  const void* row = workspace_->rows.window(component).find(component, slot_);
  return row != nullptr ? row : look_for_reading(component);
}

void* Turn::edit(const RecordType& component) {
  void* row = workspace_->rows.window(component).edit(component, slot_);
  return row == nullptr ? look_for_editing(component) : component.needs_checking() ? check_later(component, row) : row;
}

[[gnu::flatten]] const void* Turn::look_for(const RecordType& component) const {
  return workspace_->rows.find(component, slot_);
}

const void* Turn::look_for_reading(const RecordType& component) const {
  const void* row = look_for(component);
  if (row == nullptr) fail_lacking(component);
  return row;
}

[[gnu::flatten]] void* Turn::look_for_editing(const RecordType& component) {
  void* row = workspace_->rows.edit(component, slot_);
  if (row == nullptr) fail_lacking(component);
  return component.needs_checking() ? check_later(component, row) : row;
}

[[gnu::noinline]] void* Turn::check_later(const RecordType& component, void* row) {
  auto& edited = workspace_->edited;
  if (std::ranges::find(edited, row, &RecordView::data) == edited.end()) edited.emplace_back(component, row);
  progress_.unfinished = true;
  return row;
}

void Turn::set(RecordView component) {
  check_outgoing(*this, component);
  if (workspace_->rows.put(component, slot_)) log(Membership{component.type, slot(), true});
}

void Turn::remove(const RecordType& component) {
  if (workspace_->rows.remove(component, slot_)) log(Membership{&component, slot(), false});
}

inline void Turn::check_message(RecordView message) {
  spend(spent.sends, 1, most_sends_, "sends");
  check_outgoing(*this, message);
  weigh(price::letter + footprint(message));
}

/// The receiver is looked up now, in parallel with other turns. The commit corrects the few letters that this gets
/// wrong.
[[gnu::flatten]] void Turn::send(const Address& to, RecordView message) {
  const Slot receiver = store.population.find(to);
  check_message(message);
  if (receiver == no_slot) return send_unresolved(to, message);
  outbox_->send(order_++, store.population, slot_, message, receiver, to.by_name);
  ++workspace_->totals.messages;
}

[[gnu::noinline]] void Turn::send_unresolved(const Address& to, RecordView message) {
  const Order order = order_++;
  check_label(to.name, store.limits());
  weigh(price::entry + std::ssize(to.name));
  workspace_->logs.add(order, UnresolvedLetter{outbox_->write(order, ref(), message), Destination(to)});
}

void Turn::send_with_ticket(const Address& to, RecordView message, Letter::Sort sort, Ticket ticket) {
  check_message(message);
  check_label(to.name, store.limits());
  weigh(price::entry + std::ssize(to.name));
  log_call(UnresolvedLetter{outbox_->write(order_, {ref(), ticket}, message, sort), Destination(to)});
}

void Turn::broadcast(std::string_view tag, RecordView message) {
  check_label(tag, store.limits());
  check_message(message);
  const Order order = order_++;
  const Roster* members = store.tags.members(tag);
  const Int audience = members == nullptr ? 0 : std::ssize(members->entries());
  weigh(price::entry + std::ssize(tag) + audience * price::letter);
  workspace_->logs.add(order, Broadcast{outbox_->write(order, ref(), message), std::string(tag)});
}

Ref Turn::spawn(Blueprint&& blueprint) {
  spend(spent.spawns, 1, store.limits().spawns, "spawns");
  blueprint.check(store.schema(), store.limits());
  blueprint.scope = scope_number();
  weigh(price::spawn + blueprint.footprint());
  const Slot place = commons.vacancies.take(workspace_->vacancies, store.population);
  const Ref child = RefCodec::make(store.tick, Origin::spawn, store.population.birth(slot()), spent.spawns, place);
  const Random random = object_->random.fork(std::uint64_t(age()) << call_bits | std::uint64_t(spent.spawns));
  log_call(Spawn{child, ref(), random, std::move(blueprint)});
  return child;
}

void Turn::die() {
  if (!std::exchange(progress_.dying, true)) log_call(Ending{slot(), Fate::died});
  progress_.unfinished = progress_.loose_ends = true;
}

void Turn::print(std::string_view line) {
  spend(spent.print_bytes, std::ssize(line) + 1, store.limits().print_bytes, "print_bytes");
  weigh(price::entry + std::ssize(line));
  // Lines need no numbers, but for telling those that came after an overdraft.
  workspace_->logs.add(progress_.overdrawn ? order_ : first_order(), Printed{std::string(line)});
}

Ref sender_to(Self me) { return turn_of(me).sender(); }

}  // namespace detail

using detail::Control;

Ref Self::ref() const { return turn_->ref(); }
Ref Self::parent() const { return turn_->store.beginnings[turn_->slot()].parent; }
std::string Self::name() const { return turn_->store.population.name(turn_->slot()); }
std::string_view Self::kind() const { return turn_->kind().name; }
Tick Self::age() const { return turn_->age(); }
Snapshot Self::world() const { return Snapshot(turn_->store); }
Random& Self::random() const { return turn_->object().random; }

[[gnu::flatten]] const void* Self::find(const RecordType& component) const { return turn_->find(component); }
[[gnu::flatten]] const void* Self::read(const RecordType& component) const { return turn_->read(component); }
[[gnu::flatten]] void* Self::edit(const RecordType& component) const { return turn_->edit(component); }
void Self::set(RecordView component) const { turn_->set(component); }
void Self::remove(const RecordType& component) const { turn_->remove(component); }

AnyRecord Self::find(std::string_view component) const {
  const RecordType& type = turn_->store.schema().component(component);
  const void* found = find(type);
  return found == nullptr ? AnyRecord() : AnyRecord({type, found});
}

Value Self::var(std::string_view name) const { return turn_->object().data.get(name); }

void Self::set_var(std::string_view name, Value value) const {
  AnyRecord& data = turn_->object().data;
  data.set(name, std::move(value));
  detail::check_field(data.type().field(name), data.data(), turn_->store.limits());
}

void Self::send(const Address& to, RecordView message) const { turn_->send(to, message); }
void Self::broadcast(std::string_view tag, RecordView message) const { turn_->broadcast(tag, message); }
Timer Self::after(Tick ticks, RecordView message) const { return detail::set_timer(*turn_, ticks, 0, message); }
Timer Self::every(Tick ticks, RecordView message) const { return detail::set_timer(*turn_, ticks, ticks, message); }

void Self::cancel(Timer timer) const {
  if (turn_->object().timers() != nullptr) turn_->object().pending->timers->cancel(timer);
}

Ref Self::spawn(KindChoice kind, SpawnOptions options) const {
  return turn_->spawn(detail::Blueprint(turn_->store.schema(), kind, std::move(options), turn_->scope()));
}

void Self::die() const { turn_->die(); }

void Self::kill(const Address& who) const {
  detail::count_command(*turn_, who);
  const detail::Slot victim = turn_->store.population.find(who);
  if (victim != detail::no_slot) turn_->log_call(detail::Ending{victim, detail::Fate::killed});
}

void Self::kill_tagged(std::string_view tag) const {
  detail::count_command(*turn_, tag);
  const detail::Roster* members = turn_->store.tags.members(tag);
  if (members == nullptr) return;
  turn_->weigh(std::ssize(members->entries()) * detail::price::letter);
  turn_->log_as_one_call([&](const auto& log) {
    turn_->store.population.each(*members, [&](detail::Slot victim) {
      log(detail::Ending{victim, detail::Fate::killed});
    });
  });
}

void Self::watch(const Address& who) const { detail::control(*turn_, Control::Verb::watch, who); }
void Self::pause(std::string_view tag) const { detail::control(*turn_, Control::Verb::pause, tag); }
void Self::resume(std::string_view tag) const { detail::control(*turn_, Control::Verb::resume, tag); }
void Self::quit() const { detail::control(*turn_, Control::Verb::quit, Ref()); }
void Self::print(std::string_view line) const { turn_->print(line); }

}  // namespace troupe
