#include <troupe/tools/inspection.hpp>

#include "runtime/puppet.hpp"

namespace troupe::testing {
namespace {

struct Price {
  Int coins = 0;
  using record = Record<"price", &Price::coins>;
};

struct Shop {
  static void on(Self me, const Note& wanted) {
    if (wanted.n < 0) throw Error("boom");
    if (wanted.n > 0) me.reply(Price{wanted.n * 2});
  }
};

World world_with_shop() {
  Catalog catalog = puppets(OnCrash::stop);
  catalog.kind<Shop>("shop").tags("shops").handles<Note>().on_crash(OnCrash::stop);
  World world = small_world(catalog);
  world.spawn("shop", {.name = "shop"});
  return world;
}

Task<Int> count_to(Self me, Int ticks) {
  co_await me.wait(ticks);
  co_return ticks;
}

Sequence chatter(Self me) {
  for (;; co_await me.wait(2)) say(me, "chatter");
}

}  // namespace

TEST_CASE("a C++ question is answered, times out, or finds its receiver gone") {
  World world = world_with_shop();
  const auto buy = [](Self me) -> Sequence {
    for (const Int wanted : {2, 0, -1, 2}) {
      const auto price = co_await me.ask<Price>("shop", Note{wanted}, 5);
      price ? say(me, price->coins, me.world().name(price.from)) : say(me, price.failure);
    }
  };
  world.spawn(Puppet{.sequence = buy}, {.name = "buyer"});
  CHECK(play(world, 20) ==
        Lines{"3 buyer 4 shop", "8 buyer timeout", "9 shop stopped: boom", "10 buyer gone", "11 buyer gone"});
}

TEST_CASE("an answer of another type is a crash, unless any will do") {
  World world = world_with_shop();
  const auto buy = [](Self me) -> Sequence {
    const auto any = co_await me.ask<AnyRecord>("shop", Note{1});
    say(me, any.message.type().name());
    co_await me.ask<Score>("shop", Note{1});
  };
  world.spawn(Puppet{.sequence = buy}, {.name = "buyer"});
  CHECK(play(world, 9) == Lines{"3 buyer price", "5 buyer stopped: 'shop' answered with 'price', not 'score'"});
}

TEST_CASE("receive_any takes each of one tick's messages, by type, sender and test") {
  World world = small_world();
  const auto listen = [](Self me) -> Sequence {
    const auto first = co_await me.receive_any<Price, Score>();
    say(me, std::get<Score>(first->message).n);
    const auto dear = co_await me.receive_any<Price>({.from = "b"}, [](const Price& price) { return price.coins > 2; });
    say(me, dear->message.coins);
    const auto none = co_await me.receive_any<Price>({.timeout = 3});
    say(me, none.has_value());
  };
  world.spawn(Puppet{.sequence = listen}, {.name = "ear"});
  world.spawn(at(1, [](Self me) { me.send("ear", Score{1}), me.send("ear", Price{9}); }), {.name = "a"});
  world.spawn(at(1, [](Self me) { me.send("ear", Price{2}), me.send("ear", Price{3}); }), {.name = "b"});
  CHECK(play(world, 9) == Lines{"2 ear 1", "2 ear 3", "5 ear false"});
}

TEST_CASE("C++ forks run side by side, and give their results to whoever joins them") {
  World world = small_world();
  const auto boss = [](Self me) -> Sequence {
    const Self::Fork<> talk = me.fork(chatter(me));
    const Self::Fork<Int> count = me.fork(count_to(me, 3));
    const std::optional<Int> counted = co_await me.join(count);
    me.cancel(talk);
    const bool finished = co_await me.join(talk);
    say(me, counted.value(), finished);
  };
  world.spawn(Puppet{.sequence = boss}, {.name = "boss"});
  CHECK(play(world, 9) == Lines{"1 boss chatter", "3 boss chatter", "4 boss 3 false"});
}

TEST_CASE("the inspector shows who waits for whom, from both ends") {
  World world = world_with_shop();
  const Ref buyer = world.spawn(
      Puppet{.sequence = [](Self me) -> Sequence { co_await me.ask<Price>("shop", Note{0}); }}, {.name = "buyer"});
  play(world, 3);
  tools::Inspection inspection(world);
  const tools::Waiting waiting = inspection.answer({.picked = buyer}).selected.value().sequences.at(0);
  CHECK(waiting.until == "waits for 'shop' to answer 'note'");
  const tools::Details shop = inspection.answer({.selected = waiting.asked.value().birth}).selected.value();
  CHECK(shop.askers.first.at(0).name == "buyer");
}

TEST_CASE("a tag is killed at once, and a Down still unpacks into three") {
  World world = world_with_shop();
  world.spawn("shop");
  world.spawn(at(1, [](Self me) { me.watch(me.world().get("shop")), me.kill_tagged("shops"); }));
  play(world, 1);
  CHECK(world.totals().objects == 1);
  const auto [name, ref, reason] = *world.mail().at(0).message.as<Down>();
  CHECK(name + ' ' + reason == "shop killed");
}

TEST_CASE("a wait with no co_await is reported once, with its line") {
  World world = small_world();
  const auto forgetful = [](Self me) -> Sequence {
    for (;; co_await me.wait(1)) static_cast<void>(me.wait(30));
  };
  const int line = __LINE__ - 2;
  world.spawn(Puppet{.sequence = forgetful});
  world.step();
  REQUIRE(world.output().warnings.size() == 1);
  CHECK_THAT(world.output().warnings[0], Catch::Contains(fmt::format("_test.cpp:{}: this wait does nothing", line)));
  world.step();
  CHECK(world.output().warnings.empty());
}

}  // namespace troupe::testing
