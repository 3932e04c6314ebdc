#include "fuzz/packets.hpp"

#include "online/words.hpp"
#include "peers/guest.hpp"
#include "peers/host.hpp"
#include "sockets/knock.hpp"

namespace troupe::fuzz {
namespace {

using app::Wire;

/// It has one line, on which one of the packets comes in each poll.
class ScriptedWire final : public Wire {
 public:
  explicit ScriptedWire(std::vector<std::string> packets) : packets_(std::move(packets)) {}

  std::vector<Event> poll(app::Time /*now*/) override {
    if (polls_++ == 0) return {{Event::What::opened, 1}};
    if (polls_ - 2 >= packets_.size()) return {};
    return {{Event::What::packet, 1, app::Delivery::reliable, packets_[polls_ - 2]}};
  }
  void send(app::Line /*line*/, app::Delivery /*delivery*/, std::string_view bytes) override {
    if (bytes.size() > app::largest_packet) std::abort();
  }
  void close(app::Line /*line*/) override {}
  void flush() override {}

 private:
  std::vector<std::string> packets_;
  std::size_t polls_ = 0;
};

std::string scene_for_two(const Library& library) {
  const auto file = [](const char* text) { return FileCopy{std::make_shared<const std::string>(text)}; };
  Files files({{"scene.toml", file("scripts = ['a.lua']\nobject = [{ name = 'a', kind = 'a' }]\n"
                                   "seat = [{ name = 'x', objects = {} }, { name = 'y', objects = { p = 'a' } }]")},
               {"a.lua", file("kind { name = 'a', vars = { n = 0 } } function on.command(c) self.n = #c.name end")}});
  return Recorder::pack(load_scene(files, "scene.toml", library), 1);
}

void beat_through(app::Peer&& peer, std::size_t packets) {
  for (std::size_t beat = 0; beat < packets + 3 && !peer.status().done; ++beat) {
    peer.beat(app::Time(17 * beat));
    app::standing_of(peer);
  }
}

}  // namespace

void try_packets(const std::string& bytes) {
  static const Library library{.data_folder = TROUPE_SOURCE};
  static const std::string scene = scene_for_two(library);
  const app::Options options{.world = {.threads = 1, .engine = Engine::threads}};
  std::vector<std::string> to_host{app::encode<app::GuestPacket>(app::Hello{"1"})};
  std::vector<std::string> to_guest{app::encode<app::HostPacket>(app::Welcome{.seat = 1, .scene_bytes = scene.size()}),
                                    app::encode<app::HostPacket>(app::ScenePart{scene})};
  for (std::size_t at = 0; at < bytes.size(); at += 1 + std::uint8_t(bytes[at])) {
    const std::string packet = bytes.substr(at + 1, std::uint8_t(bytes[at]));
    app::decode<app::Knock>(packet);
    app::decode<app::KnockAnswer>(packet);
    app::decode<app::Relayed>(packet);
    to_host.push_back(packet);
    to_guest.push_back(packet);
  }
  beat_through(app::Host(std::make_unique<ScriptedWire>(to_host), scene, library, options, "1"), to_host.size());
  beat_through(app::Guest(std::make_unique<ScriptedWire>(to_guest), "", library, options, "1"), to_guest.size());
}

}  // namespace troupe::fuzz
