#include "physics/touches.hpp"

#include <numeric>

namespace troupe::physics {
namespace {

void send_if_alive(Tables& tables, Ref to, RecordView message) {
  if (tables.alive(to)) tables.send(to, message);
}

void announce(const Touch& touch, Ref first, Ref second, Tables& tables) {
  // A body that has run away leaves no figures worth telling, and NaN cannot be sent.
  const bool sound = Twist{touch.point, touch.speed + touch.normal.x + touch.normal.y}.below(1e30);
  const Touch told = sound ? touch : Touch();
  send_if_alive(tables, first, ContactBegan{second, Offset(told.point), -told.normal, Speed(told.speed)});
  send_if_alive(tables, second, ContactBegan{first, Offset(told.point), told.normal, Speed(told.speed)});
}

/// Writes only what has changed, so that a heap at rest costs no copying.
void update_touching(Tables& tables, Ref object, bool solid, std::span<const Ref> others) {
  const bool world = !others.empty() && !others.front();
  others = others.subspan(world ? 1 : 0);
  others = others.first(std::min(others.size(), std::size_t(tables.limits().list_items)));
  const auto* known = tables.find<Touching>(object);
  if (known == nullptr ? !solid : known->world == world && std::ranges::equal(known->objects, others)) return;
  if (known == nullptr) tables.set(object, Touching{});
  auto& touching = tables.edit<Touching>(object);
  touching.objects.assign(others.begin(), others.end());
  touching.world = world;
}

void update_components(const Space& space, Tables& tables) {
  std::vector<Index> starts(space.rigids.size() + 1);
  for (const Touch& touch : space.touches) {
    ++starts[touch.first];
    ++starts[touch.second];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Ref> others(starts.back());
  // Filling each list from its end, with the touches backwards, leaves it in object order.
  for (auto touch = space.touches.rbegin(); touch != space.touches.rend(); ++touch) {
    others[--starts[touch->first]] = space.rigids[touch->second].object;
    others[--starts[touch->second]] = space.rigids[touch->first].object;
  }
  for (Index index = Space::world + 1; index < space.rigids.size(); ++index) {
    const Rigid& rigid = space.rigids[index];
    const bool solid = rigid.first_part < space.parts.size() && space.parts[rigid.first_part].rigid == index;
    update_touching(tables, rigid.object, solid,
                    std::span(others).subspan(starts[index], starts[index + 1] - starts[index]));
  }
}

}  // namespace

void Touches::report(Space& space, Tables& tables) {
  const auto rigids_of = [](const Touch& touch) { return std::pair(touch.first, touch.second); };
  sort_latecomers(space.touches, [&](const Touch& a, const Touch& b) { return rigids_of(a) < rigids_of(b); });
  const auto twins = [&](const Touch& a, const Touch& b) { return rigids_of(a) == rigids_of(b); };
  space.touches.erase(std::unique(space.touches.begin(), space.touches.end(), twins), space.touches.end());
  send_mail(space, tables);
  update_components(space, tables);
}

void Touches::send_mail(const Space& space, Tables& tables) {
  std::vector<std::pair<Ref, Ref>> now;
  now.reserve(space.touches.size());
  for (const Touch& touch : space.touches)
    now.emplace_back(space.rigids[touch.first].object, space.rigids[touch.second].object);

  std::vector<std::pair<Ref, Ref>> ended;
  std::ranges::set_difference(earlier_, now, std::back_inserter(ended));
  for (const auto& [first, second] : ended) {
    send_if_alive(tables, first, ContactEnded{second});
    send_if_alive(tables, second, ContactEnded{first});
  }
  auto known = earlier_.begin();
  for (std::size_t index = 0; index < now.size(); ++index) {
    while (known != earlier_.end() && *known < now[index]) ++known;
    if (known == earlier_.end() || *known != now[index])
      announce(space.touches[index], now[index].first, now[index].second, tables);
  }
  earlier_ = std::move(now);
}

}  // namespace troupe::physics
