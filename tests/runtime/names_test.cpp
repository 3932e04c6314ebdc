#include "runtime/puppet.hpp"

namespace troupe::testing {
namespace {

/// Numbered and not, dense and sparse, with twins that differ only by a zero, and more stems than there are series.
std::vector<std::string> awkward_names() {
  std::vector<std::string> names{"f", "f00", "f9999999", "f10000000", "f1.", "f-1", "é1", std::string("f\0001", 3)};
  for (int number = 0; number < 40; ++number) {
    for (const char* stem : {"", "0", "f", "f0", "f1", "asteroid", "asteroids_"})
      names.push_back(stem + std::to_string(number));
  }
  for (int stem = 0; stem < 100; ++stem) names.push_back(fmt::format("s{}_1", stem));
  return names;
}

}  // namespace

TEST_CASE("every name finds its own holder, however names come and go") {
  const std::vector<std::string> names = awkward_names();
  Random random(GENERATE(1, 2, 3));
  std::map<std::string, Ref> holders;
  const auto churn = [&](Self me) {
    for (int change = 0; change < 60; ++change) {
      const std::string& name = names.at(std::size_t(random.between(0, std::ssize(names) - 1)));
      if (holders[name] != me.world().get(name)) continue;
      if (holders[name]) me.kill(name);
      holders[name] = holders[name] ? Ref() : me.spawn(Puppet{}, {.name = name, .has = {Score{Int(name.size())}}});
    }
  };
  World world(puppets(), {.threads = 1, .objects_per_actor = 100});
  world.spawn(Puppet{churn});
  for (int tick = 0; tick < 30; ++tick) {
    world.step();
    const auto found = [&](const std::string& name) {
      return world.snapshot().get(name) == holders[name] &&
             (!holders[name] || world.snapshot().read<Score>(name).n == std::ssize(name));
    };
    REQUIRE(std::ranges::count_if(names, found) == std::ssize(names));
  }
  CHECK(world.totals().deaths > 300);
}

}  // namespace troupe::testing
