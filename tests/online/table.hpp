// A host and its guests on a simulated network.
#pragma once

#include "support/catch.hpp"

#include <fmt/format.h>

#include <troupe/tools/inspection.hpp>

#include "online/network.hpp"
#include "packages.hpp"
#include "peers/guest.hpp"
#include "peers/host.hpp"
#include "sealing/sealed_wire.hpp"

namespace troupe::app {

/// Each key has a lasting effect, through a sequence, mail, a spawn and the random stream. A drum beats for everyone.
inline constexpr const char* runner_script = R"(
message("bump", { by = 0 })
kind { name = "runner", tags = { "runner" }, has = { position = {} }, vars = { bumps = 0 } }
local speed = 0
function on.command(key)
  speed = key.pressed and #key.name or 0
  if key.name == "clap" and key.pressed then fork(function() wait(3) sound("sounds/pick") end) end
  if key.name == "fire" then fork(function() wait(math.random(9)) broadcast("runner", "bump", { by = speed }) end) end
end
function on.bump(bump) self.bumps = self.bumps * 3 % 1000 + bump.by end
function tick()
  self.position.x = self.position.x + speed
  draw.text { text = self.bumps .. " " .. self.position.x }
  if self.name == "drum" and world.tick % 10 == 0 then sound("sounds/move") end
end)";

inline Library table_library() { return {shipped_packages(), TROUPE_SOURCE}; }

inline Scene race_scene(Int seats, const Library& library = table_library(), const std::string& more = "") {
  std::string scene = "assets = ['art']\n" + more + "\n[[object]]\nname = 'drum'\nkind = 'runner'\n";
  for (Int seat = 0; seat < seats; ++seat) {
    scene += fmt::format("[[seat]]\nname = 's{0}'\nobjects = {{ player = 'p{0}' }}\n", seat);
    scene += fmt::format("[[object]]\nname = 'p{}'\nkind = 'runner'\n", seat);
  }
  const auto file = [](std::string text) { return FileCopy{std::make_shared<const std::string>(std::move(text))}; };
  const FileCopy sound = file(Files().bytes(TROUPE_SOURCE "/assets/battle/sounds/move.wav"));
  Files files({{"scene.toml", file(scene)},
               {"runner.lua", file(runner_script)},
               {".", {}},
               {"art", {}},
               {"art/sounds", {}},
               {"art/sounds/move.wav", sound},
               {"art/sounds/pick.wav", sound}});
  return load_scene(files, "scene.toml", library);
}

struct Table {
  Table(const Scene& of_scene, Tick ticks, std::uint64_t seed = 1, Library with_library = table_library())
      : scene(of_scene), library(std::move(with_library)), network(seed) {
    options.seed = seed;
    options.ticks = ticks;
    peers.push_back(std::make_unique<Host>(sealed(network.host_wire(), SealedWire::Side::host),
                                           Recorder::pack(scene, seed), library, options, "1"));
    options.ticks.reset();
  }

  static std::unique_ptr<Wire> sealed(std::unique_ptr<Wire> wire, SealedWire::Side side = SealedWire::Side::guest) {
    static const MatchKey key("the code of the tests");
    return std::make_unique<SealedWire>(std::move(wire), key, side);
  }

  Peer& host() { return *peers.front(); }

  Peer& join(const Link& link = {}, bool watch = false, const char* release = "1") {
    Options own = options;
    own.watch = watch;
    return *peers.emplace_back(
        std::make_unique<Guest>(sealed(network.guest_wire(link)), make_token(), library, own, release));
  }

  Time now() const { return Time(beats * 1000 / ticks_per_second); }

  void beat() {
    ++beats;
    for (const auto& peer : peers) {
      if (!peer->status().done && peer.get() != frozen) peer->beat(now());
    }
  }

  void beat_until(const std::function<bool()>& holds) {
    while (!holds()) {
      if (beats > 10'000) FAIL("it never came to that");
      beat();
    }
  }

  void play_out() {
    beat_until([&] {
      return std::ranges::all_of(peers, [&](auto& peer) { return peer->status().done || peer.get() == frozen; });
    });
  }

  Scene scene;
  Library library;
  Options options{.world = {.threads = 1, .engine = Engine::threads, .drawing = true}};
  SimulatedNetwork network;
  std::vector<std::unique_ptr<Peer>> peers;
  const Peer* frozen = nullptr;  ///< It gets no beats.
  Int beats = 0;
};

inline std::uint64_t digest_of(const Peer& peer) { return tools::deep_digest(peer.match()->session().world()); }

}  // namespace troupe::app
