#include "audio/mixer.hpp"

#include <sndfile.h>

#include <numbers>
#include "support/catch.hpp"

#include "support/scratch.hpp"

namespace troupe::app {
namespace {

constexpr int wav_of_floats = SF_FORMAT_WAV | SF_FORMAT_FLOAT;

std::vector<float> tone(double hertz, double seconds, int rate = mix_rate) {
  std::vector<float> samples(std::size_t(seconds * rate));
  for (std::size_t at = 0; at < samples.size(); ++at)
    samples[at] = float(0.4 * std::sin(2 * std::numbers::pi * hertz * double(at) / rate));
  return samples;
}

/// The height of the wave of that pitch.
double level_of(double hertz, const std::vector<Stereo>& mix, float Stereo::*side = &Stereo::left) {
  Vec sum;
  for (std::size_t at = 0; at < mix.size(); ++at) {
    const double phase = 2 * std::numbers::pi * hertz * double(at) / mix_rate;
    sum = sum + Vec{std::cos(phase), std::sin(phase)} * (mix[at].*side);
  }
  return 2 * sum.length() / double(mix.size());
}

struct Studio {
  void record(const std::string& name, const std::vector<float>& samples, int format = wav_of_floats,
              int rate = mix_rate) {
    SF_INFO info{.samplerate = rate, .channels = 1, .format = format};
    SNDFILE* file = sf_open((folder.path() / name).c_str(), SFM_WRITE, &info);
    REQUIRE(file != nullptr);
    sf_write_float(file, samples.data(), std::ssize(samples));
    sf_close(file);
    assets = load_assets(files, {folder.path()});
    mixer.load(load_clips(files, assets, assets.warnings));
    CHECK(assets.warnings.empty());
  }

  void play(const char* name, const audio::Manner& manner = {}) {
    mixer.play(std::array{audio::Effect{assets.sound_index(name), manner}});
  }

  std::vector<Stereo> hear(double seconds) {
    std::vector<Stereo> mix(std::size_t(seconds * mix_rate));
    mixer.render(mix);
    return mix;
  }

  testing::Scratch folder;
  Files files;
  Assets assets;
  Mixer mixer;
};

}  // namespace

TEST_CASE("every format plays at its own pitch, and loops with no gap") {
  const auto [name, format] = GENERATE(table<std::string, int>({{"a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_U8},
                                                                {"a.wav", SF_FORMAT_WAVEX | SF_FORMAT_PCM_24},
                                                                {"a.WAV", SF_FORMAT_WAV | SF_FORMAT_DOUBLE},
                                                                {"a.wav", SF_FORMAT_WAV | SF_FORMAT_ULAW},
                                                                {"a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
                                                                {"a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                                                {"a.opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
                                                                {"a.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}}));
  CAPTURE(name, format);
  Studio studio;
  studio.record(name, tone(440, 0.5, 48'000), format, 48'000);
  studio.mixer.follow({"a", {.loop_from = 0.25}, 1});
  // Any gap or overlap would put the rounds out of phase.
  CHECK(level_of(440, studio.hear(2)) == Approx(0.4).margin(0.02));
}

TEST_CASE("music goes back to its loop point, to the very sample") {
  Studio studio;
  studio.record("steps.wav", {0.1F, 0.2F, 0.3F, 0.4F});
  studio.mixer.follow({"steps", {.loop_from = 2.0 / mix_rate}, 1});
  const std::vector<Stereo> mix = studio.hear(0.001);
  for (std::size_t at = 0; at < mix.size(); ++at)
    REQUIRE(mix[at].right == Approx(0.1 * double(at < 2 ? at + 1 : 3 + at % 2)));
}

TEST_CASE("one piece fades into another, and each sort has its own volume") {
  Studio studio;
  studio.record("low.wav", tone(200, 1));
  studio.record("high.wav", tone(900, 1));
  studio.mixer.follow({"low", {}, 1});
  studio.hear(0.1);
  studio.mixer.follow({"high", {.fade = 60}, 2});
  const std::vector<Stereo> crossing = studio.hear(0.5);
  CHECK(level_of(200, crossing) == Approx(0.3).margin(0.01));
  CHECK(level_of(900, crossing) == Approx(0.1).margin(0.01));
  studio.hear(0.5);
  studio.mixer.set_volumes({.music = 0.5});
  studio.play("low");
  const std::vector<Stereo> both = studio.hear(0.5);
  CHECK(level_of(200, both) == Approx(0.4).margin(0.01));
  CHECK(level_of(900, both) == Approx(0.1).margin(0.01));
  studio.mixer.follow({"", {}, 3});
  CHECK(level_of(900, studio.hear(0.5)) < 0.005);
}

TEST_CASE("an effect has its volume, pitch and pan") {
  Studio studio;
  studio.record("a.wav", tone(300, 1));
  studio.play("a", {.volume = 0.5, .pitch = 2, .pan = 1});
  const std::vector<Stereo> mix = studio.hear(0.5);
  CHECK(level_of(600, mix, &Stereo::right) == Approx(0.2).margin(0.01));
  CHECK(level_of(600, mix, &Stereo::left) == 0);
  CHECK(level_of(600, studio.hear(0.1), &Stereo::right) < 0.005);
}

TEST_CASE("in a din the least audible give way, music never does, and nothing clips") {
  Studio studio;
  studio.record("blip.wav", tone(2000, 0.2));
  studio.record("gong.wav", tone(100, 3));
  studio.record("tune.wav", tone(700, 1));
  studio.mixer.follow({"tune", {.volume = 0.01}, 1});
  studio.play("gong");
  for (int blip = 0; blip < 100; ++blip) studio.play("blip");
  for (const Stereo frame : studio.hear(1)) REQUIRE(std::abs(frame.left) <= 1.0001F);
  const std::vector<Stereo> after = studio.hear(1);
  CHECK(level_of(100, after) == Approx(0.4).margin(0.01));
  CHECK(level_of(700, after) == Approx(0.004).margin(0.001));
}

}  // namespace troupe::app
