// One hash for a scene that uses every shape and force. It must hold on any compiler and machine, so it changes only
// when the physics is meant to.
#include <troupe/tools/inspection.hpp>

#include "physics/lab.hpp"

namespace {

AnyRecord one_of_each_shape(int index, Number half) {
  if (index % 3 == 0) return CircleShape{Length(half)};
  if (index % 3 == 1) return BoxShape{Offset(2, 1.2) * half};
  return CompositeShape{{half / 2}, {{half / 2, 0}}, {{half, half / 2}}, {{-half / 2, 0}}, {0.3}};
}

void add_jumble(Lab& lab) {
  lab.add(Position{1, -0.4}, Body{.immovable = true, .angular_velocity = AngularVelocity(3)}, BoxShape{{0.6, 0.1}});
  lab.add(Position{1, -1}, CircleShape{0.3_m}, Collider{.sensor = true});
  lab.add(Position{0.1, -0.2}, Body{.mass = 0.01_kg, .velocity = {300, -20}}, CircleShape{0.01_m});
  Random random(5);
  for (int index = 0; index < 90; ++index) {
    const int row = index / 9;
    const Position place{0.2 + 0.2 * (index % 9), -0.9 - 0.2 * row};
    const Body body{.mass = Mass(between(random, 0.2, 2)),
                    .velocity = {between(random, -3, 3), 0},
                    .angle = between(random, 0, 6),
                    .restitution = random.fraction()};
    const AnyRecord shape = one_of_each_shape(index, between(random, 0.04, 0.08));
    const AnyRecord force =
        index % 10 == 0 ? AnyRecord(Spring{.at = {0.03, 0}, .anchor = {1, -3}}) : AnyRecord(Drag{.wind = {4, 0}});
    lab.add(place, body, shape, force, Weight{}, Damping{.angular = AngularResistance(1e-4)});
  }
}

}  // namespace

TEST_CASE("a jumble ends with the golden hash at any thread count and packing") {
  const auto [threads, packing, engine] = GENERATE(table<int, std::uint32_t, Engine>(
      {{1, 1000, Engine::threads}, {3, 7, Engine::threads}, {2, 1, Engine::actors}, {8, 16, Engine::actors}}));
  Lab lab({.colliders = {floor_at_zero, {PlaneShape{{1, 0}}}, {PlaneShape{{-1, -0.2}, {2, 0}}}}},
          {.threads = threads, .objects_per_actor = packing, .engine = engine});
  add_jumble(lab);
  lab.play(180);
  CHECK(lab.world.totals().messages > 1000);
  CHECK(lab.warnings.empty());
  CHECK(fmt::format("{:016x}", lab.world.hash()) == "b52cc57fb4a6efde");
  static const std::uint64_t in_first_layout = tools::deep_digest(lab.world);
  CHECK(tools::deep_digest(lab.world) == in_first_layout);
}

TEST_CASE("a crowd of islands that is large enough to share out ends the same at any thread count") {
  const auto digest_on = [](int threads, Engine engine) {
    Lab lab({.colliders = {floor_at_zero}}, {.threads = threads, .engine = engine});
    Random random(10);
    for (int column = 0; column < 1050; ++column) {
      Ref below = lab.add(Position{0.5 * column, -0.1}, BoxShape{{0.5, 0.2}});
      for (int row = 0; row < 3; ++row) {
        const Body body{.velocity = {column % 50 == 0 ? 90 : between(random, -1, 1), 0}};
        const AnyRecord link = row == 2 ? AnyRecord(DistanceJoint{.length = 0.2_m, .to = below}) : AnyRecord(Drag{});
        below = lab.add(Position{0.5 * column, -0.3 - 0.2 * row}, body, one_of_each_shape(row, 0.1), link, Weight{});
      }
      lab.add(AttachedTo{below, {0, -0.2}}, CircleShape{0.05_m});
    }
    lab.play(2);
    CHECK(lab.world.totals().messages > 2000);
    return tools::deep_digest(lab.world);
  };
  static const std::uint64_t on_one = digest_on(1, Engine::threads);
  CHECK(digest_on(3, GENERATE(Engine::threads, Engine::actors)) == on_one);
}

TEST_CASE("the deep digest covers the support that physics remembers") {
  const auto memory_under = [](Number mass) {
    static decltype(troupe::detail::DeclaredSystem::digest) real = nullptr;
    static std::uint64_t seen = 0;
    Catalog catalog = Lab::catalog({.colliders = {floor_at_zero}});
    real = std::exchange(troupe::detail::declarations_of(catalog).systems.back().digest,
                         [](const System& system, const Snapshot& world) { return seen = real(system, world); });
    World world(catalog, {.threads = 1, .engine = Engine::threads});
    world.spawn("thing", {.has = {Position{0, -0.5}, Body{.mass = Mass(mass)}, CircleShape{0.5_m}, Weight{}}});
    world.run([&] { return world.totals().ticks < 30; });
    tools::deep_digest(world);
    return seen;
  };
  CHECK(memory_under(1) == memory_under(1));
  CHECK(memory_under(1) != memory_under(2));
}
