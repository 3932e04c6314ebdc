// The skirmish uses the whole model (inbox, snapshot, send, die and spawn) and has one right answer.
// docs/performance.md gives its rules.
#include <charconv>

#include "stress/heat_map.hpp"

namespace troupe::stress {
namespace {

constexpr Int modulus = 2'147'483'647;
constexpr Int full_health = 100;

struct Health {
  Int hp = full_health;
  using record = Record<"health", &Health::hp>;
};

struct Shot {
  Int damage = 1;
  using record = Record<"shot", &Shot::damage>;
};

constexpr Int rolled(Int dice) { return dice * 48271 % modulus; }

/// "f123". Spelling it out is quicker than reading a table of a crowd's names at random.
class Name {
 public:
  explicit Name(std::uint32_t index) : end_(std::to_chars(&letters_[1], letters_.end(), index).ptr) {}
  Name(const Name&) = delete;
  Name& operator=(const Name&) = delete;

  std::string_view text() const { return {letters_.data(), end_}; }

 private:
  std::array<char, 12> letters_{'f'};
  const char* end_;
};

struct Fighter {
  Int crowd = 1;
  Int dice = 1;

  static void on(Self me, const Shot& shot) { me.edit<Health>().hp -= shot.damage; }

  void tick(Self me) {
    if (me.read<Health>().hp <= 0) {
      me.die();
      me.spawn(*this, {.name = me.name()});
      return;
    }
    dice = rolled(dice);
    const Name name(static_cast<std::uint32_t>(dice) % static_cast<std::uint32_t>(crowd));
    const Address target = name.text();
    me.send(target, Shot{.damage = 1 + me.world().read<Health>(target).hp % 3});
  }
};

struct Outcome {
  Int checksum() const {
    Int sum = 0;
    for (std::size_t index = 0; index < hps.size(); ++index) sum = (sum + Int(index + 1) * hps[index]) % modulus;
    return sum;
  }

  std::vector<Int> hps;
  Int deaths = 0;
};

/// The same rules on plain arrays, to check the actors' answer against.
Outcome outcome_without_actors(std::vector<Int> dice, Tick ticks) {
  Outcome outcome{std::vector<Int>(dice.size(), full_health)};
  std::vector<Int> damage(dice.size());
  for (Tick tick = 0; tick < ticks; ++tick) {
    const std::vector<Int> seen = outcome.hps;
    const std::vector<Int> incoming = std::exchange(damage, std::vector<Int>(dice.size()));
    for (std::size_t index = 0; index < dice.size(); ++index) {
      if ((outcome.hps[index] -= incoming[index]) <= 0) {
        outcome.hps[index] = full_health;
        ++outcome.deaths;
        continue;
      }
      const std::size_t target = static_cast<std::size_t>(dice[index] = rolled(dice[index])) % dice.size();
      damage[target] += 1 + seen[target] % 3;
    }
  }
  return outcome;
}

class Skirmish final : public Workload {
 public:
  using Workload::Workload;

  void set_up(Setup& setup) override {
    setup.catalog.components<Health>();
    HeatMap<Health, &Health::hp>::add_to(setup.catalog, full_health + 1);
    if (crowd.scripted) {
      setup.scripts.push_back(setup.data_folder / "assets/stress/fighter.lua");
    } else {
      setup.catalog.kind<Fighter>("fighter").has(Health{}).vars<&Fighter::crowd, &Fighter::dice>().handles<Shot>();
    }
  }

  void populate(World& world) override {
    for (std::uint32_t index = 0; index < crowd.objects; ++index) {
      world.spawn("fighter", {.name = std::string(Name(index).text()),
                              .vars = {{"crowd", crowd.objects}, {"dice", first_dice(index)}}});
    }
    spawn_heat_map(world, crowd);
  }

  std::vector<Finding> findings(const World& world) const override {
    Outcome actual{.deaths = world.totals().deaths};
    std::vector<Int> dice;
    for (std::uint32_t index = 0; index < crowd.objects; ++index) {
      actual.hps.push_back(world.snapshot().read<Health>(Name(index).text()).hp);
      dice.push_back(first_dice(index));
    }
    const Outcome expected = outcome_without_actors(std::move(dice), world.totals().ticks);
    return {Finding::exactly("checksum", actual.checksum(), expected.checksum()),
            Finding::exactly("deaths", actual.deaths, expected.deaths)};
  }

 private:
  Int first_dice(std::size_t index) const {
    return Int((crowd.seed % (modulus - 1) + index * 7919) % (modulus - 1) + 1);
  }
};

}  // namespace

std::unique_ptr<Workload> make_skirmish(const Crowd& crowd) { return std::make_unique<Skirmish>(crowd); }

}  // namespace troupe::stress
