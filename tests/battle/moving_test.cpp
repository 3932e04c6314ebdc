#include "battle/fight.hpp"

namespace troupe::battle {

TEST_CASE_METHOD(Fight, "a move shows in the third tick, counting that of the key") {
  const Number before = get<Position>(player).x;
  tap(player, "right");
  run(2);
  CHECK(place(player) == Place{3, 2});
  CHECK(get<Position>(player).x > before);
}

TEST_CASE_METHOD(Fight, "a player stays on the grid and on its own side") {
  for (const char* way : {"right", "right", "up", "up"}) {
    tap(player, way);
    run(8);
  }
  CHECK(place(player) == Place{3, 1});
}

TEST_CASE_METHOD(Fight, "one further press is buffered, and no more") {
  move(player, {1, 1});
  tap(player, "right");
  tap(player, "right");
  tap(player, "down");
  run(40);
  CHECK(place(player) == Place{2, 2});
}

TEST_CASE_METHOD(Fight, "a held direction walks on") {
  move(player, {1, 1});
  key(player, "right", true);
  run(10);
  CHECK(place(player) == Place{2, 1});
  run(10);
  CHECK(place(player) == Place{3, 1});
}

TEST_CASE_METHOD(Fight, "of two who ask for a panel in one tick, only the elder gets it") {
  const bool teleport = GENERATE(false, true);
  const Ref elder = dummy({5, 1});
  const Ref younger = dummy({5, 3});
  world.input(younger, Step{5, 2, teleport});
  world.input(elder, Step{5, 2, teleport});
  run(5);
  CHECK(place(elder) == Place{5, 2});
  CHECK(place(younger) == Place{5, 3});
  CHECK(!panel({5, 1}).occupant);
}

TEST_CASE_METHOD(Fight, "fighters born on one panel spread out, and one too many leaves") {
  for (int born = 0; born < 10; ++born) enemy("enemy");
  run(40);
  CHECK(count("enemy") == 9);
  for (const Place at : every_place()) CHECK(alive(panel(at).occupant) == (at.column > 3 || at == Place{2, 2}));
}

TEST_CASE("a shot hits a target that steps toward it, at any speed and in any tick") {
  const Int speed = GENERATE(4, 24, 64, 100, 384);
  for (Tick delay = 0; delay < 3 + 4 * panel_width / speed; ++delay) {
    CAPTURE(speed, delay);
    Fight fight;
    const Ref target = fight.dummy({6, 2});
    fight.world.input(target, Step{5, 2});
    fight.run(std::max<Tick>(0, 3 - delay));
    fight.world.spawn("shot", {.has = {Place{3, 2}, Attack{.team = "left", .speed = speed}}});
    fight.run(delay);
    fight.world.input(target, Step{4, 2});
    fight.run(60);
    CHECK(fight.hp(target) == 490);
  }
}

TEST_CASE_METHOD(Fight, "the fastest shot stops at the first of two targets") {
  const Ref first = dummy({4, 2});
  const Ref second = dummy({5, 2});
  world.spawn("shot", {.has = {Place{1, 2}, Attack{.team = "left", .speed = 384}}});
  run(5);
  CHECK(hp(first) == 490);
  CHECK(hp(second) == 500);
  CHECK(hp(player) == 100);
}

TEST_CASE_METHOD(Fight, "a push stops at whatever is in the way") {
  const Ref pushed = dummy({4, 2});
  dummy({6, 2});
  tell(pushed, Hit{.push = 3});
  run(20);
  CHECK(place(pushed) == Place{5, 2});
}

TEST_CASE_METHOD(Fight, "a cracked panel gives way behind a walker, and mends in 600 ticks") {
  lay({2, 2}, "cracked");
  tap(player, "up");
  run_until([&] { return panel({2, 2}).terrain == "broken"; }, 5);
  tap(player, "down");
  run(19);
  CHECK(place(player) == Place{2, 1});
  CHECK(run_until([&] { return panel({2, 2}).terrain == "plain"; }) == 599 - 20);
}

TEST_CASE_METHOD(Fight, "a panel that is stood on only cracks, and a floater minds neither cracks nor holes") {
  const Ref floater = dummy({5, 2}, {.floats = true});
  lay({5, 2}, "broken");
  lay({6, 2}, "broken");
  move(floater, {6, 2});
  CHECK(panel({5, 2}).terrain == "cracked");
  CHECK(panel({6, 2}).terrain == "broken");
}

TEST_CASE_METHOD(Fight, "ice carries a walker on") {
  move(player, {1, 2});
  lay({2, 2}, "ice");
  tap(player, "right");
  run(15);
  CHECK(place(player) == Place{3, 2});
}

TEST_CASE_METHOD(Fight, "poison drains through a barrier, and wears off") {
  tell(player, Protect{.barrier = 50});
  lay({2, 2}, "poison");
  run(1000);
  CHECK(hp(player) == 11);
  CHECK(panel({2, 2}).terrain == "plain");
}

TEST_CASE_METHOD(Fight, "lava scalds once, but not a fire fighter") {
  const Ref fire = dummy({5, 2}, {.element = "fire"});
  lay({5, 2}, "lava");
  lay({2, 2}, "lava");
  run(200);
  CHECK(hp(player) == 80);
  CHECK(panel({2, 2}).terrain == "plain");
  CHECK(hp(fire) == 500);
}

TEST_CASE_METHOD(Fight, "grass heals wood alone, doubles fire, and burns") {
  const Ref wood = dummy({5, 1}, {.element = "wood"});
  const Ref other = dummy({5, 2});
  for (const Ref fighter : {wood, other}) {
    tell(fighter, Heal{-100});
    lay(place(fighter), "grass");
  }
  run(300);
  CHECK(hp(wood) == 410);
  world.spawn("strike", {.has = {Place{5, 2}, Attack{.team = "left", .element = "fire"}}});
  run(5);
  CHECK(hp(other) == 380);
  CHECK(panel({5, 2}).terrain == "plain");
}

TEST_CASE_METHOD(Fight, "a stolen panel goes back after 900 ticks, once the thief has left") {
  tell(panel_name({4, 1}), Claim{"left"});
  const bool stays = GENERATE(false, true);
  if (stays) move(player, {4, 3});
  run(890);
  CHECK(panel({4, 1}).team == "left");
  run(20);
  CHECK(panel({4, 1}).team == (stays ? "left" : "right"));
  move(player, {3, 3});
  CHECK(panel({4, 1}).team == "right");
}

TEST_CASE_METHOD(Fight, "a team's last column cannot be stolen") {
  tell(panel_name({6, 1}), Claim{"left"});
  CHECK(panel({6, 1}).team == "right");
}

}  // namespace troupe::battle
