// What a tick gives out: printed lines, sounds, and the render list.
#include <troupe/builtins.hpp>

#include "commit/phases.hpp"

namespace troupe::detail {
namespace {

Vec position_of(const Store& store, Slot slot, Version version, Vec otherwise) {
  const void* position = store.components[type_of<Position>()].find(slot, version);
  return position == nullptr ? otherwise : static_cast<const Position*>(position)->vec();
}

/// Only now is the owner's position final, which is why neither physics nor attachment lags a frame behind.
Figure placed(const Store& store, const Drawn& drawn) {
  Figure figure = drawn.figure;
  const Slot owner = RefCodec::slot(figure.owner);
  const Vec now = figure.screen ? Vec() : position_of(store, owner, Version::draft, {});
  const Vec before = figure.screen ? Vec() : position_of(store, owner, Version::published, now);
  figure.at = to_point(now + drawn.at);
  figure.motion = to_point(now - before);
  return figure;
}

/// Shows this tick's entries together with those kept from paused objects, and keeps those of whoever is paused now.
template <class T, class Before, class Owner, class Show>
void show_and_freeze(const Store& store, Scratch& scratch, Log<T>& frozen, Before before, Owner owner, Show show) {
  Log<T>& merged = scratch.world_logs().of<T>();
  merged.insert(merged.end(), frozen.begin(), frozen.end());
  frozen.clear();
  auto entries = scratch.gather<T>();
  if (!std::is_sorted(entries.begin(), entries.end(), before)) std::stable_sort(entries.begin(), entries.end(), before);
  for (const Ordered<T>* entry : entries) {
    show(entry->what);
    if (store.population.status(RefCodec::slot(owner(entry->what))) == Status::paused) frozen.push_back(*entry);
  }
}

/// One that has just died is still where it was.
draw::Camera placed(const Store& store, const draw::Camera& camera) {
  const Slot slot = camera.follow ? store.population.recall(camera.follow) : no_slot;
  if (slot == no_slot) return {camera.offset, camera.scale};
  const Vec before = position_of(store, slot, Version::published, {});
  return {camera.offset + position_of(store, slot, Version::draft, before), camera.scale};
}

void add_particles(const Store& store, Scratch& scratch, ParticleCloud& cloud, std::vector<Figure>& figures) {
  for (const auto* entry : scratch.gather<Emitted>()) {
    const auto& [speck, particles] = entry->what;
    cloud.add(placed(store, Drawn{speck, particles.at}), particles, store.tick);
  }
  const auto drawn = std::ssize(figures);
  cloud.show(store.tick, figures);
  std::ranges::stable_sort(figures.begin() + drawn, figures.end(), {}, &Figure::layer);
  std::ranges::inplace_merge(figures, figures.begin() + drawn, {}, &Figure::layer);
}

void collect_sound(Scratch& scratch, Output& output) {
  TickOutput& now = output.last_tick;
  now.sounds.clear();
  now.effects.clear();
  for (const auto* entry : scratch.gather<Sounded>()) {
    now.sounds.push_back(entry->what.effect.sound);
    now.effects.push_back(entry->what.effect);
  }
  for (const auto* entry : scratch.gather<MusicChanged>()) {
    const audio::Track& next = entry->what.track;
    const bool plays_on = next.name == output.music.name && next.playing.loop && output.music.playing.loop;
    output.music = {next.name, next.playing, output.music.number + (plays_on ? 0 : 1)};
  }
  now.render.music = output.music;
}

void build_render_list(const Store& store, Scratch& scratch, Output& output) {
  RenderList& list = output.last_tick.render;
  list.tick = store.tick;
  list.camera = {};
  show_and_freeze(
      store, scratch, output.frozen_cameras, [](const auto* a, const auto* b) { return a->order < b->order; },
      [](const Framed& framed) { return framed.owner; },
      [&](const Framed& framed) { list.camera = placed(store, framed.camera); });
  list.previous_camera = store.tick == 1 ? list.camera : output.camera;
  output.camera = list.camera;

  list.figures.clear();
  show_and_freeze(
      store, scratch, output.frozen_draws,
      [](const auto* a, const auto* b) { return a->what.figure.layer < b->what.figure.layer; },
      [](const Drawn& drawn) { return drawn.figure.owner; },
      [&](const Drawn& drawn) { list.figures.push_back(placed(store, drawn)); });
  add_particles(store, scratch, output.particles, list.figures);
}

}  // namespace

void collect_output(const Store& store, Scratch& scratch, Output& output) {
  TickOutput& now = output.last_tick;
  now.printed.clear();
  for (const auto* entry : scratch.gather<Printed>()) now.printed.append(entry->what.line).push_back('\n');
  for (const auto* entry : scratch.gather<Warned>()) {
    if (output.warnings_given.insert(entry->what.text).second) now.warnings.push_back(entry->what.text);
  }
  for (std::string& warning : std::exchange(output.warnings_owed, {})) now.warnings.push_back(std::move(warning));
  collect_sound(scratch, output);
  now.requests.clear();
  for (const auto* entry : scratch.gather<WindowAsked>()) now.requests.push_back(entry->what.request);
  if (scratch.commons.notes.draws) build_render_list(store, scratch, output);
}

}  // namespace troupe::detail
