#include "online/table.hpp"

namespace troupe::app {
namespace {

std::vector<std::string> packets_for(Wire& wire) {
  std::vector<std::string> packets;
  for (const Wire::Event& event : wire.poll({})) {
    if (event.what == Wire::Event::What::packet) packets.push_back(event.bytes);
  }
  return packets;
}

}  // namespace

TEST_CASE("a packet cannot be read, changed, replayed or reflected") {
  SimulatedNetwork network(1);
  const auto host = Table::sealed(network.host_wire(), SealedWire::Side::host);
  std::unique_ptr<Wire> inner = network.guest_wire({});
  Wire& tap = *inner;
  const auto guest = Table::sealed(std::move(inner));
  const Line line = guest->poll({}).at(0).line;
  host->poll({});
  guest->poll({});
  const Delivery delivery = GENERATE(Delivery::reliable, Delivery::unreliable);
  guest->send(line, delivery, "attack at dawn");
  const std::string sealed = network.overheard.back();
  CHECK(sealed.find("dawn") == std::string::npos);
  CHECK(packets_for(*host) == std::vector<std::string>{"attack at dawn"});

  for (const Delivery as : {Delivery::reliable, Delivery::unreliable}) tap.send(line, as, sealed);
  for (std::size_t place = 0; place < sealed.size(); ++place) {
    std::string changed = sealed;
    ++changed[place];
    tap.send(line, delivery, changed);
    tap.send(line, delivery, sealed.substr(0, place));
  }
  for (int count = 0; count < 2; ++count) host->send(line, delivery, "from the host");
  tap.send(line, delivery, std::string(network.overheard.back()));
  CHECK(packets_for(*host).empty());

  guest->send(line, delivery, "still here");
  CHECK(packets_for(*host) == std::vector<std::string>{"still here"});
}

TEST_CASE("a made code may be typed loosely, and one's own must be exact") {
  const std::string code = make_code();
  CHECK_THAT(code, Catch::Matches("([A-Z3-9]{4}-){3}[A-Z3-9]{4}"));
  CHECK(code != make_code());
  CHECK(MatchKey("ACEF-HJKL-MQRT-WXY3").key == MatchKey(" acef hjkl mqrtwxy3\n").key);
  CHECK(MatchKey("open sesame now").key != MatchKey("Open Sesame now").key);
  CHECK_THROWS_WITH(MatchKey("eleven long"), Catch::Contains("at least 12 characters"));
}

TEST_CASE("a packet reads back as it was written, and no part of one reads at all") {
  const GuestReport report{{65535, 1, 1 << 30, 7}, 9, true, {1, 300}, {5, 2, {{6, "player", "up", true}}}, 4, "ab"};
  const std::string bytes = encode<GuestPacket>(report);
  CHECK(std::get<GuestReport>(decode<GuestPacket>(bytes).value()).input.moves == report.input.moves);
  CHECK(encode(decode<GuestPacket>(bytes).value()) == bytes);
  for (std::size_t size = 0; size < bytes.size(); ++size) CHECK_FALSE(decode<GuestPacket>(bytes.substr(0, size)));
  CHECK_FALSE(decode<GuestPacket>(bytes + 'x'));
}

}  // namespace troupe::app
