#include "model/population.hpp"

#include <charconv>

#include "base/fail.hpp"
#include "records/schema.hpp"

namespace troupe::detail {
namespace {

std::string automatic_name(const Kind& kind, Birth birth) { return fmt::format("{}#{}", kind.name, birth); }

/// The 17 of "imp#17", or 0.
Birth number_in(std::string_view name) {
  const std::size_t mark = name.rfind('#');
  Birth number = 0;
  if (mark != std::string_view::npos) std::from_chars(name.data() + mark + 1, name.data() + name.size(), number);
  return number;
}

}  // namespace

std::string Population::name(Slot slot) const {
  const Identity& identity = identities_[slot];
  return identity.name.empty() ? automatic_name(*identity.kind, identity.birth) : identity.name;
}

Slot Population::find_by_name(std::string_view name) const {
  Slot slot = series_.find(SplitName(name));
  if (slot == no_slot) slot = other_names_.find(name, [&](Slot holder) { return identities_[holder].name == name; });
  return slot != no_slot ? slot : find_by_automatic_name(name);
}

Slot Population::heir_of(Slot gone) const {
  return identities_[gone].name.empty() ? find_by_name(name(gone)) : find_by_name(identities_[gone].name);
}

void Population::fetch_ahead(Slot slot) const {
  prefetch(&identities_[slot]);
  prefetch(&identities_[slot].name + 1);
  prefetch(&refs_[slot]);
  prefetch(&living_births_[slot]);
  prefetch(&kinds_[slot]);
  other_names_.fetch_ahead(slot);
}

void Population::fetch_ahead(std::string_view name) const {
  series_.fetch_ahead(SplitName(name));
  other_names_.fetch_ahead(name);
}

Slot Population::find_by_automatic_name(std::string_view wanted) const {
  const Birth birth = number_in(wanted);
  const Slot slot = birth == 0 ? no_slot : everyone_.find(birth);
  return slot != no_slot && living_births_[slot] == birth && name(slot) == wanted ? slot : no_slot;
}

Slot Population::reserve() {
  const std::size_t number = reserved_.fetch_add(1, std::memory_order_relaxed);
  if (number < vacant_.size()) return vacant_[vacant_.size() - 1 - number];
  const std::size_t fresh = slots() + number - vacant_.size();
  if (fresh > slot_mask) fail("the world has no room for more than {} objects and spawns at once", slot_mask);
  return static_cast<Slot>(fresh);
}

void Population::take_reservations() {
  const std::size_t reserved = reserved_.exchange(0, std::memory_order_relaxed);
  const std::size_t reused = std::min(reserved, vacant_.size());
  const std::size_t size = std::min<std::size_t>(slots() + reserved - reused, slot_mask + 1);
  vacant_.resize(vacant_.size() - reused);
  identities_.grow_to(size);
  refs_.grow_to(size);
  statuses_.resize(size, Status::vacant);
  living_births_.resize(size);
  kinds_.resize(size);
}

/// "" unless someone has chosen the very name that the newborn would get.
std::string Population::substitute_if_taken(const Kind& kind) const {
  if (births_ > highest_number_claimed_) return "";
  std::string name = automatic_name(kind, births_);
  if (find_by_name(name) == no_slot) return "";
  while (find_by_name(name) != no_slot) name += '+';
  return name;
}

void Population::admit(Ref ref, const Kind& kind, std::string name) {
  const Slot slot = RefCodec::slot(ref);
  ++births_;
  if (name.empty()) name = substitute_if_taken(kind);
  if (!name.empty()) {
    if (!series_.insert(SplitName(name), slot)) other_names_.insert(name, slot);
    highest_number_claimed_ = std::max(highest_number_claimed_, number_in(name));
  }
  Identity& identity = identities_[slot];
  identity.kind = &kind;
  identity.birth = births_;
  identity.name.swap(name);
  refs_[slot] = ref;
  statuses_[slot] = Status::active;
  living_births_[slot] = births_;
  kinds_[slot] = &kind;
  everyone_.join(births_, slot);
}

void Population::set_paused(Slot slot, bool paused) {
  paused_ += paused ? 1 : -1;
  statuses_[slot] = paused ? Status::paused : Status::active;
}

void Population::retire(Slot slot) {
  if (status(slot) == Status::paused) --paused_;
  const std::string& name = identities_[slot].name;
  if (!name.empty() && !series_.erase(SplitName(name))) other_names_.erase(slot);
  statuses_[slot] = Status::gone;
  living_births_[slot] = 0;
  everyone_.note_leaver();
  ++deaths_;
}

void Population::vacate(Slot slot) {
  std::destroy_at(&identities_[slot]);
  std::construct_at(&identities_[slot]);
  refs_[slot] = {};
  statuses_[slot] = Status::vacant;
  vacant_.push_back(slot);
}

}  // namespace troupe::detail
