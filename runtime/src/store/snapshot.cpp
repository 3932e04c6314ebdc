#include <troupe/snapshot.hpp>

#include "base/fail.hpp"
#include "store/store.hpp"

namespace troupe {
namespace {

detail::Version version_of(bool draft) { return draft ? detail::Version::draft : detail::Version::published; }

[[noreturn, gnu::noinline]] void fail_reading(const Snapshot& world, const Address& who, const RecordType& component) {
  if (const Ref object = world.get(who)) {
    detail::fail("'{}' has no component '{}'", world.name(object), component.name());
  }
  if (who.by_name) detail::fail("nobody is named '{}', so there is no '{}' to read", who.name, component.name());
  detail::fail("the object is not alive, so there is no '{}' to read", component.name());
}

}  // namespace

Tick Snapshot::tick() const { return store_->tick; }

Int Snapshot::model() const { return store_->schema().model().revision; }

const System* Snapshot::system(std::string_view name) const {
  const auto found = std::ranges::find(store_->systems, name, &detail::DeclaredSystem::name);
  return found == store_->systems.end() ? nullptr : &found->function;
}

Ref Snapshot::get(const Address& who) const {
  const detail::Slot slot = store_->population.find(who);
  return slot == detail::no_slot ? Ref() : store_->population.ref(slot);
}

bool Snapshot::paused(Ref object) const {
  const detail::Slot slot = store_->population.find(object);
  return slot != detail::no_slot && store_->population.status(slot) == detail::Status::paused;
}

std::string Snapshot::name(Ref object) const {
  const detail::Slot slot = store_->population.recall(object);
  return slot == detail::no_slot ? "" : store_->population.name(slot);
}

std::string_view Snapshot::kind(Ref object) const {
  const detail::Slot slot = store_->population.recall(object);
  return slot == detail::no_slot ? std::string_view() : store_->population.kind(slot).name;
}

bool Snapshot::has_tag(Ref object, std::string_view tag) const {
  const detail::Slot slot = store_->population.find(object);
  bool found = false;
  if (slot != detail::no_slot) store_->each_tag(slot, [&](const std::string& own) { found = found || own == tag; });
  return found;
}

[[gnu::flatten]] const void* Snapshot::find(const Address& who, const RecordType& component) const {
  return store_->find(who, component, version_of(draft_));
}

[[gnu::flatten]] const void* Snapshot::read(const Address& who, const RecordType& component) const {
  const void* found = store_->find(who, component, version_of(draft_));
  if (found == nullptr) fail_reading(*this, who, component);
  return found;
}

AnyRecord Snapshot::find(const Address& who, std::string_view component) const {
  const RecordType& type = store_->schema().component(component);
  const void* found = find(who, type);
  return found == nullptr ? AnyRecord() : AnyRecord({type, found});
}

AnyRecord Snapshot::make(std::string_view record) const { return AnyRecord(store_->schema().record(record)); }

std::vector<Ref> Snapshot::tagged(std::string_view tag) const {
  std::vector<Ref> found;
  if (const detail::Roster* members = store_->tags.members(tag)) {
    store_->population.each(*members, [&](detail::Slot slot) { found.push_back(store_->population.ref(slot)); });
  }
  return found;
}

std::vector<Ref> Snapshot::with(const std::vector<const RecordType*>& components) const {
  return store_->with(components, version_of(draft_));
}

}  // namespace troupe
