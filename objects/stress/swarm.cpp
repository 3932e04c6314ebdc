// Two armies flock, hunt and shoot on a field that grows with their number. The fallen rise again at their camps.
// assets/stress/swarm/soldier.lua is the same soldier in Lua, and fights the very same war.
#include <troupe/trig.hpp>
#include <troupe/troupe.hpp>

#include "stress/workload.hpp"

namespace troupe::stress {
namespace {

constexpr Number room_each = 15;  // The side of the square of field that there is for each soldier.
constexpr Int soldiers_in_a_camp = 400;
constexpr Number sight = 26;
constexpr Number elbow_room = 9;
constexpr Number pace = 0.9;
constexpr Tick ticks_between_looks = 6;

struct Soldier {
  Int army = 0;
  Int hp = 3;
  Vec heading;
  using record = Record<"soldier", &Soldier::army, &Soldier::hp, &Soldier::heading>;
};

struct Arrow {
  using record = Record<"arrow">;
};

struct Archer {
  Vec field;
  Vec camp;
  Vec fell_at;  ///< Where its predecessor did.
  Vec urge;
  Vec aim;
  Tick rhythm = 0;  ///< Keeps the army from all looking in one tick.

  void start(Self me) { rhythm = me.random().between(1, ticks_between_looks); }
  static void on(Self me, const Arrow& /*arrow*/) { --me.edit<Soldier>().hp; }

  void tick(Self me) {
    const Vec here = me.read<Position>().vec();
    if (me.read<Soldier>().hp <= 0) return fall(me, here);
    const Tick since_look = (me.age() + rhythm) % ticks_between_looks;
    if (since_look == 0) look_around(me, here);

    Soldier& mine = me.edit<Soldier>();
    const Vec turned = mine.heading + urge;
    mine.heading = turned / std::max(turned.length(), 1e-9);
    const Vec there = here + mine.heading * pace;
    me.edit<Position>() = {std::clamp(there.x, 0.0, field.x), std::clamp(there.y, 0.0, field.y)};
    show(me, mine, since_look);
  }

  /// Keeps with its friends but not too close, makes for the nearest foe and shoots at it, and shuns the edges.
  void look_around(Self me, Vec here) {
    const Int army = me.read<Soldier>().army;
    const auto inward = [](Number at, Number side) { return at < sight ? 1.0 : at > side - sight ? -1.0 : 0.0; };
    Vec pull = Vec{inward(here.x, field.x), inward(here.y, field.y)} * 30;
    Ref foe;
    aim = {};
    for (const Ref other : me.world().near(here, sight)) {
      const Vec apart = me.world().read<Position>(other).vec() - here;
      const Number distance = apart.length();
      const auto& theirs = me.world().read<Soldier>(other);
      if (theirs.army == army) {
        pull = pull + theirs.heading + apart * (distance < elbow_room ? -27 / (distance * distance + 1) : 0.012);
      } else if (!foe || distance < aim.length()) {
        foe = other;
        aim = apart;
      }
    }
    pull = pull + aim * 0.2;
    urge = pull * (0.07 / std::max(pull.length(), 1e-9));
    if (!foe || me.random().fraction() > 0.15) {
      aim = {};
      return;
    }
    me.send(foe, Arrow{});
  }

  void fall(Self me, Vec here) const {
    const Number angle = me.random().fraction() * 6.283;
    const Vec outward{trig::cos(angle), trig::sin(angle)};
    const Vec gate = camp + outward * 12;
    me.spawn(Archer{field, camp, here},
             {.has = {Position{gate.x, gate.y}, Soldier{.army = me.read<Soldier>().army, .heading = outward}}});
    me.die();
  }

  void show(Self me, const Soldier& mine, Tick since_look) const {
    const Int color = mine.army == 0 ? 0x50d8ff : 0xff8a3c;
    me.draw(draw::Sprite{.image = mine.army == 0 ? "swift" : "hornet",
                         .angle = trig::atan2(mine.heading.y, mine.heading.x),
                         .opacity = 0.4 + 0.2 * Number(mine.hp)});
    if (since_look < 4 && aim != Vec()) {
      me.draw(draw::Line{.to = aim, .color = 0xfff4c0, .opacity = 1 - 0.25 * Number(since_look), .layer = 1});
    }
    if (me.age() < 16 && fell_at != Vec()) {
      me.draw(draw::Sprite{
          .image = "burst", .animation = "play", .at = fell_at - me.read<Position>().vec(), .tint = color, .layer = 1});
    }
  }
};

struct Lookout {
  Number zoom = 1;
  void tick(Self me) const { me.draw(draw::Camera{.scale = zoom}); }
};

class Swarm final : public Workload {
 public:
  using Workload::Workload;

  void set_up(Setup& setup) override {
    setup.assets.push_back(setup.data_folder / "assets/stress/swarm");
    setup.catalog.components<Soldier>();
    setup.catalog.kind<Lookout>("lookout");
    if (crowd.scripted) {
      setup.scripts.push_back(setup.data_folder / "assets/stress/swarm");
    } else {
      setup.catalog.kind<Archer>("archer")
          .has(Position{}, Soldier{})
          .vars<&Archer::field, &Archer::camp, &Archer::fell_at>()
          .handles<Arrow>();
    }
  }

  /// The camps lie like the squares of a chessboard, so that a war of any size is all front.
  void populate(World& world) override {
    const Vec view = WindowSettings().size;
    const Vec field = view * (room_each * std::sqrt(Number(crowd.objects) / (view.x * view.y)));
    const Int rows = std::max<Int>(std::llround(std::sqrt(Number(crowd.objects) / soldiers_in_a_camp / 2)), 1);
    const Vec square{field.x / Number(2 * rows), field.y / Number(rows)};
    Random random(crowd.seed);
    for (Int index = 0; index < crowd.objects; ++index) {
      const Int army = index % 2;
      const Int row = random.between(0, rows - 1);
      const Vec corner{square.x * Number(2 * random.between(0, rows - 1) + (army + row) % 2), square.y * Number(row)};
      const Position start{corner.x + square.x * random.fraction(), corner.y + square.y * random.fraction()};
      const Number angle = random.fraction() * 6.283;
      world.spawn("archer", {.has = {start, Soldier{.army = army, .heading = {trig::cos(angle), trig::sin(angle)}}},
                             .vars = {{"field", field}, {"camp", corner + square / 2}}});
    }
    if (crowd.shown) world.spawn(Lookout{view.x / field.x});
  }

  std::vector<Finding> findings(const World& world) const override {
    std::array<Int, 2> strengths{};
    Int checksum = 0;
    world.snapshot().each<Soldier, Position>([&](Ref, const Soldier& soldier, const Position& at) {
      ++strengths.at(static_cast<std::size_t>(soldier.army));
      checksum = (checksum * 31 + Int(std::abs(at.x) * 1000) + soldier.hp + 1000) % 2'147'483'647;
    });
    const Totals totals = world.totals();
    // It takes three arrows to fell a soldier.
    return {Finding::exactly("swifts", strengths[0], (crowd.objects + 1) / 2),
            Finding::exactly("hornets", strengths[1], crowd.objects / 2),
            {"deaths", totals.deaths, 0, totals.handled / 3},
            {"checksum", checksum}};
  }
};

}  // namespace

std::unique_ptr<Workload> make_swarm(const Crowd& crowd) { return std::make_unique<Swarm>(crowd); }

}  // namespace troupe::stress
