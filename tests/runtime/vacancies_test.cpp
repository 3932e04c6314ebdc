#include "population/vacancies.hpp"

#include <numeric>

#include "runtime/puppet.hpp"
#include "tick/state.hpp"

namespace troupe::detail {
namespace {

using Slots = std::vector<Slot>;

/// Two threads' shares of a population whose first twenty slots are vacant, in order.
struct TwoShares {
  TwoShares(std::size_t first_used, std::size_t second_used) : first{.used = first_used}, second{.used = second_used} {
    Slots all(20);
    std::iota(all.begin(), all.end(), 0);
    population.take_free_slots(all.size());
    population.vacate(all);
    vacancies.deal(first, population);
    vacancies.deal(second, population);
  }

  Slots take(Vacancies::Share& share, std::size_t count) {
    Slots taken(count);
    for (Slot& slot : taken) slot = vacancies.take(share, population);
    return taken;
  }
  Slots unused() const {
    Slots slots;
    for (const Vacancies::Share& share : {first, second}) share.list_unused(population, slots);
    return slots;
  }

  Vacancies vacancies;
  Population population;
  Vacancies::Share first;
  Vacancies::Share second;
};

}  // namespace

TEST_CASE("a thread gets a run of slots as long as its last, whoever asks first, and then what nobody was dealt") {
  TwoShares shares(3, 4);
  CHECK(shares.take(shares.second, 2) == Slots{3, 4});
  CHECK(shares.take(shares.first, 5) == Slots{0, 1, 2, 7, 8});
  CHECK(shares.unused() == Slots{5, 6});
  CHECK(shares.vacancies.close() == 9);
}

TEST_CASE("the tick after a burst of spawns is dealt only slots that are vacant") {
  TwoShares shares(1000, 1000);
  CHECK(shares.take(shares.second, 1) == Slots{20});
  CHECK(shares.unused().size() == 20);
  CHECK(shares.vacancies.close() == 21);
}

TEST_CASE("spawns that come in waves use the same slots again") {
  constexpr std::size_t wave = 300;
  World world = testing::small_world();
  const testing::Puppet short_lived{[](Self me) { me.die(); }};
  for (Tick period = 1; period <= 3; ++period) {
    world.spawn(testing::Puppet{[=](Self me) {
      for (std::size_t count = 0; me.age() % period == 0 && count < wave; ++count) me.spawn(short_lived);
    }});
  }
  testing::play(world, 120);
  CHECK(world.totals().deaths == Int{wave} * (119 + 59 + 39));
  // Each child holds its slot for three ticks, and a thread may be dealt the waves of a fourth.
  CHECK(state_of(world).store.population.slots() <= 4 * 3 * wave);
}

}  // namespace troupe::detail
