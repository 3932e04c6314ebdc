#include "fighters.hpp"

#include "props.hpp"

namespace troupe::duel {
namespace {

void strike(Self me, std::string pose) { me.set(Pose{std::move(pose), me.world().tick()}); }

void show(Self me, std::string effect) { me.spawn(Effect{std::move(effect)}, {.has = {me.read<Position>()}}); }

void step(Self me, Int right, Int down) {
  const Panel from = me.read<Panel>();
  const Panel to{from.column + right, from.row + down};
  if (can_reach(from, to)) me.set(to);
}

/// The bolt is linked, so it cannot win the duel for a fighter who has already fallen.
void shoot(Self me, Bolt bolt) {
  const Panel panel = me.read<Panel>();
  Position muzzle = centre_of(panel);
  muzzle.x += Number(facing(panel)) * 16;
  bolt.row = panel.row;
  bolt.speed *= Number(facing(panel));
  me.spawn(bolt, {.tags = {bolt.image}, .has = {muzzle}, .linked = true});
  me.sound(bolt.image);
  strike(me, "shoot");
}

/// The behaviour that both sides use: a body that stands on a panel, and can be shot and teleported.
struct Fighter {
  std::string image;
  Number flash = 0;

  static void start(Self me) {
    me.set(centre_of(me.read<Panel>()));
    me.spawn(HealthLabel{}, {.has = {AttachedTo{me.ref(), {0, -50}}}, .linked = true});
  }

  void on(Self me, const Shot& shot) {
    Int& hp = me.edit<Health>().hp;
    hp = std::max<Int>(hp - shot.damage, 0);
    flash = 1;
    show(me, hp > 0 ? "spark" : "burst");
    me.sound(hp > 0 ? "hit" : "burst");
    if (hp == 0) me.die();
  }

  static void on(Self me, const Teleport& teleport) {
    const Panel to{teleport.column, teleport.row};
    if (!can_reach(me.read<Panel>(), to)) return;
    show(me, "warp");
    me.sound("warp");
    me.set(to);
    me.set(centre_of(to));
  }

  void tick(Self me) {
    // The rules go by the panel, which changes at once. The picture glides after it.
    const Panel panel = me.read<Panel>();
    const Vec halfway = (me.read<Position>().vec() + centre_of(panel).vec()) / 2;
    me.set(Position{halfway.x, halfway.y});

    if (me.read<Pose>().name == "shoot" && me.world().tick() - me.read<Pose>().since >= 12) strike(me, "idle");
    const Pose& pose = me.read<Pose>();
    me.draw(draw::Sprite{.image = "shadow", .layer = layer::ground});
    me.draw(draw::Sprite{.image = image,
                         .animation = pose.name,
                         .time = me.world().tick() - pose.since,
                         .flip_x = facing(panel) < 0,
                         .flash = flash,
                         .layer = layer::back_row + panel.row});
    flash = std::max(flash - 0.125, 0.0);
  }
};

/// Does what its commands say, whether they come from keys or from the bot.
struct Player {
  bool trigger_pulled = false;

  void on(Self me, const Command& command) {
    if (!command.pressed) return;
    if (command.name == "up") step(me, 0, -1);
    if (command.name == "down") step(me, 0, 1);
    if (command.name == "left") step(me, -1, 0);
    if (command.name == "right") step(me, 1, 0);
    if (command.name == "shoot") trigger_pulled = true;
  }

  /// A press that comes while reloading is not lost: it fires as soon as it can.
  Self::Next run(Self me) {
    if (!std::exchange(trigger_pulled, false)) return me.then(1, &Player::run);
    shoot(me, {.image = "pellet", .target = "enemy", .speed = 10, .damage = 1});
    return me.then(20, &Player::run);
  }
};

/// Drifts about, teleports into the player's row, and fires after fair warning. It quickens once it is badly hurt.
struct Enemy {
  Int damage = 20;
  Tick beat = 0;

  static Self::Next run(Self me) { return me.then(45, &Enemy::begin_round); }

  Self::Next begin_round(Self me) {
    if (!me.world().get("player")) return {};
    beat = me.read<Health>().hp > 4 ? 30 : 20;
    return drift(me, 3);
  }

  Self::Next drift(Self me, Int steps) const {
    const Int across = me.random().between(-1, 1);
    const Int row = me.read<Panel>().row;
    step(me, across, 0);
    step(me, 0, row == 1 ? me.random().between(0, 1) * 2 - 1 : 1 - row);
    return steps > 1 ? me.then(beat, &Enemy::drift, steps - 1) : me.then(beat, &Enemy::pounce);
  }

  Self::Next pounce(Self me) {
    const auto* prey = me.world().find<Panel>("player");
    if (prey == nullptr) return begin_round(me);
    me.send(me.ref(), Teleport{.column = me.random().between(half_columns, columns - 1), .row = prey->row});
    return me.then(1, &Enemy::aim);
  }

  Self::Next aim(Self me) const {
    strike(me, "aim");
    return me.then(beat, &Enemy::fire);
  }

  Self::Next fire(Self me) const {
    shoot(me, {.image = "orb", .target = "player", .speed = 6, .damage = damage});
    return me.then(beat / 2, &Enemy::begin_round);
  }

  static void tick(Self me) {
    if (me.read<Pose>().name != "aim") return;
    for (Panel panel{0, me.read<Panel>().row}; panel.column < half_columns; ++panel.column) {
      me.draw(draw::Sprite{.image = "warning",
                           .animation = "pulse",
                           .at = centre_of(panel).vec(),
                           .layer = layer::ground,
                           .screen = true});
    }
  }
};

}  // namespace

void declare_fighters(Catalog& catalog) {
  catalog.kind<Effect>("effect").has(Position{});
  catalog.kind<Bolt>("bolt").has(Position{});
  catalog.kind<HealthLabel>("health_label").has(Position{}, AttachedTo{});
  catalog.kind<Fighter>("fighter")
      .has(Position{}, Panel{}, Health{}, Pose{})
      .vars<&Fighter::image>()
      .handles<Shot, Teleport>();
  catalog.kind<Player>("player")
      .uses("fighter")
      .has(Panel{1, 1}, centre_of({1, 1}), Health{100})
      .var("image", "ranger")
      .handles<Command>();
  catalog.kind<Enemy>("enemy")
      .uses("fighter")
      .has(Panel{4, 1}, centre_of({4, 1}), Health{10})
      .var("image", "watcher")
      .vars<&Enemy::damage>();
}

}  // namespace troupe::duel
