#include "base/sorting.hpp"

#include "runtime/puppet.hpp"

namespace troupe::testing {

TEST_CASE("lists sort stably, whether they come in a few runs or in many") {
  using Item = std::pair<std::uint64_t, int>;
  Random random(7);
  for (const int pieces : {1, 2, 5, 20, 2000}) {
    for (const std::uint64_t equals : {1, 3, 1000}) {
      std::vector<std::vector<Item>> hosts(static_cast<std::size_t>(pieces));
      constexpr int size = 6000;
      for (int item = 0; item < size; ++item) hosts[item * pieces / size].emplace_back(item / equals, item);
      std::vector<Item> items;
      while (!hosts.empty()) {
        const auto next = hosts.begin() + random.between(0, std::ssize(hosts) - 1);
        items.insert(items.end(), next->begin(), next->end());
        hosts.erase(next);
      }
      std::vector<Item> expected = items;
      std::stable_sort(expected.begin(), expected.end(), [](Item one, Item other) { return one.first < other.first; });
      detail::sort_by(items, [](Item item) { return item.first; });
      CHECK(items == expected);
    }
  }
}

}  // namespace troupe::testing
