// Box2D judges motion. Each scene is built in Troupe, copied to Box2D, and played in both at 240 steps a second, and
// the bodies are compared after every tick.
#include <box2d/box2d.h>

#include "physics/lab.hpp"

namespace {

class Twins {
 public:
  explicit Twins(Lab& lab) : lab_(lab), world_(lab.world.snapshot()) {
    theirs_.SetAllowSleeping(false);
    const b2BodyDef ground;
    bodies_[Ref()] = theirs_.CreateBody(&ground);
    for (const Ref object : world_.with<Position>()) copy_body(object);
    world_.each<Hinge>([&](Ref owner, const Hinge& hinge) { copy_joint<b2RevoluteJointDef>(owner, hinge, {}); });
    world_.each<DistanceJoint>([&](Ref owner, const DistanceJoint& joint) {
      b2DistanceJointDef definition;
      definition.length = definition.maxLength = float(joint.length.value);
      definition.minLength = joint.rope ? 0 : definition.length;
      copy_joint(owner, joint, definition);
    });
  }

  /// The furthest that any body is from its twin in this time, in metres.
  Number greatest_gap(Number seconds) {
    Number gap = 0;
    lab_.play(Tick(seconds * ticks_per_second), [&] {
      for (int step = 0; step < 4; ++step) theirs_.Step(1.0F / 240, 40, 10);
      for (const Ref object : world_.with<Body>()) {
        const b2Vec2 twin = bodies_.at(object)->GetPosition();
        gap = std::max(gap, (lab_.at(object) - Vec{twin.x, twin.y}).length());
      }
    });
    return gap;
  }

 private:
  static b2Vec2 theirs(Vec vec) { return {float(vec.x), float(vec.y)}; }

  void copy_body(Ref object) {
    const auto* body = world_.find<Body>(object);
    b2BodyDef definition;
    definition.position = theirs(lab_.at(object));
    if (body != nullptr) {
      definition.type = b2_dynamicBody;
      definition.angle = float(body->angle);
      definition.linearVelocity = theirs(body->velocity.value);
    }
    b2Body* twin = bodies_[object] = theirs_.CreateBody(&definition);
    b2CircleShape circle;
    b2PolygonShape polygon;
    b2FixtureDef fixture;
    fixture.shape = &polygon;
    fixture.friction = float(body != nullptr ? body->friction : Body().friction);
    if (const auto* round = world_.find<CircleShape>(object)) {
      circle.m_radius = float(round->radius.value);
      fixture.shape = &circle;
    } else if (const auto* box = world_.find<BoxShape>(object)) {
      polygon.SetAsBox(float(box->size.value.x / 2), float(box->size.value.y / 2));
    } else {
      std::vector<b2Vec2> points;
      for (const Vec point : world_.read<PolygonShape>(object).points) points.push_back(theirs(point));
      polygon.Set(points.data(), int(points.size()));
    }
    b2MassData of_unit_density;
    fixture.shape->ComputeMass(&of_unit_density, 1);
    if (body != nullptr) fixture.density = float(body->mass.value) / of_unit_density.mass;
    polygon.m_radius = 0;  // Its skin of a centimetre would hold stacks apart.
    twin->CreateFixture(&fixture);
  }

  template <class Definition, class Joint>
  void copy_joint(Ref owner, const Joint& joint, Definition definition) {
    definition.bodyA = bodies_.at(owner);
    definition.bodyB = bodies_.at(joint.to);
    definition.localAnchorA = theirs(joint.at.value);
    definition.localAnchorB = theirs(joint.anchor.value);
    theirs_.CreateJoint(&definition);
  }

  Lab& lab_;
  Snapshot world_;
  b2World theirs_{{0, float(g)}};
  std::map<Ref, b2Body*> bodies_;
};

}  // namespace

TEST_CASE("a tower and a pyramid that are dropped into place stand where Box2D's do") {
  Lab lab;
  lab.add(Position{0, 0.5}, BoxShape{{40, 1}});
  Random random(1);
  for (int row = 0; row < 6; ++row) {
    const Number y = -0.55 - 1.05 * row;
    lab.add(Position{-5 + between(random, -0.1, 0.1), y}, Body{}, BoxShape{}, Weight{});
    for (int column = row; column < 6; ++column)
      lab.add(Position{1.1 * (column - row / 2.0), y}, Body{}, BoxShape{}, Weight{});
  }
  CHECK(Twins(lab).greatest_gap(5) < 0.03);
}

TEST_CASE("boxes, discs and polygons hold, slide and roll on a slope as Box2D's do") {
  const Number slope = GENERATE(0.2, 0.4, 0.7);
  Lab lab;
  const std::array<AnyRecord, 3> shapes{BoxShape{{1, 0.4}}, CircleShape{0.2_m},
                                        PolygonShape{{{-0.8, 0.2}, {0.8, 0.2}, {0, -0.4}}}};
  for (std::size_t lane = 0; lane < shapes.size(); ++lane) {
    const Vec origin{0, 30.0 * Number(lane)};
    const Vec down = direction(slope);
    lab.add(Position::at(origin), PolygonShape{{down * -2, down * 25, {-2, down.y * 25}}});
    lab.add(Position::at(origin + turned({0, -0.2}, down)), Body{.angle = slope}, shapes.at(lane), Weight{});
  }
  CAPTURE(slope);
  CHECK(Twins(lab).greatest_gap(3) < 0.03);
}

TEST_CASE("a chain swings as Box2D's does") {
  const Number last_mass = GENERATE(1.0, 20.0);
  Lab lab;
  Ref last;
  for (int link = 0; link < 10; ++link) {
    last = lab.add(Position::at(direction(1) * (0.25 + 0.5 * link)),
                   Body{.mass = Mass(link == 9 ? last_mass : 1), .angle = 1}, BoxShape{{0.5, 0.1}}, Weight{},
                   Hinge{.at = {-0.25, 0}, .to = last, .anchor = {link == 0 ? 0 : 0.25, 0}});
  }
  CAPTURE(last_mass);
  CHECK(Twins(lab).greatest_gap(5) < 0.03);
}

TEST_CASE("a pendulum on a hinge, a rod or a rope swings as Box2D's does") {
  const std::array<AnyRecord, 3> joints{Hinge{.at = {-2, 0}}, DistanceJoint{.length = 2.0_m},
                                        DistanceJoint{.length = 2.0_m, .rope = true}};
  Lab lab;
  lab.add(Position::at(direction(1) * 2), Body{.angle = 1}, CircleShape{}, Weight{}, joints.at(GENERATE(0, 1, 2)));
  CHECK(Twins(lab).greatest_gap(10) < 0.02);
}
