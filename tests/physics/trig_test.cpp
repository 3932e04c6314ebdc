#include <cmath>
#include <limits>

#include "support/catch.hpp"

#include <troupe/random.hpp>
#include <troupe/trig.hpp>

using namespace troupe;

TEST_CASE("trigonometry agrees with the C library") {
  Random random(1);
  double worst = 0;
  for (const double span : {1e-9, 1.0, 10.0, 1e3, 2e6}) {
    for (int sample = 0; sample < 20'000; ++sample) {
      const double x = (random.fraction() - 0.5) * span;
      const double y = (random.fraction() - 0.5) * span;
      for (const double error :
           {trig::sin(x) - std::sin(x), trig::cos(x) - std::cos(x), trig::atan2(y, x) - std::atan2(y, x)}) {
        if (!(std::abs(error) <= worst)) worst = std::abs(error);
      }
    }
  }
  CHECK(worst < 1e-15);
  CHECK(trig::sin(1e9) == Approx(std::sin(1e9)).margin(1e-7));
  CHECK(std::abs(trig::cos(1e300)) <= 1);
}

TEST_CASE("trigonometry treats zeros, infinities and NaN as the C library does") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  for (const double y : {0.0, -0.0, 1.0, -1.0, infinity, -infinity}) {
    for (const double x : {0.0, -0.0, 1.0, -1.0, infinity, -infinity}) {
      CHECK(trig::atan2(y, x) == std::atan2(y, x));
      CHECK(std::signbit(trig::atan2(y, x)) == std::signbit(y));
    }
  }
  CHECK(std::signbit(trig::sin(-0.0)));
  CHECK(trig::cos(0) == 1);
  CHECK(std::isnan(trig::sin(infinity)));
  CHECK(std::isnan(trig::cos(std::nan(""))));
  CHECK(std::isnan(trig::atan2(1, std::nan(""))));
}
