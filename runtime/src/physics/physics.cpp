// The two ways to get physics: from C++, and as a scene's package.
#include <troupe/builtins.hpp>

#include "physics/space/transfer.hpp"
#include "physics/system.hpp"

namespace troupe::physics {
namespace {

/// Checks after each key, so that a mistake is reported at its own line.
template <class Checked, class Read>
void read_entries(const Node& table, const Checked& checked, Read read) {
  for (const Node& entry : table.entries()) {
    read(entry);
    try {
      checked.check();
    } catch (const Error& error) {
      entry.fail(error.problems().front().message);
    }
  }
}

WorldCollider read_collider(const Node& table) {
  table.allow_only({"plane_shape", "box_shape", "circle_shape", "restitution", "friction", "layer"});
  const auto shapes =
      std::ranges::count_if(table.entries(), [](const Node& entry) { return entry.key().ends_with("_shape"); });
  if (shapes != 1) table.fail("a collider needs just one of plane_shape, box_shape and circle_shape");
  WorldCollider collider;
  read_entries(table, collider, [&](const Node& entry) {
    if (entry.key() == "plane_shape") collider.shape = entry.record<PlaneShape>();
    if (entry.key() == "box_shape") collider.shape = entry.record<BoxShape>();
    if (entry.key() == "circle_shape") collider.shape = entry.record<CircleShape>();
    if (entry.key() == "restitution") collider.restitution = entry.number();
    if (entry.key() == "friction") collider.friction = entry.number();
    if (entry.key() == "layer") collider.layer = entry.integer();
  });
  return collider;
}

Settings read_settings(const Node& table) {
  table.allow_only({"rate", "iterations", "sleep", "collider"});
  Settings settings;
  read_entries(table, settings, [&](const Node& entry) {
    if (entry.key() == "rate") settings.rate = entry.integer();
    if (entry.key() == "iterations") settings.iterations = entry.integer();
    if (entry.key() == "sleep") settings.sleep = entry.boolean();
    if (entry.key() != "collider") return;
    for (const Node& collider : entry.items()) settings.colliders.push_back(read_collider(collider));
  });
  return settings;
}

}  // namespace

void install(Catalog& catalog, const Settings& settings) {
  settings.check();
  Settings whole = settings;
  whole.forces.insert(whole.forces.begin(), {ForceKind::of<Weight>(), ForceKind::of<Drag>(), ForceKind::of<Damping>()});
  troupe::detail::Declarations& declared = troupe::detail::declarations_of(catalog);
  declared.watchlist = {Physical::types(), AnyOf<Position, Collider, OneWay>::types()};
  for (const ForceKind& force : whole.forces) {
    calls_of(force).declare(catalog);
    declared.watchlist.details.push_back(calls_of(force).type);
  }
  catalog.components<Body, Spring, CircleShape, BoxShape, PlaneShape, CompositeShape, Collider, Touching>({});
  catalog.components<PolygonShape, OneWay, Hinge, DistanceJoint>({});
  catalog.messages<ContactBegan, ContactEnded>({});
  catalog.system("physics", PhysicsSystem(std::move(whole)));
  declared.systems.back().digest = [](const System& system, const Snapshot& world) {
    return system.target<PhysicsSystem>()->digest(world);
  };
  declared.systems.back().bytes = [](const System& system) { return system.target<PhysicsSystem>()->bytes(); };
}

Package package(std::vector<ForceKind> own_forces) {
  return [own_forces = std::move(own_forces)](Setup& setup) {
    Settings settings = read_settings(setup.settings);
    settings.forces = own_forces;
    install(setup.catalog, settings);
    setup.scripts.push_back(setup.data_folder / "assets/physics");
  };
}

}  // namespace troupe::physics
