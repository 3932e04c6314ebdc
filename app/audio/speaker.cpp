#include "audio/speaker.hpp"

#include <SFML/Audio/SoundStream.hpp>
#include <SFML/System/Err.hpp>
#include <mutex>
#include <sstream>

#include "os/process.hpp"
#include "sfml/versions.hpp"

namespace troupe::app {
namespace {

/// SFML keeps three chunks queued, and looks at them every 10 ms. Smaller ones would run dry, and larger ones lag.
constexpr std::size_t chunk_frames = 640;

}  // namespace

class Speaker::Stream final : public sf::SoundStream {
 public:
  Stream() { initialize(2, mix_rate TROUPE_SFML_STEREO); }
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
      samples_[2 * frame] = std::int16_t(mix[frame].left * INT16_MAX);
      samples_[2 * frame + 1] = std::int16_t(mix[frame].right * INT16_MAX);
    }
    chunk = {samples_.data(), samples_.size()};
    return true;
  }
  void onSeek(sf::Time /*place*/) override {}

  std::array<std::int16_t, 2 * chunk_frames> samples_{};
};

Speaker::Speaker() {
  // Drivers write to the descriptor itself while they look for a device, and have no switch to stop them.
  os::without_standard_error([&] {
    std::stringbuf complaints;
    std::streambuf* const usual = sf::err().rdbuf(&complaints);
    stream_ = std::make_unique<Stream>();
    sf::err().rdbuf(usual);
    sfml::found_speaker(!complaints.str().empty()) ? stream_->play() : stream_.reset();
  });
}

Speaker::~Speaker() = default;

void Speaker::use_mixer(const std::function<void(Mixer&)>& use) {
  if (!stream_) return;
  const std::scoped_lock lock(stream_->mutex);
  use(stream_->mixer);
}

}  // namespace troupe::app
