#include "runtime/puppet.hpp"

namespace troupe::testing {

/// The largest message that lies in a bin, and the smallest that does not.
struct FullCard {
  Vec a, b, c, d, e, f, g;
  Int last = 0;
  using record = Record<"full_card", &FullCard::a, &FullCard::b, &FullCard::c, &FullCard::d, &FullCard::e, &FullCard::f,
                        &FullCard::g, &FullCard::last>;
};

struct Parcel {
  Vec a, b, c, d, e, f, g;
  Int spare = 0;
  Int last = 0;
  using record = Record<"parcel", &Parcel::a, &Parcel::b, &Parcel::c, &Parcel::d, &Parcel::e, &Parcel::f, &Parcel::g,
                        &Parcel::spare, &Parcel::last>;
};

struct Flag {
  bool last = false;
  using record = Record<"flag", &Flag::last>;
};

struct Remark {
  std::string last;
  using record = Record<"remark", &Remark::last>;
};

struct Porter {
  bool retires = false;

  static void on(Self me, const auto& message, Ref from) { say(me, message.last, me.world().name(from)); }
  void tick(Self me) const {
    if (!retires) return;
    me.die();
    me.spawn(Porter{}, {.name = me.name()});
  }
};

TEST_CASE("mail of every size keeps its order, contents and sender, even when both ends have gone") {
  Catalog catalog = puppets();
  catalog.kind<Porter>("porter").handles<FullCard, Parcel, Flag, Remark>();
  World world = small_world(catalog);
  world.spawn(Porter{GENERATE(false, true)}, {.name = "porter"});
  world.spawn(at(1,
                 [](Self me) {
                   me.send("porter", Parcel{.last = 1});
                   me.send("porter", FullCard{.last = 2});
                   me.send("porter", Remark{"a remark too long to lie within its string"});
                   me.send("porter", Flag{true});
                   me.send("porter", FullCard{.last = 3});
                   me.die();
                 }),
              {.name = "guest"});
  CHECK(play(world, 2) == Lines{"2 porter 1 guest", "2 porter 2 guest",
                                "2 porter a remark too long to lie within its string guest", "2 porter true guest",
                                "2 porter 3 guest"});
}

TEST_CASE("an inbox holds input, notices, mail by sender and order of sending, then timers") {
  World world = small_world();
  const auto two_notes = [](Self me) {
    me.send("hub", Note{1});
    me.send(me.world().get("hub"), Note{2});
  };
  world.spawn(at(1, two_notes), {.name = "zed"});
  world.spawn(at(1,
                 [](Self me) {
                   me.after(1, Note{8});
                   me.every(1, Note{9});
                   me.send("nobody", Note{});
                   me.spawn(Puppet{}, {.name = "zed"});
                   me.watch("ghost");
                 }),
              {.name = "hub"});
  world.spawn(at(1, two_notes), {.name = "abe"});
  play(world, 1);
  world.input("hub", Command{"fire", true});
  CHECK(play(world, 1) == Lines{"2 hub fire down", "2 hub down ghost missing", "2 hub spawn_failed zed taken",
                                "2 hub undelivered nobody note", "2 hub note 1 from zed", "2 hub note 2 from zed",
                                "2 hub note 1 from abe", "2 hub note 2 from abe", "2 hub note 8 from hub",
                                "2 hub note 9 from hub"});
}

TEST_CASE("a name passes to a successor, and a ref does not") {
  World world = small_world();
  const auto abdicate = [](Self me) {
    me.die();
    me.spawn(Puppet{}, {.name = me.name()});
  };
  const Ref king = world.spawn(at(1, abdicate), {.name = GENERATE("king", "a king with a very long name", "")});
  const std::string name = world.snapshot().name(king);
  world.spawn(at(1,
                 [&](Self me) {
                   me.send(name, Note{1});
                   me.send(king, Note{2});
                 }),
              {.name = "envoy"});
  CHECK(play(world, 2) == Lines{"2 envoy undelivered " + name + " note", "2 " + name + " note 1 from envoy"});
  CHECK(world.totals().dead_letters == 1);
}

TEST_CASE("the ref that spawn returns can be sent to at once") {
  World world = small_world();
  world.spawn(at(1, [](Self me) { me.send(me.spawn(Puppet{}, {.name = "pup"}), Note{3}); }), {.name = "dam"});
  CHECK(play(world, 2) == Lines{"2 pup note 3 from dam"});
}

TEST_CASE("a broadcast reaches the tag as the commit leaves it, the sender included") {
  World world = small_world();
  world.spawn(at(1,
                 [](Self me) {
                   me.broadcast("choir", Note{1});
                   me.broadcast("nobody", Note{2});
                   me.spawn(Puppet{}, {.name = "new", .tags = {"choir", "choir"}});
                   me.kill("old");
                 }),
              {.name = "lead", .tags = {"choir"}});
  world.spawn(Puppet{}, {.name = "old", .tags = {"choir"}});
  world.spawn(Puppet{}, {.name = "deaf"});
  CHECK(play(world, 2) == Lines{"2 lead note 1 from lead", "2 new note 1 from lead"});
  CHECK(world.totals().messages == 2);
}

TEST_CASE("a message with no handler is counted and skipped") {
  struct Unheard {
    using record = Record<"unheard">;
  };
  World world = small_world();
  world.spawn(at(1, [](Self me) { me.send(me.ref(), Unheard{}); }));
  CHECK(play(world, 2).empty());
  CHECK(world.totals().skipped == 1);
}

TEST_CASE("after die, the function goes on, stop runs, and unread mail bounces") {
  World world = small_world();
  world.spawn(Puppet{.each_tick = [](Self me) { say(me, "ticks"); },
                     .on_note =
                         [](Self me, Int) {
                           me.die();
                           me.send("gun", Note{7});
                         },
                     .at_stop = [](Self me) { say(me, "stops"); }},
              {.name = "duck"});
  world.spawn(at(1,
                 [](Self me) {
                   me.send("duck", Note{1});
                   me.send("duck", Note{2});
                 }),
              {.name = "gun"});
  CHECK(play(world, 3) == Lines{"1 duck ticks", "2 duck note 1 from gun", "2 duck stops", "3 gun undelivered duck note",
                                "3 gun note 7 from duck"});
}

TEST_CASE("input, notices and timers never bounce") {
  World world = small_world();
  world.spawn(Puppet{.each_tick =
                         [](Self me) {
                           me.after(1, Note{});
                           me.watch("ghost");
                           if (me.age() == 2) throw Error("oops");
                         }},
              {.name = "a"});
  play(world, 1);
  world.input("a", Command{"fire", true});
  world.input("nobody", Command{"fire", true});
  play(world, 2);
  CHECK(world.totals().dead_letters == 0);
}

TEST_CASE("timers arrive on time, and a cancelled one never does") {
  World world = small_world();
  Timer repeating = 0;
  Timer doomed = 0;
  Puppet clock = at(1, [&](Self me) {
    repeating = me.every(2, Note{1});
    me.after(4, Note{2});
    doomed = me.after(4, Note{3});
  });
  clock.on_note = [&](Self me, Int n) {
    if (n != 2) return;
    me.cancel(repeating);
    me.cancel(doomed);
  };
  world.spawn(clock, {.name = "c"});
  CHECK(play(world, 9) == Lines{"3 c note 1 from c", "5 c note 1 from c", "5 c note 2 from c"});
}

TEST_CASE("a pause holds turns, mail and timers; it drops presses and keeps releases") {
  World world = small_world();
  Puppet bomb = at(1, [](Self me) { me.after(3, Note{9}); });
  bomb.on_note = [](Self me, Int n) {
    if (n == 9) say(me, "age", me.age());
  };
  world.spawn(bomb, {.name = "bomb", .tags = {"battle"}});
  world.spawn(Puppet{.sequence = [](Self me) -> Sequence {
                me.pause("battle");
                me.send("bomb", Note{1});
                co_await me.wait(4);
                me.send("bomb", Note{2});
                me.resume("battle");
              }},
              {.name = "menu"});
  play(world, 2);
  world.input("bomb", Command{"left", true});
  world.input("bomb", Command{"right", false});
  CHECK(play(world, 8) == Lines{"6 bomb right up", "6 bomb note 1 from menu", "6 bomb note 2 from menu",
                                "8 bomb note 9 from bomb", "8 bomb age 4"});
}

TEST_CASE("newborns of a paused tag are held, can be killed, and then their mail bounces") {
  World world = small_world();
  world.spawn(Puppet{.sequence = [](Self me) -> Sequence {
                me.pause("ice");
                me.send(me.spawn(at(2, [](Self pup) { say(pup, "moves"); }), {.name = "pup", .tags = {"ice"}}), Note{});
                co_await me.wait(2);
                me.kill("pup");
              }},
              {.name = "boss"});
  CHECK(play(world, 5) == Lines{"4 boss undelivered pup note"});
}

TEST_CASE("a paused object's mailbox is bounded") {
  World world = small_world(puppets(), {.mailbox = 2});
  world.spawn(Puppet{}, {.name = "full", .tags = {"ice"}});
  world.spawn(at(1,
                 [](Self me) {
                   me.pause("ice");
                   for (Int n = 0; n < 3; ++n) me.send("full", Note{n});
                 }),
              {.name = "a"});
  CHECK(play(world, 4) == Lines{"3 a undelivered full note"});
  CHECK(world.waiting_messages() == 2);
}

}  // namespace troupe::testing
