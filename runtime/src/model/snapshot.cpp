#include <troupe/snapshot.hpp>

#include "base/fail.hpp"
#include "model/state.hpp"

namespace troupe {
namespace {

detail::Version version_of(bool draft) { return draft ? detail::Version::draft : detail::Version::published; }

[[gnu::noinline]] const void* read_slowly(const detail::State& state, const Address& who, const RecordType& component,
                                          bool draft) {
  if (const void* found = state.find(who, component, version_of(draft))) return found;
  const Snapshot world(state);
  if (const Ref object = world.get(who)) {
    detail::fail("'{}' has no component '{}'", world.name(object), component.name());
  }
  if (who.by_name) detail::fail("nobody is named '{}', so there is no '{}' to read", who.name, component.name());
  detail::fail("the object is not alive, so there is no '{}' to read", component.name());
}

}  // namespace

Tick Snapshot::tick() const { return state_->tick; }

Ref Snapshot::get(const Address& who) const {
  const detail::Slot slot = state_->population.find(who);
  return slot == detail::no_slot ? Ref() : state_->population.ref(slot);
}

bool Snapshot::paused(Ref object) const {
  const detail::Slot slot = state_->population.find(object);
  return slot != detail::no_slot && state_->population.status(slot) == detail::Status::paused;
}

std::string Snapshot::name(Ref object) const {
  const detail::Slot slot = state_->population.recall(object);
  return slot == detail::no_slot ? "" : state_->population.name(slot);
}

std::string_view Snapshot::kind(Ref object) const {
  const detail::Slot slot = state_->population.recall(object);
  return slot == detail::no_slot ? std::string_view() : state_->population[slot].kind->name;
}

bool Snapshot::has_tag(Ref object, std::string_view tag) const {
  const detail::Slot slot = state_->population.find(object);
  bool found = false;
  if (slot != detail::no_slot) state_->each_tag(slot, [&](const std::string& own) { found = found || own == tag; });
  return found;
}

[[gnu::flatten]] const void* Snapshot::find(const Address& who, const RecordType& component) const {
  return state_->find(who, component, version_of(draft_));
}

[[gnu::flatten]] const void* Snapshot::read(const Address& who, const RecordType& component) const {
  const detail::Slot slot = state_->population.find_quickly(who);
  const bool ordinary = slot != detail::no_slot && state_->schema->admits(component);
  const void* found = ordinary ? state_->tables[component.id()]->find(slot, version_of(draft_)) : nullptr;
  return found != nullptr ? found : read_slowly(*state_, who, component, draft_);
}

AnyRecord Snapshot::find(const Address& who, std::string_view component) const {
  const RecordType& type = state_->schema->component(component);
  const void* found = find(who, type);
  return found == nullptr ? AnyRecord() : AnyRecord({type, found});
}

AnyRecord Snapshot::make(std::string_view record) const { return AnyRecord(state_->schema->record(record)); }

std::vector<Ref> Snapshot::tagged(std::string_view tag) const {
  std::vector<Ref> found;
  if (const detail::Roster* members = state_->tags.members(tag)) {
    state_->population.each(*members, [&](detail::Slot slot) { found.push_back(state_->population.ref(slot)); });
  }
  return found;
}

std::vector<Ref> Snapshot::with(const std::vector<const RecordType*>& components) const {
  return state_->with(components, version_of(draft_));
}

}  // namespace troupe
