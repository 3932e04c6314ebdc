#include <numeric>

#include "support/catch.hpp"

#include "trials/limit_search.hpp"
#include "trials/measurements.hpp"

namespace troupe::app {

TEST_CASE("the search ends within 5% below the limit, wherever it starts") {
  const Int limit = GENERATE(0, 1, 2, 999, 1000, 54'321, 1'000'000, 5'000'000);
  const Int first = GENERATE(1, 1000, 2'000'000);
  const Int found = largest_that_holds(first, 1'000'000, [&](Int size) { return size <= limit; });
  CHECK(found <= std::min<Int>(limit, 1'000'000));
  CHECK(found * 105 >= std::min<Int>(limit, 1'000'000) * 100);
}

TEST_CASE("percentiles go by the nearest rank") {
  std::vector<double> times(200);
  std::iota(times.rbegin(), times.rend(), 1);
  const auto [mean, p50, p99, max] = Spread::of(times);
  CHECK(std::vector{mean, p50, p99, max} == std::vector<double>{100.5, 100, 198, 200});
}

TEST_CASE("a finding out of its range is wrong in every form of the report") {
  const Measurements measured{.findings = {{"knocks", 1'234'567}, stress::Finding::exactly("escaped", 2, 0)}};
  CHECK(complaints(measured) == std::vector<std::string>{"escaped is 2, and should be 0"});
  CHECK_THAT(to_json(measured).text(), Catch::Contains(R"("right":false)"));
  CHECK_THAT(to_table(measured), Catch::Contains("1234567\n") && Catch::Contains("2  WRONG"));
  CHECK(grouped(1'234'567) + grouped(-123) == "1,234,567-123");
}

}  // namespace troupe::app
