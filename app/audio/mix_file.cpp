#include "audio/mix_file.hpp"

#include <sndfile.h>

namespace troupe::app {

MixFile::MixFile(std::string file, std::vector<Clip> clips) : file_(std::move(file)) {
  SF_INFO form{.samplerate = mix_rate, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
  SNDFILE* opened = sf_open(file_.c_str(), SFM_WRITE, &form);
  if (opened == nullptr) throw Error(std::string("cannot write the mix: ") + sf_strerror(nullptr), {file_});
  handle_ = std::shared_ptr<SNDFILE>(opened, sf_close);
  mixer_.load(std::move(clips));
}

void MixFile::add(const TickOutput& tick) {
  static_assert(mix_rate % ticks_per_second == 0 && sizeof(Stereo) == 2 * sizeof(float));
  std::array<Stereo, mix_rate / ticks_per_second> mix;
  mixer_.play(tick.effects);
  mixer_.follow(tick.render.music);
  mixer_.render(mix);
  auto* handle = static_cast<SNDFILE*>(handle_.get());
  if (sf_writef_float(handle, reinterpret_cast<const float*>(mix.data()), mix.size()) != std::ssize(mix)) {
    throw Error(std::string("cannot write the mix: ") + sf_strerror(handle), {file_});
  }
}

}  // namespace troupe::app
