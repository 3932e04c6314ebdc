#include "population/population.hpp"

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
  return names_[slot].empty() ? automatic_name(kind(slot), birth(slot)) : names_[slot];
}

Slot Population::heir_of(Slot gone) const {
  return names_[gone].empty() ? find_by_name(name(gone)) : find_by_name(names_[gone]);
}

[[gnu::noinline]] Slot Population::find_by_automatic_name(std::string_view wanted) const {
  const Birth number = number_in(wanted);
  const Slot slot = number == 0 ? no_slot : everyone_.find(number);
  return slot != no_slot && alive(slot) && birth(slot) == number && name(slot) == wanted ? slot : no_slot;
}

Slot Population::free_slot(std::size_t number) const {
  if (number < vacant_.size()) return vacant_[vacant_.size() - 1 - number];
  const std::size_t fresh = slots() + number - vacant_.size();
  if (fresh > slot_mask) fail("the world has no room for more than {} objects and spawns at once", slot_mask);
  return static_cast<Slot>(fresh);
}

void Population::take_free_slots(std::size_t count) {
  const std::size_t reused = std::min(count, vacant_.size());
  const std::size_t size = std::min<std::size_t>(slots() + count - reused, slot_mask + 1);
  vacant_.resize(vacant_.size() - reused);
  statuses_.resize(size, Status::vacant);
  refs_.grow_to(size);
  births_.resize(size);
  kinds_.resize(size);
  names_.grow_to(size);
}

/// "" unless someone has chosen the very name that the newborn would get.
std::string Population::substitute_if_taken(const Kind& kind) const {
  if (born_ > highest_number_claimed_) return "";
  std::string name = automatic_name(kind, born_);
  if (find_by_name(name) == no_slot) return "";
  while (find_by_name(name) != no_slot) name += '+';
  return name;
}

void Population::admit(Ref ref, const Kind& kind, std::string name) {
  const Slot slot = RefCodec::slot(ref);
  ++born_;
  if (name.empty()) name = substitute_if_taken(kind);
  if (!name.empty()) {
    highest_number_claimed_ = std::max(highest_number_claimed_, number_in(name));
    names_.insert(std::move(name), slot);
  }
  statuses_[slot] = Status::active;
  refs_[slot] = ref;
  births_[slot] = born_;
  kinds_[slot] = &kind;
  everyone_.join(born_, slot);
}

void Population::set_paused(Slot slot, bool paused) {
  paused_ += paused ? 1 : -1;
  statuses_[slot] = paused ? Status::paused : Status::active;
}

void Population::retire(Slot slot) {
  if (status(slot) == Status::paused) --paused_;
  if (!names_[slot].empty()) names_.release(slot);
  statuses_[slot] = Status::gone;
  everyone_.note_leaver();
  ++died_;
}

void Population::vacate(Slot slot) {
  statuses_[slot] = Status::vacant;
  refs_[slot] = {};
  births_[slot] = 0;
  names_.forget(slot);
  vacant_.push_back(slot);
}

}  // namespace troupe::detail
