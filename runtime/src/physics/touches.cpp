#include "physics/touches.hpp"

#include "physics/space/resting.hpp"

namespace troupe::physics {
namespace {

void send_if_alive(Tables& tables, Ref to, RecordView message) {
  if (tables.alive(to)) tables.send(to, message);
}

void announce(const Touch& touch, Tables& tables) {
  const auto& [first, second] = touch.objects;
  // A body that has run away leaves no figures worth telling, and NaN cannot be sent.
  const bool sound = Twist{touch.point, touch.speed + touch.normal.x + touch.normal.y}.below(1e30);
  const Touch told = sound ? touch : Touch();
  send_if_alive(tables, first, ContactBegan{second, Offset(told.point), -told.normal, Speed(told.speed)});
  send_if_alive(tables, second, ContactBegan{first, Offset(told.point), told.normal, Speed(told.speed)});
}

bool has_parts(const Space& space, Ref object) {
  if (const Index rigid = space.index_of(object); rigid != Space::world) return space.has_parts(rigid);
  const Resting::Resident* resident = space.resting->find(object);
  return resident != nullptr && resident->parts > 0;
}

}  // namespace

std::span<const Ref> Touches::of(Ref object) const {
  const auto found = partners_.find(object);
  return found == partners_.end() ? std::span<const Ref>() : found->second;
}

void Touches::question(Ref object) {
  for (const Ref other : of(object)) earlier_.emplace_back(std::minmax(object, other));
}

void Touches::report(Space& space, Tables& tables, std::span<const Ref> awake, std::span<const Ref> changed) {
  keep_first_of_each(space.touches, &Touch::objects);
  keep_first_of_each(earlier_);
  std::vector<Objects> now(space.touches.size());
  std::ranges::transform(space.touches, now.begin(), &Touch::objects);
  std::vector<Ref> affected(changed.begin(), changed.end());

  std::vector<Objects> missing;
  std::ranges::set_difference(earlier_, now, std::back_inserter(missing));
  for (const auto& [first, second] : missing) {
    if (!std::ranges::binary_search(awake, first) && !std::ranges::binary_search(awake, second)) continue;
    send_if_alive(tables, first, ContactEnded{second});
    send_if_alive(tables, second, ContactEnded{first});
    note({first, second}, false);
    affected.insert(affected.end(), {first, second});
  }
  auto known = earlier_.begin();
  for (const Touch& touch : space.touches) {
    while (known != earlier_.end() && *known < touch.objects) ++known;
    if (known != earlier_.end() && *known == touch.objects) continue;
    announce(touch, tables);
    note(touch.objects, true);
    affected.insert(affected.end(), {touch.objects.first, touch.objects.second});
  }
  earlier_ = std::move(now);

  keep_first_of_each(affected);
  for (const Ref object : affected) update_component(space, tables, object);
}

void Touches::note(Objects objects, bool touching) {
  for (const auto& [object, other] : {objects, Objects(objects.second, objects.first)}) {
    if (!object) continue;
    const auto entry = partners_.try_emplace(object).first;
    std::vector<Ref>& others = entry->second;
    const auto place = std::ranges::lower_bound(others, other);
    touching ? others.insert(place, other) : others.erase(place);
    if (others.empty()) partners_.erase(entry);
  }
}

void Touches::update_component(const Space& space, Tables& tables, Ref object) const {
  std::span<const Ref> others = of(object);
  const bool world = !others.empty() && !others.front();
  others = others.subspan(world ? 1 : 0);
  others = others.first(std::min(others.size(), std::size_t(tables.limits().list_items)));
  const auto* known = tables.find<Touching>(object);
  if (known == nullptr && !has_parts(space, object)) return;
  if (known == nullptr) tables.set(object, Touching{});
  if (known == nullptr ? !world && others.empty() : known->world == world && std::ranges::equal(known->objects, others))
    return;
  auto& touching = tables.edit<Touching>(object);
  touching.objects.assign(others.begin(), others.end());
  touching.world = world;
}

std::uint64_t Touches::digest(const Snapshot& world) const {
  std::uint64_t digest = 0;
  for (const auto& [object, others] : partners_) {
    digest = folded(digest, object, world);
    for (const Ref other : others) digest = folded(digest, other, world);
  }
  return digest;
}

}  // namespace troupe::physics
