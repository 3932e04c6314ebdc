// Random programs must do in the runtime, at any thread count and packing, just what they do in the reference model.
#include <troupe/tools/inspection.hpp>

#include "runtime/property/reference_model.hpp"
#include "runtime/puppet.hpp"
#include "support/effort.hpp"
#include "tick/state.hpp"

namespace troupe::testing {
namespace {

constexpr Int population = 40;

SpawnOptions options_for(const Offspring& spec) {
  return {.name = spec.name, .tags = {spec.tag}, .replace = spec.replace, .linked = spec.linked};
}

struct Mutant {
  struct Api {
    Address address(const std::string& whom) const { return whom.empty() ? Address(contact) : Address(whom); }
    void send(const std::string& whom, Int number) const { me.send(address(whom), Note{number}); }
    void broadcast(const std::string& tag, Int number) const { me.broadcast(tag, Note{number}); }
    void spawn(const Offspring& spec) const { contact = me.spawn(Mutant{spec.gene}, options_for(spec)); }
    void kill(const std::string& whom) const { me.kill(address(whom)); }
    void watch(const std::string& whom) const { me.watch(address(whom)); }
    void pause(const std::string& tag, bool held) const { held ? me.pause(tag) : me.resume(tag); }
    void after(Tick ticks, Int number) const { me.after(ticks, Note{number}); }
    void die() const { me.die(); }
    void set_score(Int number) const { me.edit<Score>().n = number; }
    Int score_of(const std::string& whom) const {
      const auto* score = me.world().find<Score>(address(whom));
      return score == nullptr ? -1 : score->n;
    }
    std::string tagged(const std::string& tag) const {
      std::string names;
      for (const Ref object : me.world().tagged(tag)) names += me.world().name(object) + ';';
      return names;
    }
    void say(const std::string& text) const { me.print(fmt::format("{} {} {}", me.name(), me.age(), text)); }

    Self me;
    Ref& contact;
  };

  Int gene = 0;
  Ref contact;

  void on(Self me, const Note& note, Ref from) {
    Api api{me, contact = from};
    api.say(fmt::format("note {} from {}", note.n, me.world().name(from)));
    random_reply(api, gene, note.n);
  }
  void on(Self me, const Down& down) { Api{me, contact}.say("down " + down.name + ' ' + down.reason); }
  void on(Self me, const SpawnFailed& lost) { Api{me, contact}.say("spawn_failed " + lost.name + ' ' + lost.reason); }
  void on(Self me, const Undelivered& lost) { Api{me, contact}.say("undelivered " + lost.to); }
  void tick(Self me) {
    Api api{me, contact};
    random_tick(api, gene, me.world().tick());
  }
  void stop(Self me) { Api{me, contact}.say("stops"); }
};

/// Returns the sum of every tick's deep digest.
std::uint64_t compare_with_model(std::uint64_t seed, const WorldOptions& layout, Totals& seen) {
  Catalog catalog;
  catalog.kind<Mutant>("mutant")
      .has(Score{})
      .vars<&Mutant::gene, &Mutant::contact>()
      .handles<Note, Down, SpawnFailed, Undelivered>();
  World world(catalog, layout, {.population = population});
  if (layout.threads > 2) detail::state_of(world).scratch.grain = 1;
  ReferenceModel model(population);
  Random dice(seed);
  for (const char* name : random_names) {
    const Offspring founder{dice.between(0, forever), name, pick(dice, random_tags)};
    world.spawn(Mutant{founder.gene}, options_for(founder));
    model.add(founder);
  }
  std::uint64_t digests = 0;
  for (Tick tick = 1; tick <= 60 && !world.still(); ++tick) {
    CAPTURE(tick);
    world.step();
    REQUIRE(world.output().printed == model.step());
    digests += tools::deep_digest(world);
    const Totals totals = world.totals();
    REQUIRE(std::tuple(totals.objects, totals.messages, totals.handled, totals.dead_letters) ==
            std::tuple(model.objects(), model.messages, model.handled, model.dead_letters));
    REQUIRE(totals.messages == totals.handled + totals.skipped + world.waiting_messages() + totals.dead_letters);
  }
  seen.crashes += world.totals().crashes;
  seen.dead_letters += world.totals().dead_letters;
  return digests;
}

}  // namespace

TEST_CASE("random programs agree with the reference model") {
  const std::array<WorldOptions, 4> layouts{{{.threads = 1, .engine = Engine::threads},
                                             {.threads = 2, .objects_per_actor = 1},
                                             {.threads = 5, .objects_per_actor = 7},
                                             {.threads = 3, .objects_per_actor = 16, .engine = Engine::threads}}};
  Totals seen;
  for (std::uint64_t seed = 1; seed <= 60 / effort_divisor; ++seed) {
    CAPTURE(seed);
    std::set<std::uint64_t> hashes;
    for (const WorldOptions& layout : layouts) hashes.insert(compare_with_model(seed, layout, seen));
    REQUIRE(hashes.size() == 1);
  }
  // Programs that fizzled out at once would agree with anything.
  CHECK(seen.crashes > 2000 / effort_divisor);
  CHECK(seen.dead_letters > 8000 / effort_divisor);
}

}  // namespace troupe::testing
