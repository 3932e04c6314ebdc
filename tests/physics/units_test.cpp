#include "physics/lab.hpp"

namespace {

template <class A, class B>
concept Addable = requires(A a, B b) {
  a + b;
};

template <class A, class B>
concept Increasable = requires(A a, B b) {
  a += b;
};

}  // namespace

TEST_CASE("adding a force to a velocity does not compile") {
  STATIC_REQUIRE(Addable<Velocity, Velocity>);
  STATIC_REQUIRE(!Addable<Velocity, Force>);
  STATIC_REQUIRE(!Addable<Velocity, Vec>);
  STATIC_REQUIRE(!Addable<Velocity, Speed>);
  STATIC_REQUIRE(Increasable<decltype(Body::velocity), decltype(Force() / Mass() * Time())>);
  STATIC_REQUIRE(!Increasable<decltype(Body::velocity), decltype(Body::force)>);
  STATIC_REQUIRE(!std::is_assignable_v<Mass&, Length>);
  STATIC_REQUIRE(!std::is_convertible_v<Number, Mass>);
  STATIC_REQUIRE(std::is_same_v<decltype(moment(Offset(), Force())), Torque>);
}

TEST_CASE("units cost nothing, and are bare numbers in a record") {
  STATIC_REQUIRE(sizeof(Force) == sizeof(Vec));
  STATIC_REQUIRE(std::is_trivially_copyable_v<Force>);
  STATIC_REQUIRE(Force(3, 4) / 2.0_kg * 0.5_s == Velocity(0.75, 1));
  CHECK(AnyRecord(Body{.velocity = {1, 2}}).get("velocity") == Value(Vec{1, 2}));
  CHECK(AnyRecord(Body{}).set("mass", 3).as<Body>()->mass == 3.0_kg);
}
