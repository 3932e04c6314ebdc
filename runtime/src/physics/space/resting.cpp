#include "physics/space/resting.hpp"

namespace troupe::physics {
namespace {

Bounds bounds_at_rest(const Part& part) {
  return part.plane() ? everywhere : part.shape.bounds().padded(contact_margin);
}

}  // namespace

StillPart::StillPart(const Rigid& rigid, Part placed, Tick when)
    : object(rigid.object), family(rigid.family), since(when), part(std::move(placed)) {
  part.local = part.shape;  // So a rigid at the origin can hold it.
}

PartIndex::PartIndex(std::vector<StillPart> parts) : parts_(std::move(parts)) {
  std::vector<Bounds> bounds(parts_.size());
  std::vector<Filter> filters(parts_.size());
  std::ranges::transform(parts_, bounds.begin(), bounds_at_rest, &StillPart::part);
  std::ranges::transform(parts_, filters.begin(), &Part::filter, &StillPart::part);
  tree_.build(bounds, filters);
}

const Resting::Resident* Resting::find(Ref object) const {
  const auto found = residents_.find(object);
  return found == residents_.end() ? nullptr : &found->second;
}

const Resting::Resident* Resting::resident_of(const StillPart& part) const {
  const Resident* resident = find(part.object);
  return resident != nullptr && resident->since == part.since ? resident : nullptr;
}

bool Resting::has_any_near(const Part& part) const {
  const Bounds area = bounds_at_rest(part);
  bool found = false;
  const auto reaches = [&](const Bounds& bounds) { return !found && bounds.overlaps(area); };
  search_where(part.filter, reaches, [&](const auto&... /*what*/) { found = true; });
  return found;
}

void Resting::add(const Space& space, Index rigid, Tick now, std::shared_ptr<const SleepingIsland> island) {
  Resident resident{std::move(island), now};
  space.each_part(rigid, [&](Index part) {
    newcomers_.emplace_back(space.rigids[rigid], space.parts[part], now);
    resident.solid = !space.parts[part].sensor;
    ++resident.parts;
  });
  living_parts_ += resident.parts;
  residents_.emplace_hint(residents_.end(), space.rigids[rigid].object, std::move(resident));
}

void Resting::index_newcomers() {
  std::size_t held = newcomers_.size();
  for (const auto& index : indices_) held += index->parts().size();
  const bool mostly_gone = held > 2 * living_parts_;
  std::vector<StillPart> merged = std::exchange(newcomers_, {});
  while (!indices_.empty() && (mostly_gone || indices_.back()->parts().size() <= 2 * merged.size())) {
    std::ranges::copy_if(indices_.back()->parts(), std::back_inserter(merged),
                         [&](const StillPart& part) { return resident_of(part) != nullptr; });
    indices_.pop_back();
  }
  if (!merged.empty()) indices_.push_back(std::make_shared<PartIndex>(std::move(merged)));
}

std::optional<Resting::Resident> Resting::remove(Ref object) {
  auto node = residents_.extract(object);
  if (!node) return {};
  living_parts_ -= node.mapped().parts;
  return std::move(node.mapped());
}

}  // namespace troupe::physics
