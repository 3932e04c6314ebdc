#include "audio/decoder.hpp"

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

#include <fmt/format.h>

#include <troupe/error.hpp>

namespace troupe::app {
namespace {

constexpr int lowest_rate = 1000;
constexpr int highest_rate = 384'000;
constexpr sf_count_t block_frames = 512;
constexpr Int mp3_run_up = 16'384;

/// A file of floats may hold anything.
float tamed(float sample) { return std::isnan(sample) ? 0 : std::clamp(sample, -4.0F, 4.0F); }

}  // namespace

struct Decoder::File {
  static File& of(void* self) { return *static_cast<File*>(self); }
  static sf_count_t length(void* self) { return std::ssize(*of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).place; }
  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(self) : length(self);
    return of(self).place = from + std::clamp(offset, -from, length(self) - from);
  }
  static sf_count_t read(void* into, sf_count_t count, void* self) {
    const auto copied =
        sf_count_t(of(self).bytes->copy(static_cast<char*>(into), std::size_t(count), std::size_t(tell(self))));
    of(self).place += copied;
    return copied;
  }

  std::shared_ptr<const std::string> bytes;
  sf_count_t place = 0;
  SF_INFO info{};
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle{nullptr, sf_close};
  Int frame = 0;
  std::array<float, 2 * block_frames> block{};
  sf_count_t frames_in_block = 0;
  sf_count_t frames_taken = 0;
};

Decoder::Decoder(std::shared_ptr<const std::string> bytes) : file_(new File{std::move(bytes)}) {
  static SF_VIRTUAL_IO memory{File::length, File::seek, File::read, nullptr, File::tell};
  static std::mutex opening;  // libsndfile keeps the outcome in globals.
  const std::scoped_lock lock(opening);
  file_->handle.reset(sf_open_virtual(&memory, SFM_READ, &file_->info, file_.get()));
  if (!file_->handle) throw Error(fmt::format("this sound cannot be decoded ({})", sf_strerror(nullptr)), {});
  if (file_->info.channels > 2) throw Error("a sound must be mono or stereo", {});
  if (frames_per_second() < lowest_rate || frames_per_second() > highest_rate) {
    throw Error(fmt::format("a sound has from {} to {} samples a second", lowest_rate, highest_rate), {});
  }
}

Decoder::Decoder(Decoder&& other) noexcept = default;
Decoder& Decoder::operator=(Decoder&& other) noexcept = default;
Decoder::~Decoder() = default;

int Decoder::frames_per_second() const { return file_->info.samplerate; }
double Decoder::seconds_left() const { return double(file_->info.frames - file_->frame) / frames_per_second(); }

Int Decoder::loop_point() const {
  SF_INSTRUMENT sampler{};
  const bool has_one = sf_command(file_->handle.get(), SFC_GET_INSTRUMENT, &sampler, sizeof sampler) == SF_TRUE;
  return has_one && sampler.loop_count > 0 ? sampler.loops[0].start : 0;
}

std::optional<Stereo> Decoder::next() {
  File& file = *file_;
  if (file.frames_taken == file.frames_in_block) {
    file.frames_in_block = std::max<sf_count_t>(sf_readf_float(file.handle.get(), file.block.data(), block_frames), 0);
    file.frames_taken = 0;
    if (file.frames_in_block == 0) return std::nullopt;
  }
  ++file.frame;
  const auto first = std::size_t(file.frames_taken++ * file.info.channels);
  return Stereo{tamed(file.block[first]), tamed(file.block[first + std::size_t(file.info.channels) - 1])};
}

void Decoder::go_to(Int frame) {
  // A frame of MP3 leans on those before it, and is silent without them.
  const Int run_up = (file_->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG ? mp3_run_up : 0;
  const Int goal = frame + run_up / 4 < file_->info.frames ? frame : 0;
  file_->frame = std::max<Int>(goal - run_up, 0);
  sf_seek(file_->handle.get(), file_->frame, SEEK_SET);
  file_->frames_in_block = file_->frames_taken = 0;
  while (file_->frame < goal && next()) {
  }
}

}  // namespace troupe::app
