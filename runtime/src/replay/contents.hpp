// A recording, read and checked. Its paths only name copies in memory. Constant once read: any thread.
#pragma once

#include <map>
#include <set>

#include <troupe/recording.hpp>

#include "assets/media_files.hpp"
#include "replay/format.hpp"
#include "scene/recorded_scene.hpp"

namespace troupe::detail {

struct RecordedFile {
  std::filesystem::path path;
  std::optional<FileCopy> copy;  ///< None if it was removed.
  std::optional<ImageSize> art;  ///< For shipped art, whose bytes are not recorded.
};

/// The opening scene, or a reload.
struct RecordedLoad {
  Tick before_tick = 0;
  std::vector<RecordedFile> changes;
  std::filesystem::path scene;
  RecordedTerms terms;
};

/// Its fields can only be decoded once its scene is loaded, so it stays as text until then.
struct RecordedInput {
  Tick tick = 0;
  int line = 0;
  std::string text;
};

struct Contents {
  Tick length() const { return static_cast<Tick>(checks.size() / check_digits); }

  std::uint64_t seed = 0;
  std::map<std::string, std::string> launch;
  std::vector<RecordedLoad> loads;
  std::vector<RecordedInput> inputs;
  std::set<Ref> refs;  ///< Those that inputs hold, without their slots.
  std::set<std::string> limits_held;
  std::string checks;
  std::map<Tick, std::string> hashes;
  Replay::Ending ending = Replay::Ending::cut_off;
};

/// Throws Error if the bytes are no recording, are from a later release, or have no intact beginning.
Contents read_recording(std::string_view bytes, const std::string& name, const std::filesystem::path& data_folder,
                        bool trusted);

/// Runs the step, and blames whatever it throws on that line of the recording.
void blame_on(const Location& line, const std::function<void()>& step);

}  // namespace troupe::detail
