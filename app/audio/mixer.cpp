#include "audio/mixer.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::app {
namespace {

/// Each opens a decoder, so a crowd that all sound at once must not cost more than can be heard.
constexpr std::size_t most_starts_at_once = 2 * Mixer::most_effects;
constexpr std::size_t most_pieces_giving_way = 3;
constexpr float limiter_recovery = 4.0F / mix_rate;

void give_way(std::list<Voice>& from, std::list<Voice>::iterator voice, double seconds, std::list<Voice>& to,
              std::size_t most) {
  voice->fade_out(seconds);
  to.splice(to.end(), from, voice);
  if (to.size() > most) to.pop_front();
}

}  // namespace

void Mixer::play(std::span<const audio::Effect> effects) {
  std::vector<audio::Effect> loudest;
  const auto level = [&](const audio::Effect& effect) { return effect.manner.volume * clips_[effect.sound].loudness; };
  for (const audio::Effect& effect : effects) {
    if (!clips_.at(effect.sound).bytes || std::ranges::count(loudest, effect) > 0) continue;
    loudest.push_back(effect);
    if (loudest.size() > most_starts_at_once) loudest.erase(std::ranges::min_element(loudest, {}, level));
  }
  for (const audio::Effect& effect : loudest) start(effect);
}

void Mixer::start(const audio::Effect& effect) {
  effects_.emplace_back(clips_[effect.sound], effect.manner);
  if (effects_.size() <= most_effects) return;
  const auto faintest = std::ranges::min_element(effects_, {}, &Voice::audibility);
  if (&*faintest == &effects_.back()) return effects_.pop_back();
  give_way(effects_, faintest, 0, effects_giving_way_, most_effects);
}

void Mixer::follow(const audio::Track& track) {
  const audio::Playing& playing = track.playing;
  const double fade = double(playing.fade) / ticks_per_second;
  const audio::Track before = std::exchange(track_, track);
  if (track.name == before.name && track.number == before.number) {
    if (playing.volume != before.playing.volume && !music_.empty()) music_.front().fade_to(playing.volume, fade);
    return;
  }
  if (!music_.empty()) give_way(music_, music_.begin(), fade, music_giving_way_, most_pieces_giving_way);
  const auto clip = std::ranges::find(clips_, track.name, &Clip::name);
  if (clip == clips_.end() || !clip->bytes) return;
  Voice& voice = music_.emplace_back(*clip, audio::Manner{.volume = playing.fade > 0 ? 0 : playing.volume});
  voice.fade_to(playing.volume, fade);
  if (playing.loop) voice.loop_from(playing.loop_from);
}

void Mixer::render(std::span<Stereo> mix) {
  std::ranges::fill(mix, Stereo());
  const auto add = [&](std::list<Voice>& voices, float volume) {
    for (Voice& voice : voices) voice.add_to(mix, volume * volume);
    voices.remove_if(std::mem_fn(&Voice::is_over));
  };
  add(effects_, volumes_.effects);
  add(effects_giving_way_, volumes_.effects);
  add(music_, volumes_.music);
  add(music_giving_way_, volumes_.music);
  limit(mix);
}

/// A sum that is too loud is turned down at once, and comes back up over a quarter of a second.
void Mixer::limit(std::span<Stereo> mix) {
  for (Stereo& frame : mix) {
    const float peak = std::max({std::abs(frame.left), std::abs(frame.right), 1.0F});
    headroom_ = std::min(headroom_ + limiter_recovery, 1 / peak);
    frame = {frame.left * headroom_, frame.right * headroom_};
  }
}

}  // namespace troupe::app
