// The system, and the two ways to get it.
#include <troupe/physics/physics.hpp>

#include "physics/stepper.hpp"
#include "physics/touches.hpp"
#include "physics/transfer.hpp"

namespace troupe::physics {
namespace {

class PhysicsSystem {
 public:
  explicit PhysicsSystem(Settings settings) : settings_(std::move(settings)), stepper_(settings_) {}

  void operator()(Tables& tables) {
    warnings_.forget_the_dead(tables);
    read_space(space_, tables, settings_, warnings_);
    Loads loads(space_, tables, settings_.forces, warnings_);
    stepper_.play_tick(space_, loads);
    write_space(space_, tables, warnings_);
    touches_.report(space_, tables);
    if (stepper_.overflowed())
      warnings_.give(tables, {}, "too many shapes lie inside one another; some do not collide");
  }

  static std::uint64_t digest(const System& system, const Snapshot& world) {
    const PhysicsSystem& physics = *system.target<PhysicsSystem>();
    return folded(physics.stepper_.digest(world), physics.touches_.digest(world));
  }

  /// The stepper's contacts and bookings take about as much again as the space.
  static Int bytes(const System& system) {
    const Space& space = system.target<PhysicsSystem>()->space_;
    return 2 * Int(space.rigids.size() * sizeof(Rigid) + space.parts.size() * sizeof(Part) +
                   space.pairs.size() * sizeof(Contact));
  }

 private:
  Settings settings_;
  Space space_;
  Stepper stepper_;
  Touches touches_;
  Warnings warnings_;
};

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
  table.allow_only({"rate", "iterations", "collider"});
  Settings settings;
  read_entries(table, settings, [&](const Node& entry) {
    if (entry.key() == "rate") settings.rate = entry.integer();
    if (entry.key() == "iterations") settings.iterations = entry.integer();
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
  for (const ForceKind& force : whole.forces) calls_of(force).declare(catalog);
  catalog.components<Body, Spring, CircleShape, BoxShape, PlaneShape, CompositeShape, Collider, Touching>({});
  catalog.messages<ContactBegan, ContactEnded>({});
  catalog.system("physics", PhysicsSystem(std::move(whole)));
  troupe::detail::DeclaredSystem& declared = troupe::detail::declarations_of(catalog).systems.back();
  declared.digest = PhysicsSystem::digest;
  declared.bytes = PhysicsSystem::bytes;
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
