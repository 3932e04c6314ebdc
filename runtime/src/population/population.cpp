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
  return names_[slot].empty() ? automatic_name(kind(slot), birth(slot)) : std::string(names_[slot]);
}

Slot Population::heir_of(Slot gone) const {
  return names_[gone].empty() ? find_by_name(name(gone)) : find_by_name(names_[gone]);
}

[[gnu::noinline]] Slot Population::find_by_other_name(std::string_view name) const {
  const Slot slot = names_.find_in_tables(name);
  return slot != no_slot ? slot : find_by_automatic_name(name);
}

Slot Population::find_by_automatic_name(std::string_view wanted) const {
  const Birth number = number_in(wanted);
  const Slot slot = number == 0 ? no_slot : everyone_.find(number);
  return slot != no_slot && alive(slot) && birth(slot) == number && name(slot) == wanted ? slot : no_slot;
}

Slot Population::free_slot(std::size_t number) const {
  if (number < vacant_.size()) return vacant_[vacant_.size() - 1 - number];
  if (number >= free_slots()) fail("the world has no room for more than {} objects and spawns at once", slot_mask);
  return static_cast<Slot>(slots() + number - vacant_.size());
}

void Population::take_free_slots(std::size_t count) {
  const std::size_t reused = std::min(count, vacant_.size());
  const std::size_t size = std::min<std::size_t>(slots() + count - reused, slot_mask + 1);
  vacant_.resize(vacant_.size() - reused);
  statuses_.resize(size, Status::vacant);
  refs_.grow_to(size);
  pedigrees_.resize(size);
  names_.grow_to(size);
}

void Population::prepare(Ref ref, const Kind& kind, std::string_view name) {
  const Slot slot = RefCodec::slot(ref);
  refs_[slot] = ref;
  pedigrees_[slot].kind = kind.number;
  names_.set_name(slot, name);
}

[[gnu::noinline]] Slot Population::holder_of_name(Slot unborn) {
  const Slot holder = find_by_name(names_[unborn]);
  if (holder == no_slot || alive(holder)) return holder;
  names_.release(holder);  // It had only reserved the name, and comes later.
  return no_slot;
}

/// One who has chosen none still needs a name of its own if someone has chosen the very one that it would get.
[[gnu::noinline]] void Population::give_name(Slot slot) {
  if (names_[slot].empty()) {
    std::string name = automatic_name(kind(slot), born_);
    if (find_by_name(name) == no_slot) return;
    while (find_by_name(name) != no_slot) name += '+';
    names_.set_name(slot, name);
  }
  highest_number_claimed_ = std::max(highest_number_claimed_, number_in(names_[slot]));
  names_.hold(slot);
}

void Population::admit(Slot slot) {
  ++born_;
  const bool goes_by_its_number = names_.is_nameless(slot) && born_ > highest_number_claimed_;
  if (!names_.holds_its_name(slot) && !goes_by_its_number) give_name(slot);
  statuses_[slot] = Status::active;
  pedigrees_[slot].birth = born_;
  everyone_.join(born_, slot);
}

void Population::set_paused(Slot slot, bool paused) {
  paused_ += paused ? 1 : -1;
  statuses_[slot] = paused ? Status::paused : Status::active;
}

void Population::change_kinds(const Schema& schema) {
  std::vector<const Kind*> kinds = schema.kinds();
  for (Slot slot = 0; slot < slots(); ++slot) {
    if (status(slot) == Status::vacant) continue;
    if (!alive(slot)) kinds.push_back(&kind(slot));
    pedigrees_[slot].kind = alive(slot) ? schema.find_kind(kind(slot).name)->number : kinds.size() - 1;
  }
  kinds_ = std::move(kinds);
}

void Population::retire(Slot slot) {
  if (status(slot) == Status::paused) --paused_;
  statuses_[slot] = Status::gone;
  everyone_.note_leavers(1);
  ++died_;
}

void Population::vacate(Slot slot) {
  statuses_[slot] = Status::vacant;
  vacant_.push_back(slot);
}

/// They will be taken in the same order, so that heirs lie as their parents did, and their logs need little sorting.
void Population::vacate(std::span<const Slot> slots) {
  for (const Slot slot : slots) statuses_[slot] = Status::vacant;
  vacant_.insert(vacant_.end(), slots.rbegin(), slots.rend());
}

}  // namespace troupe::detail
