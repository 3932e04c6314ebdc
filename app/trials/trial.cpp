#include "trials/trial.hpp"

#include <fmt/format.h>

#include "os/process.hpp"
#include "outputs/output_file.hpp"

namespace troupe::app {
namespace {

Options with_usual_size(Options options) {
  const auto listed = stress::workloads.find(options.subject);
  if (listed != stress::workloads.end() && !options.objects) options.objects = listed->second.usual_objects;
  return options;
}

std::unique_ptr<stress::Workload> make_workload(const Options& options) {
  const auto listed = stress::workloads.find(options.subject);
  if (options.script && (listed == stress::workloads.end() || !listed->second.has_scripts)) {
    throw Error(fmt::format("--script is for skirmish, patrol, swarm and bounce, not for '{}'", options.subject), {});
  }
  if (listed == stress::workloads.end()) return nullptr;
  return listed->second.make(
      {options.objects.value_or(0), options.seeded_world().seed, options.script, options.seeded_world().drawing});
}

/// A bare word that names nothing was more likely meant for a workload than for a scene.
std::filesystem::path find_own_scene(const std::string& name, const Library& library) {
  try {
    return find_scene(name, library);
  } catch (const Error&) {
    if (std::filesystem::exists(name)) throw;
    std::vector<std::string> names;
    names.reserve(stress::workloads.size());
    for (const auto& listed : stress::workloads) names.push_back(listed.first);
    throw Error(unknown("workload", name, names), {});
  }
}

}  // namespace

Trial::Trial(const Options& options, const Library& library)
    : options_(with_usual_size(options)),
      workload_(make_workload(options_)),
      session_(load(library), options_),
      stopwatch_(session_.world()) {
  if (workload_) workload_->populate(session_.world());
  objects_ = options_.objects.value_or(session_.world().totals().objects);
}

Scene Trial::load(const Library& library) {
  os::forget_peak_memory();  // So that an earlier trial of this process does not count.
  Library sized = library;
  sized.crowd = options_.objects;
  if (workload_) sized.packages["workload"] = [this](Setup& setup) { workload_->set_up(setup); };
  Files files;
  const Node document = workload_ ? parse_document("packages = ['workload']\nscripts = []\nassets = []", "stress")
                                  : read_document(files, find_own_scene(options_.subject, library));
  Scene scene = load_scene(files, document, sized);
  check_outputs(options_, files, *scene.assets);
  scene.after_tick.emplace_back([this](World& /*world*/) { note_tick(); });
  return scene;
}

void Trial::note_tick() {
  const PhaseTime& last = stopwatch_.last_tick().back();
  const auto began = stopwatch_.last_tick().front().began;
  const auto ended = last.began + last.length;
  tick_times_.push_back(Stretch{began, ended - began}.milliseconds());
  if (options_.window || !pace_.due()) return;
  show_progress(fmt::format("{}: {} objects, tick {} of {}, {:.2f} ms", options_.subject, grouped(objects_),
                            tick_times_.size(), options_.ticks.value_or(0), tick_times_.back()));
}

Measurements Trial::measure() {
  show_progress("");
  const World& world = session_.world();
  const int threads = options_.world.threads;
  Measurements measured{.workload = options_.subject,
                        .objects = objects_,
                        .threads = threads > 0 ? threads : int(std::thread::hardware_concurrency()),
                        .ticks = std::ssize(tick_times_),
                        .tick = tick_times(),
                        .serial_share = stopwatch_.serial_share(),
                        .peak_bytes = os::peak_memory()};
  const double seconds = measured.tick.mean * double(measured.ticks) / 1000;
  if (seconds > 0) measured.messages_per_second = double(world.totals().messages) / seconds;
  for (const PhaseTime& phase : stopwatch_.all_ticks()) {
    measured.phases.emplace_back(phase.name, phase.milliseconds() / double(measured.ticks));
  }
  if (workload_) measured.findings = workload_->findings(world);
  return measured;
}

}  // namespace troupe::app
