// Each pair of worlds here has one hash, and differs only in something that would show in a later tick.
#include <troupe/tools/inspection.hpp>

#include "runtime/puppet.hpp"

namespace troupe::testing {
namespace {

using Act = std::function<void(Self, Int)>;

/// The hash and the deep digest, two ticks after the act.
std::pair<std::uint64_t, std::uint64_t> digests_after(const Act& act, Int variant, const WorldOptions& layout) {
  World world(puppets(), layout);
  const auto wait_long = [](Self me) -> Sequence { co_await me.wait(50); };
  world.spawn(Puppet{.each_tick = at(1, [&](Self me) { act(me, variant); }).each_tick, .sequence = wait_long});
  world.spawn(Puppet{}, {.name = "p1", .tags = {"t1"}});
  world.spawn(Puppet{}, {.name = "p2", .tags = {"t2"}});
  world.step();
  world.step();
  REQUIRE(world.totals().crashes == 0);
  return {world.hash(), tools::deep_digest(world)};
}

std::string numbered(const char* stem, Int number) { return stem + std::to_string(number); }
Sequence rest(Self me, Tick ticks) { co_await me.wait(ticks); }

template <class Message>
Sequence listen(Self me) {
  co_await me.receive<Message>();
}

Sequence send_late(Self me, Int number) {
  co_await me.wait(1);
  me.send("p1", Note{number});
}

}  // namespace

TEST_CASE("the deep digest sees what the hash leaves out, and nothing of the layout") {
  const std::map<std::string, Act> acts{
      {"a timer's time", [](Self me, Int n) { me.after(10 + n, Note{}); }},
      {"a timer's message", [](Self me, Int n) { me.every(10, Note{n}); }},
      {"a wait", [](Self me, Int n) { me.switch_to(rest(me, 10 + n)); }},
      {"a receive", [](Self me, Int n) { me.switch_to(n == 1 ? listen<Note>(me) : listen<Down>(me)); }},
      {"mail on its way", [](Self me, Int n) { me.switch_to(send_late(me, n)); }},
      {"mail that is held", [](Self me, Int n) { me.pause("t1"), me.send("p1", Note{n}); }},
      {"a random stream", [](Self me, Int n) { me.random() = Random(n); }},
      {"a tag", [](Self me, Int n) { me.spawn(Puppet{}, {.tags = {numbered("t", n)}}); }},
      {"a watch", [](Self me, Int n) { me.watch(numbered("p", n)); }},
      {"a link", [](Self me, Int n) { me.spawn(Puppet{}, {.linked = n == 1}); }},
      {"a paused object", [](Self me, Int n) { me.pause(numbered("t", n)); }},
      {"a paused tag that nobody has", [](Self me, Int n) { me.pause(numbered("none", n)); }}};
  for (const auto& [what, act] : acts) {
    INFO(what);
    const auto one = digests_after(act, 1, {.threads = 1, .objects_per_actor = 100});
    const auto other = digests_after(act, 2, {.threads = 1, .objects_per_actor = 100});
    CHECK(one.first == other.first);
    CHECK(one.second != other.second);
    CHECK(one == digests_after(act, 1, {.threads = 3, .objects_per_actor = 1}));
  }
}

}  // namespace troupe::testing
