// Crowds for `troupe stress`, made of ordinary objects on the public API. docs/performance.md describes each.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <troupe/scene.hpp>
#include <troupe/world.hpp>

namespace troupe::stress {

struct Crowd {
  Int objects = 0;
  std::uint64_t seed = 1;
  bool scripted = false;
  bool shown = false;  ///< Someone is watching, so a workload that draws nothing adds an object that charts it.
};

/// A figure that a run has produced, and the range in which a right run has it.
struct Finding {
  static Finding exactly(std::string name, Int value, Int expected) {
    return {std::move(name), value, expected, expected};
  }
  bool right() const { return lowest <= value && value <= highest; }

  std::string name;
  Int value = 0;
  Int lowest = 0;
  Int highest = forever;
};

/// One run of a workload: it is set up like a package, fills a world, and checks what came of it.
class Workload {
 public:
  explicit Workload(const Crowd& of_crowd) : crowd(of_crowd) {}
  virtual ~Workload() = default;

  virtual void set_up(Setup& setup) = 0;
  virtual void populate(World& world) = 0;
  virtual std::vector<Finding> findings(const World& world) const = 0;

 protected:
  const Crowd crowd;
};

std::unique_ptr<Workload> make_bounce(const Crowd& crowd);
std::unique_ptr<Workload> make_broadcast(const Crowd& crowd);
std::unique_ptr<Workload> make_churn(const Crowd& crowd);
std::unique_ptr<Workload> make_fan_in(const Crowd& crowd);
std::unique_ptr<Workload> make_idle(const Crowd& crowd);
std::unique_ptr<Workload> make_patrol(const Crowd& crowd);
std::unique_ptr<Workload> make_ring(const Crowd& crowd);
std::unique_ptr<Workload> make_skirmish(const Crowd& crowd);
std::unique_ptr<Workload> make_swarm(const Crowd& crowd);

struct Listing {
  std::unique_ptr<Workload> (*make)(const Crowd& crowd);
  Int usual_objects = 100'000;
  bool has_scripts = false;
};

inline const std::map<std::string, Listing> workloads{{"bounce", {make_bounce, 5000, true}},
                                                      {"broadcast", {make_broadcast}},
                                                      {"churn", {make_churn}},
                                                      {"fan-in", {make_fan_in}},
                                                      {"idle", {make_idle}},
                                                      {"patrol", {make_patrol, 10'000, true}},
                                                      {"ring", {make_ring}},
                                                      {"skirmish", {make_skirmish, 100'000, true}},
                                                      {"swarm", {make_swarm, 5000, true}}};

}  // namespace troupe::stress
