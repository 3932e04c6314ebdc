#include "physics/system.hpp"

#include <troupe/builtins.hpp>

#include "physics/space/transfer.hpp"

namespace troupe::physics {
namespace {

/// Each play may wake more, and after this many, everything is woken.
constexpr int most_plays = 8;

void give_bodies_positions(Tables& tables, std::span<const Ref> objects) {
  for (const Ref object : objects) {
    if (tables.find<Body>(object) != nullptr && tables.find<Position>(object) == nullptr)
      tables.set(object, Position{});
  }
}

std::vector<StillPart> parts_of(const Snapshot& world, const Settings& settings, std::span<const Ref> awake,
                                std::span<const Ref> changed) {
  std::vector<Ref> objects;
  std::ranges::set_union(awake, changed, std::back_inserter(objects));
  Space space;
  read_shapes(space, world, settings.colliders, objects);
  std::vector<StillPart> parts;
  parts.reserve(space.parts.size());
  for (const Part& part : space.parts) parts.emplace_back(space.rigids[part.rigid], part, world.tick());
  return parts;
}

}  // namespace

void PhysicsSystem::operator()(Tables& tables) {
  Space& space = scratch_.space;
  space.revision = {tables.model()};
  space.resting = &sleep_.resting();
  scratch_.edition_surveyed.reset();
  warnings_.forget_the_dead(tables);

  std::vector<Ref> changed = tables.changes();
  give_bodies_positions(tables, changed);
  const auto attachments = space.revision.carries_attachments() ? tables.place_attached() : std::vector<Attachment>();
  if (!attachments.empty()) changed = tables.changes();

  wake_what_changed(changed, read_links(tables, attachments));
  std::vector<Ref> looked_at = space.revision.lets_things_rest() ? sleep_.rest_scenery(tables) : std::vector<Ref>();
  play(tables);
  looked_at.insert(looked_at.end(), sleep_.awake().begin(), sleep_.awake().end());
  sort_latecomers(looked_at);

  sleep_.settle(space, tables.tick(), settings_.sleep);
  write_space(space, tables, warnings_);
  touches_.report(space, tables, looked_at, changed);
  // Were riders left for the commit to place, that would count as a change, and they would never sleep.
  if (!attachments.empty()) tables.place_attached();
  tables.forget_changes();
}

void PhysicsSystem::wake_what_changed(std::span<const Ref> changed, std::vector<Link> links) {
  for (const Ref object : changed) sleep_.wake_changed(object, touches_);
  for (const Link& link : carry_over(links_, links)) sleep_.wake_ends(link, touches_);
  links_ = std::move(links);
  sleep_.finish_waking(links_, touches_);
}

/// A play changes nothing but the space. So if it comes upon a sleeper, it is simply done again with that one awake,
/// and a blow passes through any number of sleepers as if they had never slept.
void PhysicsSystem::play(Tables& tables) {
  Space& space = scratch_.space;
  for (int plays = 1;; ++plays) {
    read_shapes(space, tables, settings_.colliders, sleep_.awake());
    read_motion(space, tables, links_, warnings_);
    Stepper(space, scratch_.workspace, tables, settings_, warnings_).play_tick(sleep_.supports());
    if (space.disturbed.empty()) return;
    for (const Ref sleeper : space.disturbed) sleep_.stir(sleeper);
    if (plays == most_plays) sleep_.stir_all();
    sleep_.finish_waking(links_, touches_);
  }
}

Survey::Survey(const Snapshot& world, const Settings& settings, const Sleep& sleep)
    : resting_(sleep.resting()),
      changed_(world.changes()),
      fresh_(parts_of(world, settings, sleep.awake(), changed_)) {}

std::shared_ptr<const Survey> PhysicsSystem::survey(const Snapshot& world) const {
  if (!world.edition()) return std::make_shared<Survey>(world, settings_, sleep_);
  const std::scoped_lock lock(scratch_.surveying);
  if (scratch_.edition_surveyed != world.edition())
    scratch_.survey = std::make_shared<Survey>(world, settings_, sleep_);
  scratch_.edition_surveyed = world.edition();
  return scratch_.survey;
}

std::uint64_t PhysicsSystem::digest(const Snapshot& world) const {
  std::uint64_t digest = folded(sleep_.digest(world), touches_.digest(world));
  for (const Link& link : links_) digest = folded(folded(digest, link.owner, world), link.support);
  return digest;
}

/// A guess, at so much for each entry in the lists and maps.
Int PhysicsSystem::bytes() const {
  constexpr std::size_t of_an_object = 256;
  return Int((sleep_.awake().size() + resting().residents().size()) * of_an_object + links_.size() * sizeof(Link) +
             sleep_.supports().size_bytes());
}

}  // namespace troupe::physics
