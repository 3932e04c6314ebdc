#include "base/exponential.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <random>

#include "support/catch.hpp"

namespace {

namespace exponential = troupe::detail::exponential;

bool same_bits(double left, double right) {
  return std::bit_cast<std::uint64_t>(left) == std::bit_cast<std::uint64_t>(right) ||
         (std::isnan(left) && std::isnan(right));
}

/// The C library's long double result stands in for the truth.
bool is_nearest(double ours, long double truth) {
  const long double gap = std::nextafter(std::abs(ours), HUGE_VAL) - std::abs(ours);
  return same_bits(ours, static_cast<double>(truth)) || std::abs(ours - truth) <= gap * 0.505L;
}

TEST_CASE("powers and logarithms are the nearest doubles to the truth") {
  std::mt19937_64 dice(1);
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(dice); };
  for (int round = 0; round < 5000; ++round) {
    const double x = between(-700, 700) * std::ldexp(1.0, -(round % 60));
    const double positive = std::exp(x);
    const double power = between(-1, 1) * (round % 2 == 0 ? 20 : 700 / std::abs(x));
    const long double long_x = x;
    const long double long_positive = positive;
    CAPTURE(x, positive, power);
    REQUIRE(is_nearest(exponential::exp(x), std::exp(long_x)));
    REQUIRE(is_nearest(exponential::sinh(x), std::sinh(long_x)));
    REQUIRE(is_nearest(exponential::cosh(x), std::cosh(long_x)));
    REQUIRE(is_nearest(exponential::tanh(x), std::tanh(long_x)));
    REQUIRE(is_nearest(exponential::log(positive), std::log(long_positive)));
    REQUIRE(is_nearest(exponential::log2(positive), std::log2(long_positive)));
    REQUIRE(is_nearest(exponential::log10(positive), std::log10(long_positive)));
    REQUIRE(is_nearest(exponential::pow(positive, power), std::pow(long_positive, static_cast<long double>(power))));
  }
}

TEST_CASE("powers and logarithms treat zeros, infinities and NaN as the C library does") {
  using Limits = std::numeric_limits<double>;
  const std::array edges{0.0, -0.0, 1.0, -1.0, Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()};
  for (const double edge : edges) {
    CAPTURE(edge);
    CHECK(same_bits(exponential::log(edge), std::log(edge)));
    CHECK(is_nearest(exponential::exp(edge), std::exp(static_cast<long double>(edge))));
    CHECK(is_nearest(exponential::sinh(edge), std::sinh(static_cast<long double>(edge))));
    CHECK(is_nearest(exponential::tanh(edge), std::tanh(static_cast<long double>(edge))));
    for (const double other : {0.0, 0.5, -0.5, 2.0, -2.0, 3.0, -3.0, 1e300, Limits::denorm_min(), edge}) {
      CAPTURE(other);
      CHECK(same_bits(exponential::pow(edge, other), std::pow(edge, other)));
      CHECK(same_bits(exponential::pow(other, edge), std::pow(other, edge)));
    }
  }
  CHECK(exponential::pow(2, -1074) == Limits::denorm_min());
  CHECK(exponential::pow(2, 1024) == Limits::infinity());
}

}  // namespace
