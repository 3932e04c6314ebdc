// --profile: the times of ticks, phases and hosts, in the Trace Event Format that Perfetto opens.
#include <troupe/stopwatch.hpp>

#include "outputs/output_file.hpp"
#include "outputs/outputs.hpp"

namespace troupe::app {
namespace {

using tools::Json;

class ProfileFile final : public Output {
 public:
  ProfileFile(World& world, const std::string& file) : world_(world), file_(file, "profile"), stopwatch_(world, true) {
    file_.add("[", track_name(world_track, "world"));
    file_.flush();
  }

  void after_tick() override {
    const std::vector<PhaseTime>& phases = stopwatch_.last_tick();
    const auto began = phases.front().began;
    add_slice("tick", world_track, {began, phases.back().began + phases.back().length - began},
              Json::object({{"tick", world_.snapshot().tick()}}));
    for (const PhaseTime& phase : phases) add_slice(phase.name, world_track, phase);
    for (const HostTime& host : stopwatch_.hosts()) {
      const std::uint32_t track = world_track + 1 + host.lane;
      while (last_track_ < track) {
        ++last_track_;
        file_.add(",\n", track_name(last_track_, "worker " + std::to_string(last_track_ - world_track)));
      }
      add_slice("host " + std::to_string(host.host), track, host);
    }
    file_.flush();
  }

  void finish() override {
    file_.add_text("]\n");
    file_.flush();
  }

 private:
  static constexpr std::uint32_t world_track = 1;

  static Json track_name(std::uint32_t track, const std::string& name) {
    return Json::object(
        {{"name", "thread_name"}, {"ph", "M"}, {"pid", 1}, {"tid", track}, {"args", Json::object({{"name", name}})}});
  }

  void add_slice(std::string_view name, std::uint32_t track, const Stretch& stretch, std::optional<Json> details = {}) {
    using Microseconds = std::chrono::duration<double, std::micro>;
    Json slice = Json::object({{"name", name},
                               {"ph", "X"},
                               {"pid", 1},
                               {"tid", track},
                               {"ts", Microseconds(stretch.began - opened_).count()},
                               {"dur", Microseconds(stretch.length).count()}});
    if (details) slice.set("args", std::move(*details));
    file_.add(",\n", slice);
  }

  World& world_;
  JsonFile file_;
  Stopwatch stopwatch_;
  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
  std::uint32_t last_track_ = world_track;
};

}  // namespace

std::unique_ptr<Output> open_profile(World& world, const std::string& file) {
  return std::make_unique<ProfileFile>(world, file);
}

}  // namespace troupe::app
