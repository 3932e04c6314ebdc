// Free motion, against closed forms.
#include <numbers>

#include "physics/lab.hpp"

namespace {

using std::numbers::pi;

const Spring soft_spring{.stiffness = Stiffness(5.5)};
const Number soft_frequency = std::sqrt(5.5 / 0.5);

/// A force of one's own, which is NaN once the body is past x = 1.
struct Thruster {
  Number newtons = 1;
  using record = Record<"thruster", &Thruster::newtons>;

  Load load(const Motion& body) const {
    return {{body.position.value.x > 1 ? std::nan("") : newtons, 0}, Torque(newtons)};
  }
};

}  // namespace

TEST_CASE("a projectile follows its parabola, at any rate") {
  Lab lab({.rate = GENERATE(60, 200, 1000)});
  const Ref shell =
      lab.add(Body{.mass = 7.0_kg, .velocity = {3, -10}, .angular_velocity = AngularVelocity(2)}, Weight{});
  lab.play(120);
  CHECK(lab.at(shell).x == near(6, 1e-9));
  CHECK(lab.at(shell).y == near(-20 + g * 2, 1e-9));
  CHECK(lab.velocity(shell).y == near(-10 + g * 2, 1e-9));
  CHECK(lab.body(shell).angle == near(4, 1e-9));
}

TEST_CASE("a spring keeps its period, and its energy within 0.1% over 1,000 periods") {
  Lab lab;
  const Ref bob = lab.add(Position{1, 0}, Body{.mass = 0.5_kg}, soft_spring);
  const Number period = 2 * pi / soft_frequency;
  Number worst = 0;
  Number last_x = 1;
  std::vector<Number> crossings;
  lab.play(Tick(1000 * period * ticks_per_second), [&] {
    const Number x = lab.at(bob).x;
    const Number speed = lab.velocity(bob).x;
    worst = std::max(worst, std::abs((0.5 * speed * speed + 5.5 * x * x) / 5.5 - 1));
    if (last_x > 0 && x <= 0) crossings.push_back(lab.seconds() + x / (last_x - x) / ticks_per_second);
    last_x = x;
  });
  REQUIRE(crossings.size() == 1000);
  CHECK((crossings.back() - crossings.front()) / 999 == near(period, 1e-4));
  CHECK(worst < 1e-3);
}

TEST_CASE("doubling the rate quarters the error, with damping too") {
  const Number decay = GENERATE(0.0, 0.6);
  const auto error_at = [&](Int rate) {
    Lab lab({.rate = rate});
    const Ref bob = lab.add(Position{1, 0}, Body{.mass = 0.5_kg}, soft_spring, Damping{Resistance(decay)});
    const Number frequency = std::sqrt(11 - decay * decay);
    Number worst = 0;
    lab.play(90, [&] {
      const Number phase = frequency * lab.seconds();
      const Number exact = std::exp(-decay * lab.seconds()) * (std::cos(phase) + decay / frequency * std::sin(phase));
      worst = std::max(worst, std::abs(lab.at(bob).x - exact));
    });
    return worst;
  };
  // Damping adds an error of the third order, which fades as the rate grows.
  CHECK(error_at(240) / error_at(480) == near(4, decay > 0 ? 0.25 : 0.001));
  CHECK(error_at(1920) / error_at(3840) == near(4, 0.05));
  CHECK(error_at(200) == error_at(240));
}

TEST_CASE("a spring fixed off-centre trades energy with spin, and loses none") {
  Lab lab;
  const Ref bar = lab.add(Position{0.5, 0.2}, Body{.mass = 2.0_kg}, BoxShape{{0.6, 0.2}}, Weight{},
                          Spring{.stiffness = Stiffness(40), .length = 0.3_m, .at = {0.3, 0}});
  const auto energy = [&] {
    const Number stretch = (lab.at(bar) + direction(lab.body(bar).angle) * 0.3).length() - 0.3;
    const Number inertia = 2 * (0.36 + 0.04) / 12;
    return lab.velocity(bar).dot(lab.velocity(bar)) + inertia * lab.spin(bar) * lab.spin(bar) / 2 +
           20 * stretch * stretch - 2 * g * lab.at(bar).y;
  };
  const Number at_first = energy();
  Number fastest_spin = 0;
  lab.play(600, [&] { fastest_spin = std::max(fastest_spin, std::abs(lab.spin(bar))); });
  CHECK(fastest_spin > 3);
  CHECK(energy() == near(at_first, 0.01));
}

TEST_CASE("a spring that another object holds pulls both bodies, until one goes") {
  Lab lab;
  const Ref light = lab.add(Position{0, 0}, Body{});
  const Ref heavy = lab.add(Position{4, 0}, Body{.mass = 3.0_kg});
  lab.add(Spring{.length = 2.0_m, .damping = Resistance(4), .object = light, .to = heavy});
  lab.play(600);
  CHECK(lab.at(light).x == near(1.5, 1e-6));
  CHECK(lab.at(heavy).x == near(3.5, 1e-6));
  lab.world.input(heavy, Command{"die"});
  lab.play(60);
  CHECK(lab.at(light).x == near(1.5, 1e-6));
}

TEST_CASE("drag gives the terminal velocity, and the wind carries a body along") {
  Lab lab;
  const Ref hailstone = lab.add(Body{.mass = 0.05_kg}, Weight{}, Drag{});
  const Ref leaf = lab.add(Body{.mass = 0.05_kg}, Weight{}, Drag{.wind = {3, 0}});
  const Ref mote = lab.add(Body{.mass = 1e-9_kg, .velocity = {50, 0}}, Drag{}, Damping{Resistance(1e-9)});
  const Number terminal = std::sqrt(2 * 0.05 * g / (1.225 * 0.47 * 0.01));
  lab.play(60);
  CHECK(lab.velocity(hailstone).y == near(terminal * std::tanh(g / terminal), 1e-4));
  lab.play(1500);
  CHECK(lab.velocity(hailstone).y == near(terminal, 1e-6));
  CHECK(lab.velocity(leaf).x == near(3, 1e-6));
  CHECK(lab.velocity(mote).length() < 1e-3);
}

TEST_CASE("forces and impulses act for one tick, and turn a body if they are off-centre") {
  Lab lab;
  Body struck{.mass = 2.0_kg};
  struck.apply(Impulse(0, 6), {0.5, 0});
  Body pushed{.mass = 2.0_kg, .inertia = Inertia(4)};
  pushed.apply(Force(120, 0), {0, 2});
  const Ref disc = lab.add(struck, CircleShape{0.5_m});
  const Ref cart = lab.add(pushed);
  struck.fixed_angle = true;
  const Ref upright = lab.add(struck);
  struck.immovable = true;
  const Ref pillar = lab.add(struck, Weight{});
  lab.play(10);
  CHECK(lab.velocity(disc) == Vec{0, 3});
  CHECK(lab.spin(disc) == Approx(3 / (2 * 0.25 / 2)));
  CHECK(lab.velocity(cart).x == Approx(1));
  CHECK(lab.spin(cart) == Approx(-1));
  CHECK(lab.spin(upright) == 0);
  CHECK(lab.at(pillar) == Vec());
}

TEST_CASE("a NaN or infinite force is dropped alone, and reported once") {
  Lab lab({.forces = {ForceKind::of<Thruster>()}});
  const Ref rocket = lab.add_named("rocket", Body{}, Thruster{2}, Weight{});
  const Ref stone = lab.add_named("stone", Body{.force = {std::numeric_limits<Number>::infinity(), 0}}, Weight{});
  Body jolted;
  jolted.apply(Impulse(1, 0));
  jolted.apply(Impulse(std::nan(""), 0));
  jolted.apply(Torque(std::nan("")));
  const Ref puck = lab.add_named("puck", jolted);
  lab.play(30);
  CHECK(lab.velocity(puck) == Vec{1, 0});
  CHECK(lab.at(rocket).x == Approx(0.25));
  CHECK(lab.body(rocket).angle == Approx(0.25));
  lab.play(90);
  CHECK(lab.velocity(rocket).x == near(2, 0.01));
  CHECK(lab.at(rocket).y == Approx(2 * g));
  CHECK(lab.at(stone).y == Approx(2 * g));
  CHECK(lab.warnings ==
        std::vector<std::string>{"physics: 'puck' has a NaN or infinite force (applied), which is dropped",
                                 "physics: 'stone' has a NaN or infinite force (body.force), which is dropped",
                                 "physics: 'rocket' has a NaN or infinite force (thruster), which is dropped"});
}

TEST_CASE("absurd figures harm nobody else") {
  Lab lab({.colliders = {floor_at_zero}});
  const Ref bystander = lab.add(Position{1e8, -0.5}, Body{}, CircleShape{}, Weight{});
  lab.add_named("stiff", Position{0, -5}, Body{}, BoxShape{}, Spring{.stiffness = Stiffness(1e12), .anchor = {0, -4}});
  lab.add_named("lost", Position{std::numeric_limits<Number>::infinity(), 0}, Body{}, CircleShape{});
  lab.add(Position{9, -1}, Body{.mass = 1e-29_kg, .impulse = {1e308, 1e308}}, CircleShape{1e-5_m}, Drag{});
  lab.add(Position{9, -1}, Body{.mass = 1e29_kg, .velocity = {1e29, 0}, .friction = 1e29}, BoxShape{});
  lab.play(120);
  CHECK(lab.at(bystander).y == near(-0.5, 1e-6));
  const auto warned = [&](const char* start) {
    return std::ranges::count_if(lab.warnings, [&](const auto& text) { return text.starts_with(start); });
  };
  CHECK(warned("physics: 'stiff' passed 1e6 m/s") == 1);
  CHECK(warned("physics: 'lost' is over 1e12 m away") == 1);
}
