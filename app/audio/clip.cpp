#include "audio/clip.hpp"

#include <cmath>

#include "audio/decoder.hpp"

namespace troupe::app {
namespace {

double loudness_of(Decoder decoder) {
  constexpr int frames_weighed = 16'384;
  double energy = 0;
  int frames = 0;
  for (std::optional<Stereo> frame; frames < frames_weighed && (frame = decoder.next()); ++frames) {
    energy += (frame->left * frame->left + frame->right * frame->right) / 2;
  }
  return std::sqrt(energy / std::max(frames, 1));
}

}  // namespace

std::vector<Clip> load_clips(Files& files, const Assets& assets, std::vector<Problem>& warnings) {
  std::vector<Clip> clips;
  for (const Sound& sound : assets.sounds) {
    Clip& clip = clips.emplace_back(Clip{sound.name, std::make_shared<const std::string>(files.bytes(sound.file))});
    try {
      clip.loudness = loudness_of(Decoder(clip.bytes));
    } catch (const Error& error) {
      if (sound.is_wav_or_ogg()) throw Error(error.what(), {sound.file.generic_string()});
      warnings.push_back({{sound.file.generic_string()}, error.what() + std::string("; it will be silent")});
      clip.bytes = nullptr;
    }
  }
  return clips;
}

}  // namespace troupe::app
