// The calls that an object makes on itself and on the world. Each one either touches only the object, or leaves an
// entry in the lane for the commit.
#include <troupe/self.hpp>

#include "model/spending.hpp"
#include "model/state.hpp"
#include "records/fields.hpp"

namespace troupe {
namespace {

using detail::Control;
using detail::Slot;
using detail::Turn;

void check_outgoing(const Turn& turn, RecordView record) {
  turn.state.schema->require(*record.type);
  if (record.type->needs_checking()) detail::check_fields(record, turn.state.limits);
}

detail::Letter write_letter(Turn& turn, RecordView message) {
  detail::spend(turn.spent.sends, 1, turn.state.limits.sends, "sends");
  check_outgoing(turn, message);
  turn.weigh(detail::price::letter + detail::footprint(message));
  return turn.outbox->write(turn.next_order(), turn.state.population.ref(turn.slot), message);
}

detail::Order command_order(Turn& turn, const Address& target) {
  detail::spend(turn.spent.commands, 1, turn.state.limits.commands, "commands");
  turn.weigh(detail::price::entry + std::ssize(target.name));
  return turn.next_order();
}

void control(Turn& turn, Control::Verb verb, const Address& target) {
  detail::check_label(target.name, turn.state.limits);
  turn.lane->controls.push_back({command_order(turn, target), {verb, turn.slot, detail::Destination(target)}});
}

Timer set_timer(Turn& turn, Tick ticks, Tick period, RecordView message) {
  if (ticks < 1) detail::fail("a timer must run for at least 1 tick, not {}", ticks);
  check_outgoing(turn, message);
  detail::Agenda& agenda = turn.object->open_agenda();
  if (std::ssize(agenda.timers) >= turn.state.limits.timers) {
    throw detail::LimitError(
        fmt::format("too many timers at once; the limit (timers) is {}", turn.state.limits.timers));
  }
  turn.weigh(detail::price::entry + detail::footprint(message));
  agenda.timers.push_back({++agenda.last_timer, turn.age() + std::min(ticks, forever / 2), period, message});
  return agenda.last_timer;
}

/// The receiver is looked up now, in parallel with other turns. The commit corrects the few letters that this gets
/// wrong.
[[gnu::noinline]] void send_any(Turn& turn, const Address& to, RecordView message) {
  detail::Letter letter = write_letter(turn, message);
  letter.to = turn.state.population.find(to);
  letter.by_name = to.by_name;
  if (letter.to != detail::no_slot) {
    turn.outbox->bin(turn.state.packing->host_of(letter.to)).push_back(letter);
    ++turn.lane->totals.messages;
    return;
  }
  detail::check_label(to.name, turn.state.limits);
  turn.weigh(detail::price::entry + std::ssize(to.name));
  turn.lane->strays.push_back({letter.order, {letter, detail::Destination(to)}});
}

/// Does what send_any does, in half the time, where nothing is out of the ordinary. Otherwise it returns false.
bool send_word(Turn& turn, const Address& to, RecordView message) {
  const detail::State& state = turn.state;
  const Slot receiver = state.population.find_quickly(to);
  const Int bytes = turn.spent.bytes + detail::price::letter + Int{sizeof(detail::Letter::Payload)};
  if (receiver == detail::no_slot || !message.type->bare_word() || !state.schema->admits(*message.type) ||
      turn.spent.sends >= state.limits.sends || bytes > state.bytes.share()) {
    return false;
  }
  std::vector<detail::Letter>& bin = turn.outbox->bin(state.packing->host_of(receiver));
  if (bin.size() == bin.capacity()) return false;
  detail::Letter& letter = bin.emplace_back();
  detail::prefetch(&letter + 4);  // A crowd fills more bins at once than the processor follows by itself.
  letter = {turn.next_order(), &state.population.ref(turn.slot),  {},
            receiver,          std::uint16_t(message.type->id()), detail::Letter::Storage::inside,
            to.by_name};
  std::memcpy(&letter.payload, message.data, sizeof letter.payload);
  turn.spent.bytes = bytes;
  ++turn.spent.sends;
  ++turn.lane->totals.messages;
  return true;
}

[[gnu::noinline]] void* check_later(const Turn& turn, const RecordType& type, void* component) {
  auto& edited = turn.lane->edited;
  if (std::ranges::find(edited, component, &RecordView::data) == edited.end()) edited.emplace_back(type, component);
  return component;
}

[[noreturn, gnu::noinline]] void fail_lacking(const Turn& turn, const RecordType& component) {
  detail::fail("'{}' has no component '{}'", turn.state.population.name(turn.slot), component.name());
}

}  // namespace

Ref Self::ref() const { return turn_->state.population.ref(turn_->slot); }
Ref Self::parent() const { return turn_->state.dossiers[turn_->slot].parent; }
Ref detail::sender_to(Self me) { return turn_of(me).sender(); }
std::string Self::name() const { return turn_->state.population.name(turn_->slot); }
std::string_view Self::kind() const { return turn_->kind().name; }
Tick Self::age() const { return turn_->age(); }
Snapshot Self::world() const { return Snapshot(turn_->state); }
Random& Self::random() const { return turn_->object->random; }

const void* Turn::find(const RecordType& component) const { return state.table(component).find(slot, Version::draft); }

const void* Turn::read(const RecordType& component) const {
  const void* found = find(component);
  if (found == nullptr) fail_lacking(*this, component);
  return found;
}

void* Turn::edit(const RecordType& component) const {
  void* found = state.table(component).edit(slot);
  if (found == nullptr) fail_lacking(*this, component);
  return component.needs_checking() ? check_later(*this, component, found) : found;
}

void Turn::remove(const RecordType& component) const {
  Table& table = state.table(component);
  if (table.remove(slot)) lane->memberships.push_back({&table, slot, false});
}

[[gnu::flatten]] const void* Self::find(const RecordType& component) const { return turn_->find(component); }
[[gnu::flatten]] const void* Self::read(const RecordType& component) const { return turn_->read(component); }
[[gnu::flatten]] void* Self::edit(const RecordType& component) const { return turn_->edit(component); }
void Self::remove(const RecordType& component) const { turn_->remove(component); }

AnyRecord Self::find(std::string_view component) const {
  const RecordType& type = turn_->state.schema->component(component);
  const void* found = find(type);
  return found == nullptr ? AnyRecord() : AnyRecord({type, found});
}

void Self::set(RecordView component) const {
  check_outgoing(*turn_, component);
  detail::Table& table = turn_->state.table(*component.type);
  if (table.put(turn_->slot, component.data)) turn_->lane->memberships.push_back({&table, turn_->slot, true});
}

Value Self::var(std::string_view name) const { return turn_->object->data.get(name); }

void Self::set_var(std::string_view name, Value value) const {
  AnyRecord& data = turn_->object->data;
  data.set(name, std::move(value));
  detail::check_field(data.type().field(name), data.data(), turn_->state.limits);
}

[[gnu::flatten]] void Self::send(const Address& to, RecordView message) const {
  if (!send_word(*turn_, to, message)) send_any(*turn_, to, message);
}

void Self::broadcast(std::string_view tag, RecordView message) const {
  detail::check_label(tag, turn_->state.limits);
  const detail::Letter letter = write_letter(*turn_, message);
  const detail::Roster* members = turn_->state.tags.members(tag);
  const Int audience = members == nullptr ? 0 : std::ssize(members->entries());
  turn_->weigh(detail::price::entry + std::ssize(tag) + audience * detail::price::letter);
  turn_->lane->broadcasts.push_back({letter.order, {letter, std::string(tag)}});
}

Timer Self::after(Tick ticks, RecordView message) const { return set_timer(*turn_, ticks, 0, message); }
Timer Self::every(Tick ticks, RecordView message) const { return set_timer(*turn_, ticks, ticks, message); }

void Self::cancel(Timer timer) const {
  if (!turn_->object->agenda) return;
  auto& timers = turn_->object->agenda->timers;
  const auto found = std::ranges::lower_bound(timers, timer, {}, &detail::RunningTimer::id);
  if (found != timers.end() && found->id == timer) timers.erase(found);
}

Ref Self::spawn(KindChoice kind, SpawnOptions options) const {
  return turn_->spawn(detail::Blueprint(*turn_->state.schema, kind, std::move(options)));
}

Ref Turn::spawn(Blueprint blueprint) {
  spend(spent.spawns, 1, state.limits.spawns, "spawns");
  blueprint.check(*state.schema, state.limits);
  weigh(price::spawn + blueprint.footprint());
  const Birth birth = state.population.birth_of_living(slot);
  const Ref child = RefCodec::make(state.tick, Origin::spawn, birth, spent.spawns, state.population.reserve());
  const Random random = object->random.fork(std::uint64_t(age()) << call_bits | std::uint64_t(spent.spawns));
  lane->spawns.push_back({next_order(), {child, state.population.ref(slot), random, std::move(blueprint)}});
  return child;
}

void Self::die() const { turn_->die(); }

void Self::kill(const Address& who) const {
  const detail::Order order = command_order(*turn_, who);
  const Slot victim = turn_->state.population.find(who);
  if (victim != detail::no_slot) turn_->lane->endings.push_back({order, {victim, detail::Fate::killed}});
}

void Self::watch(const Address& who) const { control(*turn_, Control::Verb::watch, who); }
void Self::pause(std::string_view tag) const { control(*turn_, Control::Verb::pause, tag); }
void Self::resume(std::string_view tag) const { control(*turn_, Control::Verb::resume, tag); }
void Self::quit() const { control(*turn_, Control::Verb::quit, Ref()); }

void Self::print(std::string_view line) const {
  detail::spend(turn_->spent.print_bytes, std::ssize(line) + 1, turn_->state.limits.print_bytes, "print_bytes");
  turn_->weigh(detail::price::entry + std::ssize(line));
  turn_->lane->prints.push_back({turn_->print_order(), std::string(line)});
}

}  // namespace troupe
