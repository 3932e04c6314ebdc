#include "audio/speaker.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <SFML/Audio/SoundStream.hpp>
#include <SFML/System/Err.hpp>
#include <mutex>
#include <sstream>

namespace troupe::app {
namespace {

/// SFML keeps three chunks queued, and looks at them every 10 ms. Smaller ones would run dry, and larger ones lag.
constexpr std::size_t chunk_frames = 640;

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

class Speaker::Stream final : public sf::SoundStream {
 public:
  Stream() { initialize(2, mix_rate); }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() override { SoundStream::stop(); }

  std::mutex mutex;
  Mixer mixer;

 private:
  bool onGetData(Chunk& chunk) override {
    std::array<Stereo, chunk_frames> mix;
    const std::scoped_lock lock(mutex);
    mixer.render(mix);
    for (std::size_t frame = 0; frame < chunk_frames; ++frame) {
      samples_[2 * frame] = sf::Int16(mix[frame].left * INT16_MAX);
      samples_[2 * frame + 1] = sf::Int16(mix[frame].right * INT16_MAX);
    }
    chunk = {samples_.data(), samples_.size()};
    return true;
  }
  void onSeek(sf::Time /*place*/) override {}

  std::array<sf::Int16, 2 * chunk_frames> samples_{};
};

Speaker::Speaker() {
  const SilencedStandardError silenced;
  // SFML tells of a missing device only in words.
  std::stringbuf complaints;
  std::streambuf* const usual = sf::err().rdbuf(&complaints);
  stream_ = std::make_unique<Stream>();
  sf::err().rdbuf(usual);
  complaints.str().empty() ? stream_->play() : stream_.reset();
}

Speaker::~Speaker() = default;

void Speaker::use_mixer(const std::function<void(Mixer&)>& use) {
  if (!stream_) return;
  const std::scoped_lock lock(stream_->mutex);
  use(stream_->mixer);
}

}  // namespace troupe::app
