// SI units as types. They compile to the bare numbers, and in records, scripts and scenes they are those. Any thread.
#pragma once

#include <type_traits>

#include <troupe/value.hpp>

namespace troupe::physics {

/// A Number or a Vec, in these powers of the kilogram, the metre and the second. Radians count as no unit.
///
///     body.velocity += force / body.mass * 0.1_s;  // fine
///     body.velocity += force;                      // does not compile
template <class T, int Kg, int M, int S>
struct Quantity {
  using stored_as = T;

  constexpr Quantity() = default;
  constexpr explicit Quantity(T bare) : value(bare) {}
  constexpr Quantity(Number x, Number y) requires std::is_same_v<T, Vec> : value{x, y} {}

  constexpr bool operator==(const Quantity&) const = default;
  constexpr bool operator<(Quantity other) const { return value < other.value; }
  constexpr bool operator>(Quantity other) const { return value > other.value; }
  constexpr Quantity operator-() const { return Quantity(-value); }
  constexpr Quantity operator+(Quantity other) const { return Quantity(value + other.value); }
  constexpr Quantity operator-(Quantity other) const { return Quantity(value - other.value); }
  constexpr Quantity operator*(Number factor) const { return Quantity(value * factor); }
  constexpr Quantity operator/(Number divisor) const { return Quantity(value / divisor); }
  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }

  template <int OtherKg, int OtherM, int OtherS>
  constexpr auto operator*(Quantity<Number, OtherKg, OtherM, OtherS> factor) const {
    return Quantity<T, Kg + OtherKg, M + OtherM, S + OtherS>(value * factor.value);
  }
  template <int OtherKg, int OtherM, int OtherS>
  constexpr auto operator*(Quantity<Vec, OtherKg, OtherM, OtherS> vector) const requires std::is_same_v<T, Number> {
    return vector * *this;
  }
  template <int OtherKg, int OtherM, int OtherS>
  constexpr auto operator/(Quantity<Number, OtherKg, OtherM, OtherS> divisor) const {
    return Quantity<T, Kg - OtherKg, M - OtherM, S - OtherS>(value / divisor.value);
  }

  T value{};
};

using Mass = Quantity<Number, 1, 0, 0>;
using Length = Quantity<Number, 0, 1, 0>;
using Time = Quantity<Number, 0, 0, 1>;
using Area = Quantity<Number, 0, 2, 0>;
using Density = Quantity<Number, 1, -3, 0>;
using Speed = Quantity<Number, 0, 1, -1>;
using Inertia = Quantity<Number, 1, 2, 0>;
using AngularVelocity = Quantity<Number, 0, 0, -1>;
using Torque = Quantity<Number, 1, 2, -2>;
using AngularImpulse = Quantity<Number, 1, 2, -1>;
using Stiffness = Quantity<Number, 1, 0, -2>;
using Resistance = Quantity<Number, 1, 0, -1>;         ///< Newtons for each metre a second.
using AngularResistance = Quantity<Number, 1, 2, -1>;  ///< Newton metres for each radian a second.

using Offset = Quantity<Vec, 0, 1, 0>;
using Velocity = Quantity<Vec, 0, 1, -1>;
using Acceleration = Quantity<Vec, 0, 1, -2>;
using Force = Quantity<Vec, 1, 1, -2>;
using Impulse = Quantity<Vec, 1, 1, -1>;

template <int Kg, int M, int S>
Quantity<Number, Kg, M, S> magnitude(Quantity<Vec, Kg, M, S> vector) {
  return Quantity<Number, Kg, M, S>(vector.value.length());
}

/// How much the force or impulse turns a body, clockwise, when it acts this far from the centre.
template <int Kg, int M, int S>
constexpr Quantity<Number, Kg, M + 1, S> moment(Offset arm, Quantity<Vec, Kg, M, S> vector) {
  return Quantity<Number, Kg, M + 1, S>(arm.value.x * vector.value.y - arm.value.y * vector.value.x);
}

inline namespace literals {

constexpr Mass operator""_kg(long double value) { return Mass(static_cast<Number>(value)); }
constexpr Length operator""_m(long double value) { return Length(static_cast<Number>(value)); }
constexpr Time operator""_s(long double value) { return Time(static_cast<Number>(value)); }

}  // namespace literals
}  // namespace troupe::physics
