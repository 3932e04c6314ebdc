#include "runtime/puppet.hpp"

namespace troupe::testing {

struct Satchel {
  std::string label = "old";
  std::vector<Int> coins;
  Number weight = 0;
  using record = Record<"satchel", &Satchel::label, &Satchel::coins, &Satchel::weight>;
};

struct Signpost {
  Int miles = 0;
  Vec way;
  using record = Record<"signpost", &Signpost::miles, &Signpost::way>;
};

template <class T>
concept Sendable = requires(Self me, T message) {
  me.send("a", message);
};

TEST_CASE("only a declared record can be sent") {
  struct Undeclared {
    Int n = 0;
  };
  STATIC_REQUIRE(Sendable<Note>);
  STATIC_REQUIRE_FALSE(Sendable<Undeclared>);
  STATIC_REQUIRE_FALSE(Sendable<Int>);

  struct Deaf {
    static void on(Self /*me*/, const AnyRecord& /*message*/) {}
  };
  Catalog catalog = puppets();
  catalog.kind<Deaf>("deaf").handles("nite");
  CHECK_THROWS_WITH(World(catalog), Catch::Contains("unknown message type 'nite'; did you mean 'note'?"));
}

TEST_CASE("a record takes its fields from its struct, and checks what is put in them") {
  AnyRecord satchel = Satchel{};
  CHECK(satchel.get("label") == Value("old"));
  CHECK(satchel.set("weight", 2).get("weight") == Value(2.0));
  CHECK(AnyRecord(Note{}).set("n", 5.0).as<Note>()->n == 5);
  CHECK_THROWS_WITH(AnyRecord(Note{}).set("n", 5.5), "'n' must be an integer, not a number");
  CHECK_THROWS_WITH(satchel.set("weight", std::nan("")), "'weight' cannot be NaN");
  CHECK_THROWS_WITH(satchel.get("lable"), "unknown satchel field 'lable'; did you mean 'label'?");
}

TEST_CASE("NaN is refused in messages, components, timers and spawns") {
  const Number nan = std::nan("");
  const std::vector<std::function<void(Self)>> acts{
      [&](Self me) { me.send("a", Satchel{.weight = nan}); }, [&](Self me) { me.set(Satchel{.weight = nan}); },
      [&](Self me) { me.edit<Satchel>().weight = nan; }, [&](Self me) { me.after(1, Satchel{.weight = nan}); },
      [&](Self me) { me.spawn(Puppet{}, {.has = {Satchel{.weight = nan}}}); }};
  for (const auto& act : acts) {
    World world = small_world();
    world.spawn(Puppet{act}, {.name = "a", .has = {Satchel{}}});
    CHECK(play(world, 1) == Lines{"1 a restarted: 'weight' cannot be NaN"});
  }
}

TEST_CASE("NaN is refused in either half of a vec") {
  for (const Vec way : {Vec{std::nan(""), 0}, Vec{0, std::nan("")}}) {
    World world = small_world();
    world.spawn(Puppet{[way](Self me) { me.send("a", Signpost{.way = way}); }}, {.name = "a"});
    CHECK(play(world, 1) == Lines{"1 a restarted: 'way' cannot be NaN"});
  }
}

TEST_CASE("an object sees its own writes at once, and everyone's a tick later") {
  World world = small_world();
  const Puppet counter{[](Self me) {
    me.edit<Satchel>().coins.push_back(me.age());
    say(me, me.read<Satchel>().coins.size(), me.world().read<Satchel>("a").coins.size());
  }};
  world.spawn(counter, {.name = "a", .has = {Satchel{}}});
  world.spawn(counter, {.name = "b", .has = {Satchel{}}});
  CHECK(play(world, 2) == Lines{"1 a 1 0", "1 b 1 0", "2 a 2 1", "2 b 2 1"});
}

TEST_CASE("queries and joins come in object order, whenever the components were added") {
  World world = small_world();
  const Ref late = world.spawn(Puppet{[](Self me) {
                                 me.remove<Position>();
                                 if (me.age() >= 2) me.set(Position{3, 4});
                               }},
                               {.tags = {"x"}});
  const Ref early = world.spawn(Puppet{}, {.tags = {"x"}, .has = {Position{0, 0}, Score{2}}});
  const Ref leaver = world.spawn(at(2, [](Self me) { me.remove<Position>(); }), {.has = {Position{}}});
  const Snapshot snapshot = world.snapshot();
  play(world, 1);
  CHECK(snapshot.with<Position>() == std::vector{early, leaver});
  play(world, 3);
  CHECK(snapshot.with<Score, Position>() == std::vector{late, early});
  CHECK(snapshot.tagged("x") == std::vector{late, early});
  CHECK(snapshot.near({0, 0}, 5) == std::vector{late, early});
  CHECK(snapshot.near({0, 0}, 4.9) == std::vector{early});
  Number sum = 0;
  snapshot.each<Score, Position>([&](Ref, const Score& score, const Position& at) { sum += Number(score.n) + at.x; });
  CHECK(sum == 5);
}

TEST_CASE("a query is right whichever tick first makes it, while others gain and lose the component") {
  const Tick first_asked = GENERATE(1, 2, 3, 4);
  World world(puppets(), {.threads = 2, .objects_per_actor = 8});
  std::vector<Ref> crowd;
  const auto has_it_after = [](Tick tick, std::size_t index) { return tick > 0 && (tick + index) % 3 != 0; };
  const auto having = [&](Tick tick) {
    std::vector<Ref> found;
    for (std::size_t index = 0; index < crowd.size(); ++index) {
      if (has_it_after(tick, index)) found.push_back(crowd[index]);
    }
    return found;
  };
  for (std::size_t index = 0; index < 100; ++index) {
    crowd.push_back(world.spawn(Puppet{[&, index](Self me) {
      has_it_after(me.age(), index) ? me.set(Signpost{}) : me.remove<Signpost>();
      if (me.age() >= first_asked && me.world().with<Signpost>() != having(me.age() - 1)) say(me, "is misled");
    }}));
  }
  CHECK(play(world, 6).empty());
  CHECK(world.snapshot().with<Signpost>() == having(6));
}

TEST_CASE("a system sees this tick's writes and newborns, skips the paused, and sends mail") {
  Catalog catalog = puppets();
  catalog.system("double", [](Tables& tables) {
    tables.update<Score>([](Ref, Score& score) { score.n *= 2; });
    tables.send("a", Note{tables.read<Score>("a").n});
  });
  World world = small_world(catalog);
  world.spawn(at(1,
                 [](Self me) {
                   me.edit<Score>().n = 3;
                   me.spawn(Puppet{}, {.name = "new", .has = {Score{5}}});
                   me.spawn(Puppet{}, {.name = "held", .tags = {"ice"}, .has = {Score{5}}});
                   me.pause("ice");
                   me.send("a", Note{1});
                 }),
              {.name = "a"});
  play(world, 1);
  CHECK(world.snapshot().read<Score>("new").n == 10);
  CHECK(world.snapshot().read<Score>("held").n == 5);
  CHECK(play(world, 1) == Lines{"2 a note 1 from a", "2 a note 6 from "});
}

TEST_CASE("a parallel walk visits whom `update` does, and reads all others as the last tick left them") {
  Catalog catalog = puppets();
  catalog.system("add", [](Tables& tables) {
    tables.update_in_parallel<Score, const Note>(
        [&](Ref, Score& score, const Note& note) { score.n += note.n + tables.read<Score>("first").n; });
    tables.edit<Score>(tables.get("first")).n = tables.read<Score>("first").n * 10;
  });
  World world(catalog, {.threads = 3});
  world.spawn(at(1, [](Self me) { me.pause("ice"); }), {.name = "first", .has = {Score{1}, Note{1}}});
  std::vector<Ref> crowd;
  for (Int n = 0; n < 900; ++n) {
    crowd.push_back(world.spawn(Puppet{}, {.tags = {n % 3 == 1 ? "ice" : "free"},
                                           .has = {n % 3 == 2 ? AnyRecord(Score{}) : AnyRecord(Note{n})}}));
  }
  play(world, 2);
  const auto is_right = [&, n = Int{-1}](Ref object) mutable {
    ++n;
    return world.snapshot().read<Score>(object).n == (n % 3 == 0 ? 2 * n + 1 + 30 : 0);
  };
  CHECK(std::count_if(crowd.begin(), crowd.end(), is_right) == 900);
}

TEST_CASE("a parallel walk's query lists those who have just dropped a component, whoever has asked before") {
  const bool asked_before = GENERATE(false, true);
  Catalog catalog = puppets();
  catalog.system("count", [](Tables& tables) {
    if (tables.tick() < 2) return;
    tables.update_in_parallel<Note>([&](Ref, Note& note) { note.n = std::ssize(tables.with<Signpost>()); });
  });
  World world = small_world(catalog);
  const Ref counter = world.spawn(Puppet{}, {.has = {Note{}}});
  for (Tick index = 0; index < 10; ++index) {
    world.spawn(at(index % 2 * 2, [](Self me) { me.remove<Signpost>(); }), {.has = {Signpost{}}});
  }
  if (asked_before) CHECK(world.snapshot().with<Signpost>().size() == 10);
  play(world, 2);
  CHECK(world.snapshot().read<Note>(counter).n == 10);
  play(world, 1);
  CHECK(world.snapshot().read<Note>(counter).n == 5);
}

TEST_CASE("a parallel walk reports the first object's failure, and refuses any other change") {
  const auto outcome = [](const std::function<void(Tables&, Ref, Position&)>& visit) {
    Catalog catalog = puppets();
    catalog.system("walk", [&](Tables& tables) {
      tables.update_in_parallel<Position>([&](Ref object, Position& at) { visit(tables, object, at); });
    });
    World world(catalog, {.threads = 3, .engine = Engine::threads});
    for (int x = 0; x < 600; ++x) world.spawn(Puppet{}, {.has = {Position{Number(x), 0}}});
    return play(world, 2).at(0);
  };
  CHECK(outcome([](Tables&, Ref, Position& at) {
          if (at.x >= 70) throw Error(fmt::format("at {:.0f}", at.x));
        }) == "1 walk halted: at 70");
  CHECK(outcome([](Tables&, Ref, Position& at) { at.y /= at.y; }) == "1 walk halted: 'y' cannot be NaN");
  const auto refusal = Catch::Contains("only the components that it is handed");
  CHECK_THAT(outcome([](Tables& tables, Ref object, Position&) { tables.edit<Score>(object); }), refusal);
  CHECK_THAT(outcome([](Tables& tables, Ref object, Position&) { tables.send(object, Note{}); }), refusal);
}

TEST_CASE("a system that throws halts the run") {
  Catalog catalog = puppets();
  catalog.system("broken", [](Tables&) { throw Error("bad sum"); });
  World world = small_world(catalog);
  CHECK(play(world, 5) == Lines{"1 broken halted: bad sum"});
}

TEST_CASE("attached objects and their draws follow with no tick of lag, along a whole chain") {
  World world = small_world();
  const Puppet drawer{[](Self me) { me.draw(draw::Circle{.at = {0, 1}}); }};
  Ref sword;
  world.spawn(Puppet{[&](Self me) {
    me.set(AttachedTo{sword, {1, 0}});
    drawer.tick(me);
  }});
  const Ref hero = world.spawn(Puppet{[](Self me) { me.edit<Position>().x += 100; }}, {.has = {Position{}}});
  sword = world.spawn(Puppet{}, {.has = {AttachedTo{hero, {10, 0}}}});
  play(world, 2);
  const Figure& figure = world.output().render.figures.at(0);
  CHECK(figure.at.x == 211);
  CHECK(figure.at.y == 1);
  CHECK(figure.motion.x == 100);
}

TEST_CASE("a ring of attachments stands still and is reported once, and what hangs from it follows") {
  World world = small_world();
  Ref tail;
  const Ref head = world.spawn(at(2,
                                  [&](Self me) {
                                    me.set(AttachedTo{tail, {5, 0}});
                                  }),
                               {.name = "head", .has = {Position{1, 0}}});
  tail = world.spawn(Puppet{}, {.name = "tail", .has = {AttachedTo{head, {5, 0}}}});
  const Ref tassel = world.spawn(Puppet{}, {.has = {AttachedTo{tail, {0, 2}}}});
  Lines warnings;
  for (int tick = 0; tick < 5; ++tick) {
    world.step();
    warnings.insert(warnings.end(), world.output().warnings.begin(), world.output().warnings.end());
  }
  CHECK(warnings == Lines{"attached in a ring, so none of them follows: 'head' to 'tail' to 'head'"});
  CHECK(world.snapshot().read<Position>(head).vec() == Vec{1, 0});
  CHECK(world.snapshot().read<Position>(tassel).vec() == Vec{6, 2});
}

TEST_CASE("a system hears of each change on its watchlist once, but not of its own writes") {
  Catalog catalog = puppets();
  catalog.components<Satchel>();
  detail::declarations_of(catalog).watchlist = {{&type_of<Satchel>()}, {&type_of<Position>()}};
  Lines heard;
  catalog.system("watcher", [&](Tables& tables) {
    for (const Ref object : tables.changes()) heard.push_back(std::to_string(tables.tick()) + tables.name(object));
    tables.edit<Satchel>(tables.get("a")).weight += 1;
    tables.forget_changes();
  });
  catalog.system("later", [](Tables& tables) {
    if (tables.tick() == 6) tables.update<Position>([](Ref, Position& at) { at.y += 1; });
  });
  World world = small_world(catalog);
  const Puppet restless{[](Self me) { me.set(Position{me.world().tick() < 3 ? 0.0 : 1.0, me.read<Position>().y}); }};
  world.spawn(restless, {.name = "a", .has = {Satchel{}, Position{}}});
  world.spawn(restless, {.name = "unwatched", .has = {Position{}}});
  world.spawn(at(4, [](Self me) { me.remove<Satchel>(); }), {.name = "b", .has = {Satchel{}}});
  world.spawn(at(5, [](Self me) { me.die(); }), {.name = "c", .has = {Satchel{}}});
  world.spawn(at(2, [](Self me) { me.spawn(Puppet{}, {.name = "d", .has = {Satchel{}}}); }));
  play(world, 6);
  const auto sixth = world.checkpoint();
  play(world, 2);
  world.restore(sixth);
  play(world, 2);
  CHECK(heard == Lines{"1a", "1b", "1c", "2d", "3a", "4b", "5c", "7a", "7a"});
}

TEST_CASE("draws go by layer and then object order, last one tick, and stay through a pause") {
  World world = small_world();
  const auto mark = [](const char* text, Int layer) {
    return Puppet{[=](Self me) { me.draw(draw::Text{.text = text, .layer = layer}); }};
  };
  world.spawn(mark("c", 1));
  world.spawn(mark("a", 0), {.tags = {"ice"}});
  world.spawn(mark("b", 0));
  world.spawn(at(1, [](Self me) { me.draw(draw::Text{.text = "once", .layer = 5}); }));
  world.spawn(at(2, [](Self me) { me.pause("ice"); }));
  world.spawn(at(4, [](Self me) { me.resume("ice"); }));
  for (Tick tick = 1; tick <= 6; ++tick) {
    world.step();
    std::string shown;
    for (const Figure& figure : world.output().render.figures) shown += figure.text;
    CHECK(shown == (tick == 1 ? "abconce" : "abc"));
  }
}

TEST_CASE("the hash sees every change of state, and no field that is at its default") {
  const auto hash = [](const detail::Settings& fields, Int a) {
    Catalog catalog = puppets();
    detail::declarations_of(catalog).add("thing", fields, detail::Role::component, {});
    World world(catalog);
    world.spawn(Puppet{}, {.has = {world.snapshot().make("thing").set("a", a)}});
    return world.hash();
  };
  CHECK(hash({{"a", 0}}, 1) == hash({{"added", "later"}, {"a", 0}}, 1));
  CHECK(hash({{"a", 0}}, 1) != hash({{"a", 0}}, 2));
}

}  // namespace troupe::testing
