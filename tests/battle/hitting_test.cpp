#include "battle/fight.hpp"
#include "battle/rules/scoring.hpp"

namespace troupe::battle {

TEST_CASE_METHOD(Fight, "the buster fires at a press, and ten times as hard after 90 ticks of charge") {
  const Tick held = GENERATE(89, 90);
  const Ref target = dummy({5, 2});
  key(player, "fire", true);
  run(held);
  CHECK(hp(target) == 498);
  key(player, "fire", false);
  run(20);
  CHECK(hp(target) == (held == 90 ? 478 : 498));
}

TEST_CASE_METHOD(Fight, "hammering the buster gives one pellet every 12 ticks") {
  const Ref target = dummy({5, 2});
  for (int tick = 0; tick < 120; ++tick) tap(player, "fire");
  run(30);
  CHECK(hp(target) == 500 - 11 * 2);
}

TEST_CASE_METHOD(Fight, "a hit costs a player its charge, 22 ticks of control, and nothing more for 120") {
  key(player, "fire", true);
  run(100);
  tell(player, Hit{});
  CHECK(get<Buster>(player).charge == 0);
  tap(player, "up");
  CHECK(run_until([&] { return get<Status>(player).can_act(); }) == 22 - 2);
  run(97);
  CHECK(place(player) == Place{2, 2});
  tell(player, Hit{});
  CHECK(hp(player) == 90);
  tell(player, Hit{});
  CHECK(hp(player) == 80);
}

TEST_CASE_METHOD(Fight, "a stun holds a player, and grants no invulnerability") {
  tell(player, Hit{.stun = 60});
  run(40);
  tap(player, "up");
  run(5);
  CHECK(place(player) == Place{2, 2});
  tell(player, Hit{});
  CHECK(hp(player) == 80);
}

TEST_CASE_METHOD(Fight, "a guard stops hits until one breaks it") {
  const Ref guard = dummy({5, 2}, {.guarding = true});
  tell(guard, Hit{});
  CHECK(hp(guard) == 500);
  tell(guard, Hit{.breaks = true});
  tell(guard, Hit{});
  CHECK(hp(guard) == 480);
  run(60);
  tell(guard, Hit{});
  CHECK(hp(guard) == 480);
}

TEST_CASE("fire beats wood beats volt beats aqua beats fire, and nothing else") {
  const std::vector<std::string> cycle{"fire", "wood", "volt", "aqua", ""};
  for (std::size_t defender = 0; defender < cycle.size(); ++defender) {
    Fight fight;
    const Ref target = fight.dummy({5, 2}, {.element = cycle[defender]});
    for (std::size_t attacker = 0; attacker < cycle.size(); ++attacker) {
      CAPTURE(cycle[attacker], cycle[defender]);
      const Int before = fight.hp(target);
      fight.tell(target, Hit{.element = cycle[attacker]});
      CHECK(before - fight.hp(target) == (attacker < 4 && (attacker + 1) % 4 == defender ? 20 : 10));
    }
  }
}

TEST_CASE_METHOD(Fight, "a chip in a wind-up is a counter hit: it stuns, and the attack never comes") {
  const Ref drummer = enemy("drummer");
  run_until([&] { return get<Fighter>(drummer).winding_up; });
  tell(drummer, Hit{.damage = 2, .flinches = false});
  CHECK(get<Status>(drummer).stun == 0);
  tell(drummer, Hit{.counters = true});
  CHECK(get<Status>(drummer).stun == 89);
  run(2);
  CHECK(!warned({2, 2}));
  run(150);
  CHECK(hp(player) == 100);
}

TEST_CASE_METHOD(Fight, "a chip outside a wind-up does not stun") {
  const Ref target = dummy({5, 2});
  tell(target, Hit{.counters = true});
  CHECK(get<Status>(target).stun == 0);
}

TEST_CASE_METHOD(Fight, "a fighter with no health left goes, and frees its panel") {
  const Ref victim = dummy({5, 2}, {}, 10);
  const Ref heir = dummy({5, 1});
  tell(victim, Hit{.damage = forever});
  CHECK(!alive(victim));
  move(heir, {5, 2});
}

TEST_CASE("a rank comes from time, hits taken and a counter hit") {
  CHECK(rank_of({.ticks = 1199}, 20) == "S");
  CHECK(rank_of({.ticks = 1200}, 20) == "A");
  CHECK(rank_of({.ticks = 1200, .counters = 3}, 20) == "S");
  CHECK(rank_of({.ticks = 1200, .hits = 3}, 20) == "B");
  CHECK(rank_of({.ticks = 9000, .hits = 1}, 20) == "C");
}

}  // namespace troupe::battle
