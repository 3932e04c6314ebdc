#include "outputs/outputs.hpp"

#include "console/console.hpp"
#include "outputs/kept_games.hpp"

namespace troupe::app {

class RecordingFile final : public Output {
 public:
  RecordingFile(World& world, const std::filesystem::path& file, const Scene& scene, std::uint64_t seed)
      : path(file), recorder(file, scene, seed), world_(world) {}

  void reloaded(const Scene& scene) override { recorder.reloaded(world_, scene); }
  void before_tick() override { recorder.before_tick(world_); }
  void after_tick() override { recorder.after_tick(world_); }
  void finish() override { recorder.finish(world_); }

  const std::filesystem::path path;
  Recorder recorder;

 private:
  World& world_;
};

Outputs::Outputs(World& world, const Scene& scene, const Options& options) {
  const std::uint64_t seed = options.seeded_world().seed;
  if (!options.record.empty()) {
    outputs_.push_back(std::make_unique<RecordingFile>(world, options.record, scene, seed));
  } else if (options.keep_game && !kept_games_folder().empty()) {
    try {
      unasked_ = outputs_.emplace_back(std::make_unique<RecordingFile>(world, place_for_game(), scene, seed)).get();
    } catch (const Error& error) {
      tell(std::string("warning: ") + error.what());
    }
  }
  if (!options.profile.empty()) outputs_.push_back(open_profile(world, options.profile));
  if (!options.trace.empty()) outputs_.push_back(open_trace(world, options.trace, options.trace_filter));
}

template <class Call>
void Outputs::each(Call call) {
  for (std::unique_ptr<Output>& output : outputs_) {
    try {
      if (output) call(*output);
    } catch (const Error& error) {
      tell(std::string(error.what()) + "; it ends here");
      complete_ = complete_ && output.get() == unasked_;
      output.reset();
    }
  }
}

void Outputs::reloaded(const Scene& scene) {
  each([&](Output& output) { output.reloaded(scene); });
}

void Outputs::before_tick() { each(std::mem_fn(&Output::before_tick)); }
void Outputs::after_tick() { each(std::mem_fn(&Output::after_tick)); }

RecordingFile* Outputs::recording_file() const {
  return outputs_.empty() ? nullptr : dynamic_cast<RecordingFile*>(outputs_.front().get());
}

std::filesystem::path Outputs::recording() const { return recording_file() != nullptr ? recording_file()->path : ""; }

std::optional<Recorder::Mark> Outputs::mark() const {
  return recording_file() != nullptr ? std::optional(recording_file()->recorder.mark()) : std::nullopt;
}

void Outputs::go_back(const std::optional<Recorder::Mark>& mark) {
  each([&](Output& output) {
    &output == recording_file() ? recording_file()->recorder.go_back(*mark) : output.finish();
  });
  const auto is_another = [&](const auto& output) { return output && output.get() != recording_file(); };
  if (std::ranges::any_of(outputs_, is_another)) tell("the game has gone back, so its trace or profile ends here");
  outputs_.resize(recording_file() != nullptr ? 1 : 0);
}

bool Outputs::finish() {
  each(std::mem_fn(&Output::finish));
  outputs_.clear();
  return complete_;
}

}  // namespace troupe::app
