#include <set>

#include "battle/content/cards.hpp"
#include "battle/fight.hpp"

namespace troupe::battle {
namespace {

/// A fight with these cards loaded.
struct Armed : Fight {
  explicit Armed(const Cards& cards) : Fight(cards) { load(cards); }
};

/// The damage that the cards' first chip does from the column's middle panel to each of nine dummies, row by row.
std::vector<Int> damage_map(const Cards& cards, Int column) {
  Armed fight(cards);
  std::vector<Ref> dummies;
  for (const Place at : every_place()) {
    if (at.column > 3)
      dummies.push_back(fight.world.spawn("enemy", {.has = {at, Health{500}, Fighter{.floats = true}}}));
  }
  if (column != 2) fight.move(fight.player, {column, 2});
  fight.run(5);
  fight.use_chip();
  std::vector<Int> damage;
  damage.reserve(dummies.size());
  for (const Ref dummy : dummies) damage.push_back(500 - fight.hp(dummy));
  return damage;
}

}  // namespace

TEST_CASE("each attacking chip hurts exactly its own panels") {
  struct Case {
    Cards cards;
    Int from_column;
    std::vector<Int> damage;
  };
  const std::vector<Case> cases{
      {{"cannon A"}, 2, {0, 0, 0, 40, 0, 0, 0, 0, 0}},
      {{"popper A"}, 2, {30, 30, 0, 30, 30, 0, 30, 30, 0}},
      {{"rattle A"}, 2, {0, 0, 0, 40, 0, 0, 0, 0, 0}},
      {{"gust A"}, 2, {0, 0, 0, 30, 0, 0, 0, 0, 0}},
      {{"arc A"}, 2, {0, 0, 0, 20, 0, 0, 0, 0, 0}},
      {{"hatpin A"}, 2, {0, 0, 0, 40, 40, 40, 0, 0, 0}},
      {{"rumble A"}, 2, {0, 0, 0, 60, 60, 60, 0, 0, 0}},
      {{"tide A"}, 2, {40, 40, 40, 40, 40, 40, 40, 40, 40}},
      {{"dagger A"}, 3, {0, 0, 0, 100, 0, 0, 0, 0, 0}},
      {{"sabre A"}, 3, {80, 0, 0, 80, 0, 0, 80, 0, 0}},
      {{"rapier A"}, 3, {0, 0, 0, 80, 80, 0, 0, 0, 0}},
      {{"mallet A"}, 3, {0, 0, 0, 160, 0, 0, 0, 0, 0}},
      {{"torch A"}, 3, {0, 0, 0, 60, 60, 60, 0, 0, 0}},
      {{"entrance A"}, 1, {70, 0, 0, 70, 0, 0, 70, 0, 0}},
      {{"bomb A"}, 2, {0, 0, 0, 0, 70, 0, 0, 0, 0}},
      {{"rocket A"}, 2, {0, 50, 0, 50, 50, 50, 0, 50, 0}},
      {{"snowball A"}, 3, {0, 0, 50, 0, 0, 50, 0, 0, 50}},
      {{"acorn A"}, 2, {30, 30, 30, 30, 30, 30, 30, 30, 30}},
      {{"hemlock A"}, 2, {0, 10, 0, 10, 10, 10, 0, 10, 0}},
      {{"sandbag A"}, 1, {0, 0, 0, 60, 0, 0, 0, 0, 0}},
      {{"trapdoor A"}, 2, {0, 0, 0, 20, 20, 0, 0, 0, 0}},
      {{"rattle A", "encore *"}, 2, {0, 0, 0, 120, 0, 0, 0, 0, 0}},
      {{"cannon A", "cannon B", "cannon C"}, 2, {0, 0, 0, 250, 0, 0, 0, 0, 0}},
      {{"dagger S", "sabre S", "rapier S"}, 3, {400, 400, 0, 400, 400, 0, 400, 400, 0}},
      {{"bomb A", "bomb B", "bomb B"}, 1, {220, 220, 0, 220, 220, 0, 220, 220, 0}},
  };
  std::set<std::string> tested{"tea", "bubble", "cymbal", "crate", "halo", "upstage", "encore"};
  for (const Case& one : cases) {
    CAPTURE(one.cards);
    CHECK(damage_map(one.cards, one.from_column) == one.damage);
    tested.insert(fuse(shipped_content(), one.cards).front().id);
  }
  CHECK(tested.size() == shipped_content().chips.size());
}

TEST_CASE("chips leave their terrain") {
  const auto [card, terrain] = GENERATE(table<std::string, std::string>({{"rocket A", "lava"},
                                                                         {"snowball A", "ice"},
                                                                         {"acorn A", "grass"},
                                                                         {"hemlock A", "poison"},
                                                                         {"trapdoor A", "broken"}}));
  Armed fight({card});
  fight.use_chip();
  CHECK(fight.panel({5, 2}).terrain == terrain);
}

TEST_CASE("the hatpin, the mallet and the sandbag break guards, and the cannon does not") {
  const std::string card = GENERATE("hatpin A", "mallet A", "sandbag A", "cannon A");
  Armed fight({card});
  const Ref guard = fight.dummy({3, 2}, {.guarding = true});
  fight.use_chip();
  CHECK((fight.hp(guard) == 500) == (card == "cannon A"));
  CHECK((fight.panel({3, 2}).terrain == "cracked") == (card == "mallet A"));
}

TEST_CASE("the gust pushes to the back, and the arc lamp stuns") {
  Armed fight({"gust A", "arc A"});
  const Ref target = fight.dummy({4, 2});
  fight.use_chip();
  CHECK(fight.place(target) == Place{6, 2});
  fight.use_chip();
  CHECK(fight.get<Status>(target).stun > 0);
}

TEST_CASE("a hole stops a wave, and the tide puts out lava") {
  Armed fight({"tide A"});
  const Ref sheltered = fight.dummy({6, 2});
  fight.lay({5, 2}, "broken");
  fight.lay({5, 1}, "lava");
  fight.use_chip();
  CHECK(fight.hp(sheltered) == 500);
  CHECK(fight.panel({5, 1}).terrain == "plain");
}

TEST_CASE("the grand entrance teleports its user there and back") {
  Armed fight({"entrance A"});
  fight.dummy({6, 1});
  fight.use_chip(10);
  CHECK(fight.place(fight.player) == Place{5, 1});
  fight.run(30);
  CHECK(fight.place(fight.player) == Place{2, 2});
}

TEST_CASE("tea heals, but not beyond full health") {
  Armed fight({"tea A", "tea A"});
  fight.tell(fight.player, Heal{-70});
  fight.use_chip();
  CHECK(fight.hp(fight.player) == 80);
  fight.use_chip();
  CHECK(fight.hp(fight.player) == 100);
}

TEST_CASE("a bubble takes hits up to and including the one that bursts it") {
  Armed fight({"bubble A"});
  fight.use_chip();
  for (const Int damage : {20, 90, 5}) fight.tell(fight.player, Hit{damage});
  CHECK(fight.hp(fight.player) == 95);
}

TEST_CASE("the cymbal answers a hit in time, and not a late one") {
  const bool in_time = GENERATE(true, false);
  Armed fight({"cymbal A"});
  const Ref target = fight.dummy({5, 2});
  fight.use_chip(in_time ? 30 : 70);
  fight.tell(fight.player, Hit{});
  fight.run(30);
  CHECK(fight.hp(fight.player) == (in_time ? 100 : 90));
  CHECK(fight.hp(target) == (in_time ? 420 : 500));
}

TEST_CASE("a crate stops shots and steps") {
  Armed fight({"crate A"});
  fight.use_chip();
  fight.world.spawn("shot", {.has = {Place{6, 2}, Attack{}}});
  fight.tap(fight.player, "right");
  fight.run(60);
  CHECK(fight.hp(fight.panel({3, 2}).occupant) == 70);
  CHECK(fight.hp(fight.player) == 100);
  CHECK(fight.place(fight.player) == Place{2, 2});
}

TEST_CASE("the halo's holy panel halves hits") {
  Armed fight({"halo A"});
  fight.use_chip();
  fight.tell(fight.player, Hit{25});
  CHECK(fight.hp(fight.player) == 87);
}

TEST_CASE("upstage steals the empty panels of the front column") {
  Armed fight({"upstage A"});
  fight.dummy({4, 1});
  fight.use_chip();
  CHECK(fight.panel({4, 1}).team == "right");
  CHECK(fight.panel({4, 2}).team == "left");
  CHECK(fight.panel({4, 3}).team == "left");
  CHECK(fight.panel({5, 2}).team == "right");
}

TEST_CASE("picks share a name or a code, and are five at most") {
  const Cards hand{"cannon A", "cannon B", "bomb A", "tea *", "sabre A", "gust A", "arc A"};
  CHECK(can_pick(hand, {0, 1}));
  CHECK(can_pick(hand, {0, 2, 3, 4, 5}));
  CHECK(can_pick(hand, {1, 3}));
  CHECK(!can_pick(hand, {1, 2}));
  CHECK(!can_pick(hand, {0, 1, 3}));
  CHECK(!can_pick(hand, {0, 2, 3, 4, 5, 6}));
  CHECK(!can_pick(hand, {0, 0}));
  CHECK(!can_pick(hand, {7}));
}

TEST_CASE("a combination needs its parts in order") {
  CHECK(fuse(shipped_content(), {"cannon B", "cannon A", "cannon C"}).size() == 3);
  CHECK(fuse(shipped_content(), {"cannon A", "cannon *", "cannon C", "cannon A"}) ==
        std::vector<LoadedChip>{{"salvo"}, {"cannon"}});
}

TEST_CASE("the whole folder is dealt before any card comes again") {
  Cards folder = shipped_content().starter_folder;
  Fight fight(folder);
  Cards dealt = fight.get<Deck>(fight.player).hand;
  REQUIRE(dealt.size() == hand_size);
  while (dealt.size() < folder_size) {
    fight.tell(fight.player, Load{{0}});
    dealt.push_back(fight.get<Deck>(fight.player).hand.back());
  }
  CHECK_THAT(dealt, Catch::UnorderedEquals(folder));
  fight.tell(fight.player, Load{{0}});
  CHECK(fight.get<Deck>(fight.player).hand.size() == hand_size);
}

}  // namespace troupe::battle
