// A world with physics, and things that note their contact mail.
#pragma once

#include <fmt/format.h>
#include "support/catch.hpp"

#include <troupe/physics/physics.hpp>
#include <troupe/troupe.hpp>
#include <troupe/world.hpp>

using namespace troupe;
using namespace troupe::physics;

/// The commands "pause", "resume" and "die" do that, the first two to the tag "held".
struct Thing {
  static void on(Self me, const ContactBegan& contact) {
    me.print(me.name() + " meets " + me.world().name(contact.other));
  }
  static void on(Self me, const ContactEnded& contact) {
    me.print(me.name() + " leaves " + me.world().name(contact.other));
  }
  static void on(Self me, const Body& body) { me.set(body); }
  static void on(Self me, const Position& position) { me.set(position); }
  static void on(Self me, const AttachedTo& attached) { attached.object ? me.set(attached) : me.remove<AttachedTo>(); }
  static void on(Self me, const Collider& collider) { me.set(collider); }
  static void on(Self me, const Weight& weight) { me.set(weight); }
  static void on(Self me, const Command& command) {
    if (command.name == "pause") me.pause("held");
    if (command.name == "resume") me.resume("held");
    if (command.name == "die") me.die();
  }
};

inline constexpr Number g = 9.81;
inline const WorldCollider floor_at_zero{PlaneShape{}};

struct Lab {
  static Catalog catalog(const Settings& settings) {
    Catalog catalog;
    install(catalog, settings);
    catalog.kind<Thing>("thing")
        .handles<ContactBegan, ContactEnded, Body, Position, AttachedTo, Collider, Weight, Command>();
    return catalog;
  }

  explicit Lab(const Settings& settings = {}, const WorldOptions& options = {.threads = 1, .engine = Engine::threads})
      : world(catalog(settings), options) {}

  template <class... Components>
  Ref add(const Components&... components) {
    return world.spawn("thing", {.has = {components...}});
  }
  template <class... Components>
  Ref add_named(const char* name, const Components&... components) {
    return world.spawn("thing", {.name = name, .tags = {name}, .has = {components...}});
  }
  template <class Watch>
  void play(Tick ticks, Watch watch) {
    world.run([&] {
      printed += world.output().printed;
      for (const std::string& warning : world.output().warnings) warnings.push_back(warning);
      watch();
      return --ticks > 0;
    });
    REQUIRE(world.totals().crashes == 0);
  }
  void play(Tick ticks) {
    play(ticks, [] {});
  }

  Vec at(Ref object) const { return world.snapshot().read<Position>(object).vec(); }
  const Body& body(Ref object) const { return world.snapshot().read<Body>(object); }
  Vec velocity(Ref object) const { return body(object).velocity.value; }
  Number spin(Ref object) const { return body(object).angular_velocity.value; }
  bool sleeps(Ref object) const { return asleep(world.snapshot(), object); }
  Number seconds() const { return Number(world.snapshot().tick()) / ticks_per_second; }

  World world;
  std::string printed;
  std::vector<std::string> warnings;
};

inline Approx near(Number value, Number margin) { return Approx(value).epsilon(0).margin(margin); }
inline Number between(Random& random, Number low, Number high) { return low + (high - low) * random.fraction(); }
