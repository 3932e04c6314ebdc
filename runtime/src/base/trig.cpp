// Each function folds its argument into a small range and sums a Taylor series there. It uses only operations whose
// results IEEE 754 fixes to the last bit.
#include <troupe/trig.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace troupe::trig {
namespace {

using std::numbers::pi;

/// Coefficients of x^2, x^4 and so on, highest power first. The first term left out is below 1e-17.
using Series = std::array<double, 8>;

template <class Divisor>
constexpr Series alternating(Divisor divisor) {
  Series series{};
  for (int term = 1; term <= int(series.size()); ++term) {
    series[series.size() - term] = (term % 2 == 0 ? 1 : -1) / divisor(2 * term);
  }
  return series;
}

constexpr double factorial(int n) { return n == 0 ? 1 : n * factorial(n - 1); }

constexpr Series sine_series = alternating([](int power) { return factorial(power + 1); });
constexpr Series cosine_series = alternating([](int power) { return factorial(power); });
constexpr Series arctangent_series = alternating([](int power) { return power + 1.0; });

double sum_of(const Series& series, double x) {
  double sum = 0;
  for (const double coefficient : series) sum = (sum + coefficient) * (x * x);
  return sum;
}

/// The sine of the angle plus some quarter turns.
double shifted_sine(double angle, std::int64_t quarter_turns) {
  if (!std::isfinite(angle)) return angle - angle;
  if (std::abs(angle) > 0x1p20) angle = std::fmod(angle, 2 * pi);
  // Three pieces add up to pi/2. The first two are so short that multiplying them by `quarters` is exact.
  const auto quarters = static_cast<std::int64_t>(angle * (2 / pi) + std::copysign(0.5, angle));
  const auto whole = static_cast<double>(quarters);
  const double rest = angle - whole * 0x1.921fb544p0 - whole * 0x1.0b4611a6p-34 - whole * 0x1.3198a2e037073p-69;
  const std::int64_t quadrant = quarters + quarter_turns;
  const double value = (quadrant & 1) == 0 ? rest + rest * sum_of(sine_series, rest) : 1 + sum_of(cosine_series, rest);
  return (quadrant & 2) == 0 ? value : -value;
}

/// For a slope from 0 to 1: the known angle of the nearest quarter, plus the small angle between the two.
double arctangent(double slope) {
  constexpr std::array of_quarters{0.0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844, pi / 4};
  const int quarters = (static_cast<int>(slope * 8) + 1) / 2;
  const double known = quarters / 4.0;
  const double rest = (slope - known) / (1 + slope * known);
  return of_quarters[quarters] + (rest + rest * sum_of(arctangent_series, rest));
}

}  // namespace

double sin(double angle) { return angle == 0 ? angle : shifted_sine(angle, 0); }
double cos(double angle) { return shifted_sine(angle, 1); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return x + y;
  const double across = std::abs(x);
  const double along = std::abs(y);
  double angle = along == 0 ? 0 : pi / 4;
  if (along < across) angle = arctangent(along / across);
  if (along > across) angle = pi / 2 - arctangent(across / along);
  return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

}  // namespace troupe::trig
