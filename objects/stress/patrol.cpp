// The patrol: objects as authors write them, with sequences that wait in every tick, long names, text in their mail
// and short-lived helpers. It has one right answer. assets/stress/patrol/ has the same kinds in Lua.
#include <fmt/format.h>

#include "stress/heat_map.hpp"

namespace troupe::stress {
namespace patrol {
namespace {

constexpr Int modulus = 2'147'483'647;

struct Post {
  bool operator==(const Post&) const = default;
  Post towards(Post goal) const {
    return {x + std::clamp<Int>(goal.x - x, -1, 1), y + std::clamp<Int>(goal.y - y, -1, 1)};
  }
  Post halfway_to(Post goal) const { return {(x + goal.x) / 2, (y + goal.y) / 2}; }

  Int x = 0;
  Int y = 0;
  using record = Record<"post", &Post::x, &Post::y>;
};

struct Report {
  std::string word;
  Int x = 0;
  Int y = 0;
  using record = Record<"report", &Report::word, &Report::x, &Report::y>;
};

struct Hit {
  Int damage = 1;
  Int x = 0;
  Int y = 0;
  using record = Record<"hit", &Hit::damage, &Hit::x, &Hit::y>;
};

struct Tally {
  Int sum = 0;
  using record = Record<"tally", &Tally::sum>;
};

std::string guard_name(Int index) { return fmt::format("tower_{:x}_guard", index); }
Int partner_of(Int index, Int guards) { return index * 7919 % guards + 1; }

Int roll(Int& dice, Int sides) { return (dice = dice * 48271 % modulus) % sides; }
const char* word_at(Post post) { return post.x < post.y ? "all quiet on the wall" : "movement"; }

struct Arrow {
  Ref target;
  Int damage = 1;

  Sequence run(Self me) const {
    for (int flown = 0; flown < 10; ++flown) {
      me.edit<Post>() = me.read<Post>().halfway_to(me.world().read<Post>(target));
      co_await me.wait(1);
    }
    me.send(target, Hit{damage, me.read<Post>().x, me.read<Post>().y});
    me.die();
  }
};

struct Guard {
  Int dice = 1;
  std::string partner;

  static void on(Self me, const Report& report) {
    me.edit<Tally>().sum += std::ssize(report.word) + report.x + report.y;
  }
  static void on(Self me, const Hit& hit) { me.edit<Tally>().sum += hit.damage * (hit.x - hit.y); }

  Sequence run(Self me) {
    for (;;) {
      const Post goal{roll(dice, 64), roll(dice, 64)};
      while (me.read<Post>() != goal) {
        me.edit<Post>() = me.read<Post>().towards(goal);
        co_await me.wait(1);
      }
      me.send(partner, Report{word_at(goal), goal.x, goal.y});
      me.spawn(Arrow{me.world().get(partner), 1 + roll(dice, 3)});
      co_await me.wait(1 + roll(dice, 8));
    }
  }
};

struct Captain {
  Int guards = 1;
  Int first = 1;
  Int last = 1;

  void start(Self me) const {
    for (Int index = first; index <= last; ++index) {
      me.spawn(Guard{index, guard_name(partner_of(index, guards))}, {.name = guard_name(index)});
    }
    me.die();
  }
};

/// The same rules on plain arrays, to check the actors' answer against.
class PatrolWithoutActors {
 public:
  explicit PatrolWithoutActors(Int guards) {
    for (Int index = 1; index <= guards; ++index)
      guards_.push_back({index, std::size_t(partner_of(index, guards) - 1)});
  }

  void play_tick() {
    for (Guard& guard : guards_) {
      guard.seen = guard.post;
      guard.sum += std::exchange(guard.incoming, 0);
    }
    std::erase_if(arrows_, [&](Arrow& arrow) { return fly(arrow); });
    for (Guard& guard : guards_) {
      if (--guard.rest <= 0) walk(guard);
    }
  }
  Int sum(Int index) const { return guards_[std::size_t(index - 1)].sum; }

 private:
  struct Guard {
    Int dice;
    std::size_t partner;
    Post post;
    Post seen;
    std::optional<Post> goal;
    Int rest = 0;
    Int sum = 0;
    Int incoming = 0;
  };
  struct Arrow {
    Guard* target;
    Int damage;
    Post post;
    Int flown = 0;
  };

  /// Returns true once it has hit.
  static bool fly(Arrow& arrow) {
    const bool arrived = arrow.flown++ == 10;
    if (arrived) arrow.target->incoming += arrow.damage * (arrow.post.x - arrow.post.y);
    arrow.post = arrow.post.halfway_to(arrow.target->seen);
    return arrived;
  }

  void walk(Guard& guard) {
    if (!guard.goal) guard.goal = Post{roll(guard.dice, 64), roll(guard.dice, 64)};
    const Post goal = *guard.goal;
    if (std::exchange(guard.post, guard.post.towards(goal)) != goal) return;
    Guard& partner = guards_[guard.partner];
    partner.incoming += std::ssize(std::string_view(word_at(goal))) + goal.x + goal.y;
    arrows_.push_back({&partner, 1 + roll(guard.dice, 3)});
    guard.rest = 1 + roll(guard.dice, 8);
    guard.goal.reset();
  }

  std::vector<Guard> guards_;
  std::vector<Arrow> arrows_;
};

class Patrol final : public Workload {
 public:
  using Workload::Workload;

  void set_up(Setup& setup) override {
    setup.catalog.components<Tally>();
    HeatMap<Tally, &Tally::sum>::add_to(setup.catalog, 1000);
    if (crowd.scripted) return setup.scripts.push_back(setup.data_folder / "assets/stress/patrol");
    setup.catalog.kind<Arrow>("arrow").has(Post{}).vars<&Arrow::target, &Arrow::damage>();
    setup.catalog.kind<Guard>("guard")
        .has(Post{}, Tally{})
        .vars<&Guard::dice, &Guard::partner>()
        .handles<Report, Hit>();
    setup.catalog.kind<Captain>("captain").vars<&Captain::guards, &Captain::first, &Captain::last>();
  }

  /// Captains post the guards in the first tick, which is timed like the others.
  void populate(World& world) override {
    constexpr Int most_for_a_captain = 50'000;
    for (Int first = 1; first <= crowd.objects; first += most_for_a_captain) {
      const Int last = std::min(first + most_for_a_captain - 1, crowd.objects);
      world.spawn("captain", {.vars = {{"guards", crowd.objects}, {"first", first}, {"last", last}}});
    }
    spawn_heat_map(world, crowd);
  }

  std::vector<Finding> findings(const World& world) const override {
    PatrolWithoutActors expected(crowd.objects);
    for (Tick tick = 2; tick <= world.totals().ticks; ++tick) expected.play_tick();
    const auto checksum = [&](auto sum_of) {
      Int sum = 0;
      for (Int index = 1; index <= crowd.objects; ++index) {
        sum = ((sum + index * sum_of(index)) % modulus + modulus) % modulus;
      }
      return sum;
    };
    const auto actual_sum = [&](Int index) {
      const auto* tally = world.snapshot().find<Tally>(guard_name(index));
      return tally == nullptr ? 0 : tally->sum;
    };
    return {
        Finding::exactly("checksum", checksum(actual_sum), checksum([&](Int index) { return expected.sum(index); }))};
  }
};

}  // namespace
}  // namespace patrol

std::unique_ptr<Workload> make_patrol(const Crowd& crowd) { return std::make_unique<patrol::Patrol>(crowd); }

}  // namespace troupe::stress
