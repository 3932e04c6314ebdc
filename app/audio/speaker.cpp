#include "audio/speaker.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <SFML/System/Err.hpp>
#include <sstream>

namespace troupe::app {
namespace {

constexpr std::size_t voice_count = 32;

/// ALSA and OpenAL write to the descriptor itself while they look for a device, and have no switch to stop them.
class SilencedStandardError {
 public:
  SilencedStandardError() : original_(::dup(STDERR_FILENO)) {
    const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (original_ >= 0) ::dup2(nowhere, STDERR_FILENO);
    ::close(nowhere);
  }
  SilencedStandardError(const SilencedStandardError&) = delete;
  SilencedStandardError& operator=(const SilencedStandardError&) = delete;
  ~SilencedStandardError() {
    ::dup2(original_, STDERR_FILENO);
    ::close(original_);
  }

 private:
  int original_;
};

}  // namespace

Speaker::Speaker() {
  const SilencedStandardError silenced;
  // SFML tells of a missing device only in words, and looks for one again whenever it loads a sound.
  std::stringbuf complaints;
  std::streambuf* const usual = sf::err().rdbuf(&complaints);
  voices_.resize(voice_count);
  sf::err().rdbuf(usual);
  if (!complaints.str().empty()) voices_.clear();
}

void Speaker::load(const std::vector<Clip>& clips) {
  if (voices_.empty()) return;
  for (sf::Sound& voice : voices_) voice.resetBuffer();
  buffers_ = std::vector<sf::SoundBuffer>(clips.size());
  for (std::size_t index = 0; index < clips.size(); ++index) {
    const Clip& clip = clips[index];
    buffers_[index].loadFromSamples(clip.samples.data(), clip.samples.size(), clip.channels, clip.samples_per_second);
  }
}

void Speaker::play(std::uint32_t clip) {
  if (voices_.empty()) return;
  for (std::size_t tried = 0; tried < voice_count && voices_[next_voice_].getStatus() == sf::Sound::Playing; ++tried) {
    next_voice_ = (next_voice_ + 1) % voice_count;
  }
  sf::Sound& voice = voices_[next_voice_];
  next_voice_ = (next_voice_ + 1) % voice_count;
  voice.setBuffer(buffers_[clip]);
  voice.play();
}

void Speaker::set_loudness(float loudness) {
  for (sf::Sound& voice : voices_) voice.setVolume(100 * loudness * loudness);
}

}  // namespace troupe::app
