// Times the balls of `troupe stress bounce` in Troupe and in Box2D, each on one thread at 240 steps a second, and
// Troupe again with ten times as many; then pyramids of boxes, awake on one thread and on two, and asleep. The runs
// take turns, so that the ratios hold on a busy machine.
#include <algorithm>
#include <chrono>

#include <box2d/box2d.h>
#include <fmt/format.h>

#include <troupe/builtins.hpp>
#include <troupe/physics/physics.hpp>

#include "stress/workload.hpp"

namespace {

using namespace troupe;
using namespace troupe::physics;

constexpr Int balls = 5'000;
constexpr int ticks_before_timing = 120;
constexpr int rounds = 9;
constexpr int ticks_in_a_round = 10;
constexpr int steps_in_a_tick = 4;

World bouncing(Int count) {
  const auto workload = stress::make_bounce({.objects = count});
  Files files;
  const Library library{.packages = {{"bounce", [&](Setup& setup) { workload->set_up(setup); }}}};
  const Node document = parse_document("packages = ['bounce']\nscripts = []\nassets = []", "bench");
  World world(load_scene(files, document, library), {.threads = 1});
  workload->populate(world);
  return world;
}

/// The side of the square room that the balls were laid out in.
Number room_for(const Snapshot& world) {
  const std::vector<Ref> all = world.with<Position>();
  Number furthest = 0;
  for (const Ref ball : all) furthest = std::max(furthest, world.read<Position>(ball).x);
  return furthest + world.read<Position>(all.front()).x;
}

/// The same balls, but dull and rough, falling into a heap in a room that is wide and low.
World heaped(const Snapshot& loose) {
  struct Ball {};
  const Number side = room_for(loose);
  Catalog catalog;
  install(catalog,
          {.colliders = {{PlaneShape{{1, 0}}}, {PlaneShape{{-1, 0}, {side, 0}}}, {PlaneShape{{0, -1}, {0, side}}}}});
  catalog.kind<Ball>("ball").has(Weight{});
  World world(catalog, {.threads = 1});
  loose.each<Position, Body, CircleShape>([&](Ref, const Position& at, const Body& body, const CircleShape& circle) {
    world.spawn("ball", {.has = {at, Body{.velocity = body.velocity}, circle}});
  });
  return world;
}

/// Ninety, of 55 boxes each.
World pyramids(bool sleep, int threads) {
  struct Crate {};
  Catalog catalog;
  install(catalog, {.colliders = {{PlaneShape{}}}, .sleep = sleep});
  catalog.kind<Crate>("crate").has(Body{}, BoxShape{}, Weight{});
  World world(catalog, {.threads = threads});
  for (int pyramid = 0; pyramid < 90; ++pyramid) {
    for (int row = 0; row < 10; ++row) {
      for (int column = row; column < 10; ++column)
        world.spawn("crate", {.has = {Position{15 * pyramid + 1.1 * (column - row / 2.0), -0.5 - row}}});
    }
  }
  return world;
}

void copy_balls(const Snapshot& from, b2World& to) {
  const auto side = float(room_for(from));
  const b2BodyDef fixed;
  b2Body* room = to.CreateBody(&fixed);
  const std::array<b2Vec2, 4> corners{{{0, 0}, {side, 0}, {side, side}, {0, side}}};
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    b2EdgeShape wall;
    wall.SetTwoSided(corners[corner], corners[(corner + 1) % corners.size()]);
    room->CreateFixture(&wall, 0)->SetFriction(0.5F);
  }
  from.each<Position, Body, CircleShape>([&](Ref, const Position& at, const Body& body, const CircleShape& circle) {
    b2BodyDef ball;
    ball.type = b2_dynamicBody;
    ball.position = {float(at.x), float(at.y)};
    ball.linearVelocity = {float(body.velocity.value.x), float(body.velocity.value.y)};
    b2CircleShape shape;
    shape.m_radius = float(circle.radius.value);
    b2Fixture* fixture = to.CreateBody(&ball)->CreateFixture(&shape, 1);
    fixture->SetRestitution(float(body.restitution));
    fixture->SetRestitutionThreshold(0.1F);
    fixture->SetFriction(float(body.friction));
  });
}

/// The median milliseconds a tick of each contender.
std::vector<double> race(const std::vector<std::function<void()>>& contenders, int ticks_untimed) {
  std::vector<std::vector<double>> times(contenders.size());
  for (const auto& tick : contenders) {
    for (int count = 0; count < ticks_untimed; ++count) tick();
  }
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t index = 0; index < contenders.size(); ++index) {
      const auto began = std::chrono::steady_clock::now();
      for (int count = 0; count < ticks_in_a_round; ++count) contenders[index]();
      times[index].push_back(
          std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count());
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& own : times) {
    std::ranges::sort(own);
    medians.push_back(own[rounds / 2] / ticks_in_a_round);
  }
  return medians;
}

void compare(const char* name, World world, float gravity, int ticks_untimed) {
  b2World peer({0, gravity});
  copy_balls(world.snapshot(), peer);
  const auto peer_tick = [&] {
    // The iterations that Box2D's manual suggests.
    for (int step = 0; step < steps_in_a_tick; ++step) peer.Step(1.0F / ticks_per_second / steps_in_a_tick, 8, 3);
  };
  const std::vector<double> times = race({[&] { world.step(); }, peer_tick}, ticks_untimed);
  fmt::print("{} balls, {}: Troupe {:.2f} ms a tick, Box2D {:.2f}; Troupe is {:.2f} times as fast\n", balls, name,
             times[0], times[1], times[1] / times[0]);
}

void compare_pyramids() {
  World awake = pyramids(false, 1);
  World shared = pyramids(false, 2);
  World asleep = pyramids(true, 1);
  const std::vector<double> times =
      race({[&] { awake.step(); }, [&] { shared.step(); }, [&] { asleep.step(); }}, ticks_before_timing / 2);
  fmt::print("4950 boxes in pyramids, awake: {:.2f} ms a tick on one thread, and {:.2f} on two; {:.2f} times as fast\n",
             times[0], times[1], times[0] / times[1]);
  fmt::print("4950 boxes in pyramids, asleep on one thread: {:.4f} ms a tick, {:.2f}% of that\n", times[2],
             100 * times[2] / times[0]);
}

}  // namespace

int main() {
  compare("bouncing", bouncing(balls), 0, ticks_before_timing);
  compare("in a heap", heaped(bouncing(balls).snapshot()), 9.81F, 3 * ticks_before_timing);
  compare_pyramids();
  World few = bouncing(balls);
  World many = bouncing(10 * balls);
  const std::vector<double> times = race({[&] { few.step(); }, [&] { many.step(); }}, ticks_before_timing / 4);
  fmt::print("{} balls, bouncing: {:.2f} ms a tick, {:.1f} times the cost of {}\n", 10 * balls, times[1],
             times[1] / times[0], balls);
}
