#include "physics/sleep.hpp"

#include <bit>

#include <troupe/builtins.hpp>

#include "physics/solver/islands.hpp"
#include "physics/space/transfer.hpp"

namespace troupe::physics {
namespace {

constexpr Int ticks_to_fall_asleep = ticks_per_second / 2;
/// How far any point of a body may stray while it counts as still: this share of its size, up to so many metres.
constexpr Number leeway_share = 0.02;
constexpr Number widest_leeway = 0.005;
/// Nothing stops a body that is free, however slowly it drifts.
constexpr Number leeway_when_free = 1e-8;

constexpr Index stays_awake = Space::world;

bool is_scenery(const Snapshot& world, Ref object) { return !AnyOf<Body, AttachedTo>::any_on(world, object); }

/// By a contact or a joint.
std::vector<bool> find_held(const Space& space) {
  std::vector<bool> held(space.rigids.size());
  for (const Pair& pair : space.pairs) {
    if (pair.support.bears()) held[space.parts[pair.first].rigid] = held[space.parts[pair.second].rigid] = true;
  }
  for (const Tie& tie : space.ties) {
    if (tie.link->support != Vec()) held[tie.ends[0].rigid] = held[tie.ends[1].rigid] = true;
  }
  for (const Rider& rider : space.riders) held[space.index_of(*rider.rigid)] = true;
  return held;
}

Number reach_of(const Space& space, Index rigid) {
  Number reach = space.has_parts(rigid) ? 0 : 1;
  space.each_part(rigid, [&](Index part) {
    reach = std::max({reach, space.parts[part].swing, space.parts[part].local.half.x});
  });
  return reach;
}

}  // namespace

void Sleep::wake(Ref object) {
  woken_.push_back(object);
  const std::optional<Resting::Resident> resident = resting_.remove(object);
  if (!resident || !resident->island) return;
  for (const Ref member : resident->island->members) {
    if (resting_.remove(member)) woken_.push_back(member);
  }
  supports_.insert(supports_.end(), resident->island->supports.begin(), resident->island->supports.end());
}

void Sleep::wake_changed(Ref object, const Touches& touches) {
  const Resting::Resident* resident = resting_.find(object);
  if (resident == nullptr || resident->solid) {
    for (const Ref other : touches.of(object)) stir(other);
  }
  wake(object);
}

void Sleep::wake_ends(const Link& link, const Touches& touches) {
  if (link.as<Attachment>() != nullptr) return wake_changed(link.owner, touches);
  for (const Ref end : link.terms.ends) stir(end);
}

void Sleep::stir(Ref object) {
  const Resting::Resident* resident = resting_.find(object);
  if (resident != nullptr ? resident->island != nullptr : std::ranges::binary_search(awake_, object)) wake(object);
}

void Sleep::stir_all() {
  std::vector<Ref> sleepers;
  for (const auto& [object, resident] : resting_.residents()) {
    if (resident.island) sleepers.push_back(object);
  }
  for (const Ref sleeper : sleepers) stir(sleeper);
}

/// No link may be left with one end awake and the other asleep, nor a rider at rest on a carrier that is awake.
void Sleep::finish_waking(std::span<const Link> links, Touches& touches) {
  const auto is_awake = [&](Ref object) { return std::ranges::binary_search(awake_, object); };
  while (!woken_.empty()) {
    merge_woken(touches);
    for (const Link& link : links) {
      const auto& [first, second] = link.terms.ends;
      if (link.as<Attachment>() != nullptr) {
        if (is_awake(second) && resting_.find(first) != nullptr) wake_changed(first, touches);
      } else if (is_awake(first) != is_awake(second)) {
        stir(is_awake(first) ? second : first);
      }
    }
  }
  sort_latecomers(supports_);
}

void Sleep::merge_woken(Touches& touches) {
  keep_first_of_each(woken_);
  std::vector<Ref> newly;
  std::ranges::set_difference(woken_, awake_, std::back_inserter(newly));
  for (const Ref object : newly) touches.question(object);
  awake_.insert(awake_.end(), newly.begin(), newly.end());
  std::inplace_merge(awake_.begin(), awake_.end() - std::ssize(newly), awake_.end());
  std::erase_if(vigils_, [&](const Vigil& vigil) { return std::ranges::binary_search(woken_, vigil.object); });
  woken_.clear();
}

std::vector<Ref> Sleep::rest_scenery(const Snapshot& world) {
  std::vector<Ref> scenery;
  std::ranges::copy_if(awake_, std::back_inserter(scenery), [&](Ref object) { return is_scenery(world, object); });
  if (scenery.empty()) return scenery;
  resting_.expect(scenery.size());
  Space alone;
  std::erase_if(scenery, [&](const Ref& object) {
    read_shapes(alone, world, {}, {&object, 1});
    const auto near_a_body = [&](const Part& part) { return resting_.has_any_near(part); };
    if (alone.parts.empty() || std::ranges::any_of(alone.parts, near_a_body)) return true;
    resting_.add(alone, Space::world + 1, world.tick(), nullptr);
    return false;
  });
  resting_.index_newcomers();
  std::vector<Ref> others;
  std::ranges::set_difference(awake_, scenery, std::back_inserter(others));
  awake_ = std::move(others);
  return scenery;
}

/// One for each rigid that is awake, at its own index.
std::vector<Sleep::Vigil> Sleep::keep_vigils(const Space& space) const {
  const std::vector<bool> held = find_held(space);
  std::vector<Vigil> kept(space.awake);
  auto vigil = vigils_.begin();
  for (Index index = 0; index < space.awake; ++index) {
    const Rigid& rigid = space.rigids[index];
    kept[index] = {rigid.object, rigid.position, rigid.angle};
    while (vigil != vigils_.end() && vigil->object < rigid.object) ++vigil;
    if (vigil == vigils_.end() || vigil->object != rigid.object || !rigid.driven) continue;
    const Number reach = reach_of(space, index);
    const Number strayed = (rigid.position - vigil->position).length() + std::abs(rigid.angle - vigil->angle) * reach;
    if (strayed < (held[index] ? std::min(reach * leeway_share, widest_leeway) : leeway_when_free))
      kept[index] = {rigid.object, vigil->position, vigil->angle, std::min(vigil->ticks + 1, ticks_to_fall_asleep)};
  }
  return kept;
}

/// For each rigid that is awake, the first of those that it will rest with. All that cannot are grouped with the world.
std::vector<Index> Sleep::find_islands(const Space& space, std::span<const Vigil> vigils, bool bodies_sleep) {
  const auto restless = [&](Index index) {
    const Rigid& rigid = space.rigids[index];
    if (rigid.driven) return !bodies_sleep || vigils[index].ticks < ticks_to_fall_asleep;
    return rigid.moving() || rigid.paused;
  };
  Groups groups;
  groups.reset(space.awake);
  bool any_sleepy = false;
  for (Index index = 0; index < space.awake; ++index) {
    if (!space.revision.lets_things_rest() || restless(index)) {
      groups.join(index, stays_awake);
    } else {
      any_sleepy = any_sleepy || space.rigids[index].driven;
    }
  }
  for (const Tie& tie : space.ties) {
    const auto& [rider, carrier] = tie.ends;
    if (tie.link->as<Attachment>() != nullptr && space.rigids[carrier.rigid].paused)
      groups.join(rider.rigid, stays_awake);
  }
  // What is fixed and will rest joins no island, or one floor would make one island of all that stands on it.
  const auto binds = [&](Index rigid) {
    return space.rigids[rigid].driven ||
           (rigid != Space::world && rigid < space.awake && groups.find(rigid) == stays_awake);
  };
  const auto join = [&](Index one, Index other) {
    if (binds(one) && binds(other)) groups.join(one, other);
  };
  if (any_sleepy) {
    for (const Tie& tie : space.ties) join(tie.ends[0].rigid, tie.ends[1].rigid);
    for (const Pair& pair : space.pairs) {
      const Part& first = space.parts[pair.first];
      const Part& second = space.parts[pair.second];
      if (!first.sensor && !second.sensor) join(first.rigid, second.rigid);
    }
  }
  std::vector<Index> firsts(space.awake);
  for (Index index = 0; index < space.awake; ++index) firsts[index] = groups.find(index);
  return firsts;
}

void Sleep::settle(Space& space, Tick now, bool bodies_sleep) {
  const std::vector<Vigil> vigils = keep_vigils(space);
  const std::vector<Index> firsts = find_islands(space, vigils, bodies_sleep);
  std::map<Index, std::shared_ptr<SleepingIsland>> islands;
  awake_.clear();
  vigils_.clear();
  for (Index index = Space::world + 1; index < space.awake; ++index) {
    Rigid& rigid = space.rigids[index];
    if (firsts[index] == stays_awake) {
      awake_.push_back(rigid.object);
      vigils_.push_back(vigils[index]);
    } else if (rigid.driven) {
      auto& island = islands[firsts[index]];
      if (!island) island = std::make_shared<SleepingIsland>();
      island->members.push_back(rigid.object);
      rigid.velocity = {};
      resting_.add(space, index, now, island);
    } else {
      resting_.add(space, index, now, nullptr);
    }
  }
  resting_.index_newcomers();

  supports_.clear();
  for (const Pair& pair : space.pairs) {
    if (!pair.support.bears()) continue;
    const Index first = firsts[space.parts[space.rigid_of(pair.first).dynamic() ? pair.first : pair.second].rigid];
    (first == stays_awake ? supports_ : islands[first]->supports)
        .push_back({{space.name_of(pair.first), space.name_of(pair.second)}, pair.support});
  }
  sort_latecomers(supports_);
}

std::uint64_t Sleep::digest(const Snapshot& world) const {
  std::uint64_t digest = 0;
  const auto fold_supports = [&](std::span<const KeptSupport> supports) {
    for (const auto& [parts, support] : supports) {
      for (const auto& [object, number] : {parts.first, parts.second})
        digest = folded(folded(digest, object, world), number);
      for (const auto bits : std::bit_cast<std::array<std::uint64_t, 4>>(support)) digest = folded(digest, bits);
    }
  };
  fold_supports(supports_);
  for (const auto& [object, position, angle, ticks] : vigils_)
    digest = folded(folded(folded(digest, object, world), position), Vec{angle, Number(ticks)});
  for (const auto& [object, resident] : resting_.residents()) {
    digest = folded(folded(digest, object, world), std::uint64_t(resident.since));
    if (!resident.island) continue;
    digest = folded(digest, resident.island->members.front(), world);
    if (object == resident.island->members.front()) fold_supports(resident.island->supports);
  }
  return digest;
}

}  // namespace troupe::physics
