#include <map>
#include <set>

#include "battle/fight.hpp"

namespace troupe::battle {
namespace {

/// A fight that the player can stand for a long time.
struct Sparring : Fight {
  static constexpr Int full = 5000;
  explicit Sparring(std::uint64_t seed = 1, const Scene& scene = plain_scene()) : Fight({}, full, seed, scene) {}

  void until_hit() {
    const Int before = hp(player);
    run_until([&] { return hp(player) < before; });
  }
  void until_windup(Ref fighter) {
    run_until([&] { return !get<Fighter>(fighter).winding_up; });
    run_until([&] { return get<Fighter>(fighter).winding_up; });
  }
  Int warned_at_home() const {
    return std::count_if(every_place().begin(), every_place().end(),
                         [&](Place at) { return at.column <= 3 && warned(at); });
  }
};

}  // namespace

TEST_CASE("every enemy hurts a player who stands still, and marks each panel for 20 ticks before it attacks it") {
  const std::string kind = GENERATE("drummer", "limelight", "fencer", "thimble", "wick", "jack", "squall", "kipper",
                                    "bramble", "rocker", "prima", "maestro");
  Sparring fight;
  const Ref enemy = fight.enemy(kind, {5, 1});
  std::map<std::string, Tick> warned_for;
  std::map<std::string, Tick> announced_at;
  std::set<Ref> attacks;
  for (Tick tick = 0; tick < 3600; ++tick) {
    if (tick % 1200 == 1199) fight.tell(enemy, Heal{-fight.get<Health>(enemy).max * 2 / 5});
    fight.run();
    for (const Place at : cover("square", {2, 2}, "left")) {
      Tick& streak = warned_for[panel_name(at)];
      streak = fight.warned(at) ? streak + 1 : 0;
      if (streak >= 20) announced_at[panel_name(at)] = tick;
    }
    const Snapshot world = fight.world.snapshot();
    world.each<Attack, Place>([&](Ref ref, const Attack& attack, Place from) {
      if (!attacks.insert(ref).second || attack.delay >= 20 || world.kind(ref) == "steal") return;
      const bool is_shot = world.kind(ref) == "shot";
      for (const Place at : cover(is_shot ? "row" : attack.shape, is_shot ? ahead(from, "right") : from, "right")) {
        CAPTURE(kind, tick, at);
        if (at.column <= 3) CHECK(tick - announced_at[panel_name(at)] < 30);
      }
    });
  }
  CHECK(fight.hp(fight.player) <= Sparring::full - 50);
}

TEST_CASE_METHOD(Sparring, "drummers take turns, and guard while they wait") {
  const Ref first = enemy("drummer", {5, 1});
  const Ref second = enemy("drummer", {6, 3});
  run(45);
  std::vector<Ref> order;
  while (order.size() < 4) {
    run();
    REQUIRE((get<Fighter>(first).guarding || get<Fighter>(second).guarding));
    for (const Ref drummer : {first, second}) {
      if (get<Fighter>(drummer).winding_up && (order.empty() || order.back() != drummer)) order.push_back(drummer);
    }
    REQUIRE(world.totals().ticks < 1200);
  }
  CHECK(order == std::vector{first, second, first, second});
}

TEST_CASE("a turn holder that dies, crashes or dawdles blocks nobody") {
  const auto [misdeed, ticks] =
      GENERATE(table<std::string, Tick>({{"die()", 150}, {"error('oops')", 150}, {"wait(9999)", 750}}));
  const Scratch folder;
  folder.write("hog.lua",
               "local kit = require('enemy_kit')\nkind { name = 'hog', uses = { 'enemy' }, on_crash = 'stop' }\n"
               "function run() kit.take_turn(function() wait(60) " +
                   misdeed + " end, 'drummer') end");
  const Scene scene = battle_scene("", folder.path());
  Sparring fight(1, scene);
  fight.crashes_allowed = true;
  fight.enemy("hog", {6, 1});
  const Ref drummer = fight.enemy("drummer");
  CHECK(fight.run_until([&] { return fight.get<Fighter>(drummer).winding_up; }, ticks) > ticks - 100);
}

TEST_CASE_METHOD(Sparring, "the limelight stays put, and fires at the one panel where it found the player") {
  move(player, {1, 3});
  const Ref lamp = enemy("limelight", {6, 1});
  until_windup(lamp);
  CHECK(warned({1, 3}));
  CHECK(warned_at_home() == 1);
  tap(player, "up");
  run(60);
  CHECK(hp(player) == full);
  CHECK(place(lamp) == Place{6, 1});
}

TEST_CASE_METHOD(Sparring, "the fencer teleports next to the player, cuts wide and then long, and goes home") {
  const Ref fencer = enemy("fencer");
  until_windup(fencer);
  CHECK(place(fencer) == Place{3, 2});
  CHECK((warned({2, 1}) && warned({2, 3}) && !warned({1, 2})));
  run(100);
  CHECK(place(fencer).column > 3);
  until_windup(fencer);
  CHECK((!warned({2, 1}) && warned({1, 2})));
}

TEST_CASE_METHOD(Sparring, "the thimble mends the ally that is worst off") {
  const Ref scratched = dummy({6, 1});
  const Ref wounded = dummy({6, 3});
  tell(scratched, Heal{-10});
  tell(wounded, Heal{-100});
  enemy("thimble");
  run_until([&] { return hp(wounded) == 430; });
  CHECK(hp(scratched) == 490);
  CHECK(hp(player) == full);
}

TEST_CASE_METHOD(Sparring, "the wick leaves lava, then burns the player's whole row from the front") {
  const Ref wick = enemy("wick", {6, 1});
  run_until([&] { return warned({2, 2}); });
  move(player, {1, 3});
  run_until([&] { return panel({2, 2}).terrain == "lava"; });
  until_windup(wick);
  CHECK(place(wick) == Place{4, 3});
  CHECK((warned({1, 3}) && warned_at_home() == 3));
}

TEST_CASE_METHOD(Sparring, "the jack hides, cracks the player's panel, and then throws a cross") {
  const Ref jack = enemy("jack");
  run(60);
  CHECK(get<Fighter>(jack).guarding);
  run_until([&] { return panel({2, 2}).terrain == "cracked"; });
  run_until([&] { return warned_at_home() == 5; }, 60);
}

TEST_CASE_METHOD(Sparring, "the squall's lightning takes a column, and stuns") {
  until_windup(enemy("squall"));
  CHECK((warned({2, 1}) && warned({2, 3}) && warned_at_home() == 3));
  until_hit();
  CHECK(get<Status>(player).stun > 0);
}

TEST_CASE_METHOD(Sparring, "the kipper pushes the player back, and lays ice") {
  move(player, {3, 2});
  enemy("kipper");
  until_hit();
  run(20);
  CHECK(place(player) == Place{1, 2});
  run_until([&] { return panel({1, 2}).terrain == "ice"; });
}

TEST_CASE_METHOD(Sparring, "the bramble grows grass, and its three thorns follow the player") {
  const Ref bramble = enemy("bramble");
  run_until([&] { return warned({2, 2}); });
  CHECK(panel(place(bramble)).terrain == "grass");
  for (const Place at : {Place{1, 1}, Place{3, 3}}) {
    move(player, at);
    run_until([&] { return warned(at); }, 45);
  }
  move(player, {2, 2});
  run(100);
  CHECK(hp(player) == full);
}

TEST_CASE_METHOD(Sparring, "the rocker charges down the row, stops at a hole, and goes home") {
  const bool hole = GENERATE(false, true);
  move(player, {1, 2});
  if (hole) lay({3, 2}, "broken");
  const Ref rocker = enemy("rocker", {6, 1});
  until_windup(rocker);
  run(75);
  CHECK(place(rocker) == Place{hole ? 4 : 2, 2});
  CHECK(hp(player) == (hole ? full : full - 20));
  run(40);
  CHECK(place(rocker) == Place{6, 2});
}

TEST_CASE_METHOD(Sparring, "at half health the prima summons a kipper and floods two rows; it leaves with her") {
  const Ref prima = enemy("prima");
  run(1500);
  CHECK(count("kipper") == 0);
  tell(prima, Heal{-hp(prima) / 2});
  run_until([&] { return count("kipper") == 1; });
  run_until([&] { return warned_at_home() == 6; }, 60);
  tell(prima, Hit{9999});
  CHECK(count("kipper") == 0);
}

TEST_CASE_METHOD(Sparring, "the maestro summons in his second movement, and steals and beats time in his third") {
  const Ref maestro = enemy("maestro");
  run(1200);
  CHECK(count("drummer") == 0);
  const Int third = hp(maestro) / 3;
  tell(maestro, Heal{-third});
  run_until([&] { return count("drummer") == 1; });
  CHECK(panel({3, 1}).team == "left");
  tell(maestro, Heal{-third});
  run_until([&] { return panel({3, 1}).team == "right"; });
  run_until([&] { return warned({1, 1}) && warned({2, 2}) && warned({1, 3}) && !warned({2, 1}); });
}

TEST_CASE("an enemy that crashes comes back on its panel with its health") {
  const Scratch folder;
  folder.write("clumsy.lua",
               "kind { name = 'clumsy', uses = { 'enemy' } }\n"
               "function tick() if world.tick == 100 then error('oops') end end");
  const Scene scene = battle_scene("", folder.path());
  Sparring fight(1, scene);
  fight.crashes_allowed = true;
  const Ref first = fight.enemy("clumsy");
  fight.run(10);
  fight.move(first, {6, 3});
  fight.tell(first, Hit{});
  fight.run(60);
  CHECK(!fight.alive(first));
  CHECK(fight.hp(fight.panel({6, 3}).occupant) == 30);
}

}  // namespace troupe::battle
