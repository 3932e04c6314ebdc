// relay_bench ADDRESS MATCHES SECONDS: plays so many small matches at once through a relay, both sides of each in this
// process. It prints a line when all have started, and then one of JSON.
#include <thread>

#include <fmt/format.h>

#include "peers/guest.hpp"
#include "peers/host.hpp"
#include "playback/simulation.hpp"
#include "sealing/sealed_wire.hpp"
#include "sockets/sockets.hpp"

namespace {

using namespace troupe;
using namespace troupe::app;
using Side = SealedWire::Side;

std::string packed_scene(const Library& library) {
  const auto file = [](const char* text) { return FileCopy{std::make_shared<const std::string>(text)}; };
  Files files(
      {{"scene.toml", file("scripts = ['tally.lua']\nobject = [{ name = 'tally', kind = 'tally' }]\n"
                           "seat = [{ name = 'a', objects = {} }, { name = 'b', objects = {} }]")},
       {"tally.lua", file("kind { name = 'tally', vars = { n = 0 } } function on.command() self.n = self.n + 1 end")}});
  return Recorder::pack(load_scene(files, "scene.toml", library), 1);
}

using Peers = std::span<const std::unique_ptr<Peer>>;

void play(Peers peers, const std::function<void()>& all_have_started) {
  Metronome metronome(Clock::now(), tick_length, most_ticks_caught_up);
  bool started = false;
  for (Int beat = 0; !std::ranges::all_of(peers, [](auto& peer) { return peer->status().done; });) {
    for (const auto& peer : peers) {
      if (peer->status().started && ++beat % 13 == 0) peer->match()->press("tally", {"tap", true});
      if (!peer->status().done) peer->beat(std::chrono::duration_cast<Time>(Clock::now().time_since_epoch()));
    }
    if (!started && std::ranges::all_of(peers, [](auto& peer) { return peer->status().started; })) {
      started = true;
      all_have_started();
    }
    std::this_thread::sleep_until(metronome.next(Clock::now()));
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const Library library{.data_folder = TROUPE_SOURCE};
  const Options options{.world = {.threads = 1, .engine = Engine::threads},
                        .ticks = std::stoi(argv[3]) * ticks_per_second};
  const std::string scene = packed_scene(library);
  std::vector<std::unique_ptr<Peer>> peers;
  for (int match = 0; match < std::stoi(argv[2]); ++match) {
    const MatchKey key(make_code());
    auto hosts = std::make_unique<SealedWire>(listen_through_relay(argv[1], key.room).wire, key, Side::host);
    auto guests = std::make_unique<SealedWire>(dial_host(argv[1], key.room), key, Side::guest);
    peers.push_back(std::make_unique<Host>(std::move(hosts), scene, library, options, "bench"));
    peers.push_back(std::make_unique<Guest>(std::move(guests), make_token(), library, options, "bench"));
  }

  // One thread cannot play them all at full speed.
  Clock::time_point began;
  std::thread other(play, Peers(peers).first(peers.size() / 2), [] {});
  play(Peers(peers).subspan(peers.size() / 2), [&] {
    began = Clock::now();
    fmt::print("started\n");
    std::fflush(stdout);
  });
  other.join();
  Tick stalled = 0;
  Int unfinished = 0;
  for (const auto& peer : peers) {
    stalled += peer->match() != nullptr ? peer->match()->figures().stalled_ticks : 0;
    unfinished += peer->status().ending.why != Ending::Why::finished ? 1 : 0;
  }
  fmt::print("{{\"unfinished\":{},\"stalled_ticks\":{},\"seconds\":{:.2f}}}\n", unfinished, stalled,
             std::chrono::duration<double>(Clock::now() - began).count());
}
