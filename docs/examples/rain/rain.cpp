// Rain: catch the drops with the arrow keys. Five spills end the game.
#include <algorithm>
#include <string>

#include <troupe/app.hpp>
#include <troupe/troupe.hpp>

using namespace troupe;

constexpr Number width = 320;
constexpr Number ground = 164;
constexpr Int most_spills = 5;

/// A message: a drop has come down.
struct Landed {
  Number x = 0;
  using record = Record<"landed", &Landed::x>;
};

/// A component: the bucket writes it, and anyone may read it.
struct Tally {
  Int caught = 0;
  Int spilt = 0;
  using record = Record<"tally", &Tally::caught, &Tally::spilt>;
};

struct Drop {
  Number speed = 1;

  void tick(Self me) {
    auto& position = me.edit<Position>();
    position.y += speed += 0.01;
    me.draw(draw::Circle{.radius = 3, .color = 0x80c8ff});
    if (position.y < ground) return;
    me.send("player", Landed{position.x});
    me.die();
  }
};

/// It rains harder as the score goes up.
struct Cloud {
  Tick pause = 60;

  Sequence run(Self me) const {
    while (const auto* tally = me.world().find<Tally>("player")) {
      const Position start{Number(me.random().between(20, Int(width) - 20)), 0};
      me.spawn(Drop{.speed = 0.5 + Number(tally->caught) / 40}, {.has = {start}});
      co_await me.wait(std::max<Tick>(pause - tally->caught, 20));
    }
  }
};

struct Bucket {
  bool left = false;
  bool right = false;

  void on(Self /*me*/, const Command& command) {
    if (command.name == "left") left = command.pressed;
    if (command.name == "right") right = command.pressed;
  }

  static void on(Self me, const Landed& drop) {
    auto& tally = me.edit<Tally>();
    ++(std::abs(drop.x - me.read<Position>().x) <= 22 ? tally.caught : tally.spilt);
    if (tally.spilt < most_spills) return;
    me.print("You caught " + std::to_string(tally.caught) + ".");
    me.quit();
  }

  void tick(Self me) const {
    auto& position = me.edit<Position>();
    position.x = std::clamp(position.x + 4 * (Number(right) - Number(left)), 20.0, width - 20);
    const auto [caught, spilt] = me.read<Tally>();
    const std::string score = "Caught " + std::to_string(caught) + "   Spilt " + std::to_string(spilt);
    me.draw(draw::Rectangle{.size = {40, 12}, .color = 0xe0a040});
    me.draw(draw::Text{.text = score, .at = {6, 6}, .screen = true});
  }
};

void set_up_rain(Setup& setup) {
  setup.catalog.kind<Drop>("drop").has(Position{});
  setup.catalog.kind<Cloud>("cloud").vars<&Cloud::pause>();
  setup.catalog.kind<Bucket>("bucket").has(Position{}, Tally{}).handles<Command, Landed>();
}

int main(int argc, char** argv) {
  const Game rain{.name = "rain", .packages = {{"rain", set_up_rain}}, .scene = Game::folder() / "scene.toml"};
  return run_command_line(argc, argv, rain);
}
