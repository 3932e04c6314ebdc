// Works in pairs of doubles, to about 75 bits, and rounds once at the end. It uses only operations whose results
// IEEE 754 fixes to the last bit.
#include "base/exponential.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace troupe::detail::exponential {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// The sum of two doubles, of which `high` is the nearest to it.
struct Wide {
  double high = 0;
  double low = 0;
};

constexpr Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Dekker's method: halves of 26 bits multiply with no rounding.
constexpr Wide exact_product(double a, double b) {
  const auto halves = [](double whole) {
    const double scaled = whole * (0x1p27 + 1);
    const double high = scaled - (scaled - whole);
    return Wide{high, whole - high};
  };
  const Wide x = halves(a);
  const Wide y = halves(b);
  const double product = a * b;
  return {product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

constexpr Wide operator-(Wide a) { return {-a.high, -a.low}; }
constexpr Wide operator+(Wide a, Wide b) {
  const Wide sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}
constexpr Wide operator*(Wide a, Wide b) {
  const Wide product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}
constexpr Wide operator/(Wide a, Wide b) {
  const double first = a.high / b.high;
  return exact_sum(first, (a + -(b * Wide{first})).high / b.high);
}

constexpr Wide one{1};
constexpr Wide ln2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr Wide ln10{0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};

constexpr int steps_per_octave = 64;
constexpr Wide octave_step = ln2 / Wide{steps_per_octave};
/// 2 to the power of each step, by Taylor's series.
constexpr auto step_powers = [] {
  std::array<Wide, steps_per_octave> powers{};
  for (int step = 0; step < steps_per_octave; ++step) {
    for (int term = 28; term > 0; --term) {
      powers[step] = one + powers[step] * octave_step * Wide{double(step)} / Wide{double(term)};
    }
  }
  return powers;
}();

/// `fraction` times 2 to the power `twos`.
struct Scaled {
  double rounded(int more_twos = 0) const { return std::ldexp(fraction.high, twos + more_twos); }
  Wide whole() const { return {std::ldexp(fraction.high, twos), std::ldexp(fraction.low, twos)}; }

  Wide fraction;
  int twos;
};

/// Beyond this, e to the power is out of range by far.
constexpr double largest_power = 800;

Scaled wide_exp(Wide x) {
  const int steps = static_cast<int>(std::round(x.high / octave_step.high));
  const Wide rest = x + -(octave_step * Wide{double(steps)});
  const double r = rest.high;
  const double tail = r * (1.0 / 6 + r * (1.0 / 24 + r * (1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040 + r / 40320)))));
  const Wide series = one + (rest + rest * rest * exact_sum(0.5, tail));
  const int step = steps & (steps_per_octave - 1);
  return {step_powers[step] * series, (steps - step) / steps_per_octave};
}

/// Of a finite number above 0. Near 1, log(m) is 2 (s + s^3 / 3 + s^5 / 5 + ...), where s = (m - 1) / (m + 1).
Wide wide_log(double x) {
  int twos = 0;
  double fraction = std::frexp(x, &twos);
  if (fraction < std::numbers::sqrt2 / 2) {
    fraction *= 2;
    --twos;
  }
  const Wide s = Wide{fraction - 1} / exact_sum(fraction, 1);
  const Wide square = s * s;
  Wide series;
  for (int odd = 33; odd > 9; odd -= 2) series.high = series.high * square.high + 1.0 / odd;
  constexpr std::array leading{one / Wide{9}, one / Wide{7}, one / Wide{5}, one / Wide{3}, one};
  for (const Wide coefficient : leading) series = series * square + coefficient;
  return ln2 * Wide{double(twos)} + Wide{2 * s.high, 2 * s.low} * series;
}

double logarithm(double x, Wide of_base) {
  if (x == 0) return -infinity;
  if (x < 0) return no_number;
  return std::isfinite(x) ? (wide_log(x) / of_base).high : x;
}

double power_of_size(double size, double power) {
  if (size == 1) return 1;
  const double beyond_range = (size > 1) == (power > 0) ? infinity : 0;
  if (size == 0 || size == infinity) return beyond_range;
  if (power == 0.5) return std::sqrt(size);
  const Wide log = wide_log(size);
  return std::abs(log.high * power) > largest_power ? beyond_range : wide_exp(log * Wide{power}).rounded();
}

/// Below this, sinh and tanh are their argument. Above the next, e to the minus x no longer shows beside e to the x.
constexpr double tiny = 0x1p-27;
constexpr double lopsided = 40;

double half_exp(double x) { return x > largest_power ? infinity : wide_exp({x}).rounded(-1); }

}  // namespace

double exp(double x) {
  if (std::isnan(x)) return x;
  return x > largest_power ? infinity : x < -largest_power ? 0 : wide_exp({x}).rounded();
}

double log(double x) { return logarithm(x, one); }
double log2(double x) { return logarithm(x, ln2); }
double log10(double x) { return logarithm(x, ln10); }

double pow(double base, double power) {
  if (power == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(power)) return base + power;
  if (power == 2) return base * base;
  if (base < 0 && std::isfinite(base) && std::floor(power) != power) return no_number;
  const bool odd = std::isfinite(power) && std::abs(std::fmod(power, 2)) == 1;
  const double size = power_of_size(std::abs(base), power);
  return odd ? std::copysign(size, base) : size;
}

double sinh(double x) {
  if (!(std::abs(x) >= tiny)) return x;
  if (std::abs(x) > lopsided) return std::copysign(half_exp(std::abs(x)), x);
  return (wide_exp({x}).whole() + -wide_exp({-x}).whole()).high / 2;
}

double cosh(double x) {
  if (std::isnan(x)) return x;
  return std::abs(x) > lopsided ? half_exp(std::abs(x)) : (wide_exp({x}).whole() + wide_exp({-x}).whole()).high / 2;
}

double tanh(double x) {
  if (!(std::abs(x) >= tiny)) return x;
  if (std::abs(x) > lopsided) return std::copysign(1, x);
  const Wide twice = wide_exp({2 * x}).whole();
  return ((twice + -one) / (twice + one)).high;
}

}  // namespace troupe::detail::exponential
