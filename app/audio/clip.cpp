#include "audio/clip.hpp"

#include <SFML/Audio/InputSoundFile.hpp>

namespace troupe::app {
namespace {

constexpr sf::Uint64 most_samples = 64'000'000;  // Over ten minutes of stereo.

Clip decode_sound(const std::string& bytes, const Location& file) {
  sf::InputSoundFile decoder;
  if (!decoder.openFromMemory(bytes.data(), bytes.size()) || decoder.getSampleRate() == 0) {
    throw Error("this sound cannot be decoded; save it as WAV with whole-number samples, or as Ogg Vorbis", file);
  }
  if (decoder.getChannelCount() > 2) throw Error("a sound must be mono or stereo", file);
  Clip clip{{}, decoder.getChannelCount(), decoder.getSampleRate()};
  // The header's count may be wrong: a WAV that was written to a pipe claims to be endless.
  constexpr std::size_t block = 1 << 16;
  for (std::size_t filled = 0; filled == clip.samples.size(); filled += block) {
    if (filled > most_samples) throw Error("this sound is too long for a sound effect", file);
    clip.samples.resize(filled + block);
    clip.samples.resize(filled + decoder.read(&clip.samples[filled], block));
  }
  clip.samples.shrink_to_fit();
  return clip;
}

}  // namespace

std::vector<Clip> decode_sounds(Files& files, const Assets& assets) {
  std::vector<Clip> clips;
  clips.reserve(assets.sounds.size());
  for (const Sound& sound : assets.sounds)
    clips.push_back(decode_sound(files.bytes(sound.file), {sound.file.string()}));
  return clips;
}

}  // namespace troupe::app
