// The calls with which an object plays effects and music. Like draws, they are checked whether or not anyone listens.
#include "turn/showing.hpp"

namespace troupe {
namespace {

constexpr Number loudest = 4;
constexpr Tick longest_fade = Tick{3600} * ticks_per_second;

/// A value that is worked out, as from a distance, may well stray out of range. Only NaN is a mistake.
Number within(Number value, Number low, Number high, std::string_view what) {
  if (std::isnan(value)) detail::fail("the {} is NaN", what);
  return std::clamp(value, low, high);
}

std::uint32_t sound_named(detail::Turn& turn, std::string_view name) {
  detail::count_draw(turn);
  const Assets& assets = turn.store.schema().assets();
  return assets.sound_index(detail::asset_name(turn, assets.sounds, name));
}

}  // namespace

void Self::sound(std::string_view name) const { sound(name, {}); }

void Self::sound(std::string_view name, const audio::Manner& manner) const {
  turn_->log(detail::Sounded{{sound_named(*turn_, name),
                              {within(manner.volume, 0, loudest, "volume"), within(manner.pitch, 0.125, 8, "pitch"),
                               within(manner.pan, -1, 1, "pan")}}});
}

void Self::play_music(std::string_view name, const audio::Playing& playing) const {
  const Sound& sound = turn_->store.schema().assets().sounds[sound_named(*turn_, name)];
  turn_->log(detail::MusicChanged{
      {sound.name,
       {within(playing.volume, 0, loudest, "volume"), std::clamp<Tick>(playing.fade, 0, longest_fade), playing.loop,
        within(playing.loop_from, -1, 1e6, "loop point")}}});
}

void Self::stop_music(Tick fade) const {
  detail::count_draw(*turn_);
  turn_->log(detail::MusicChanged{{"", {.fade = std::clamp<Tick>(fade, 0, longest_fade)}}});
}

}  // namespace troupe
