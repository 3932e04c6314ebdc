// What a tick gives out: printed lines, sounds, and the render list.
#include <troupe/builtins.hpp>

#include "model/phases.hpp"

namespace troupe::detail {
namespace {

Vec position_of(const State& state, Slot slot, Version version, Vec otherwise) {
  const void* position = state.table(type_of<Position>()).find(slot, version);
  return position == nullptr ? otherwise : static_cast<const Position*>(position)->vec();
}

/// Only now is the owner's position final, which is why neither physics nor attachment lags a frame behind.
Figure placed(const State& state, const Drawn& drawn) {
  Figure figure = drawn.figure;
  const Slot owner = RefCodec::slot(figure.owner);
  const Vec now = figure.screen ? Vec() : position_of(state, owner, Version::draft, {});
  const Vec before = figure.screen ? Vec() : position_of(state, owner, Version::published, now);
  figure.at = to_point(now + drawn.at);
  figure.motion = to_point(now - before);
  return figure;
}

/// Shows this tick's entries together with those kept from paused objects, and keeps those of whoever is paused now.
template <class T, class Before, class Owner, class Show>
void show_and_freeze(State& state, Log<T> Lane::*log, Log<T>& frozen, Before before, Owner owner, Show show) {
  Log<T>& merged = *state.lanes.front().*log;
  merged.insert(merged.end(), frozen.begin(), frozen.end());
  frozen.clear();
  auto entries = state.gather(log);
  if (!std::is_sorted(entries.begin(), entries.end(), before)) std::stable_sort(entries.begin(), entries.end(), before);
  for (const Ordered<T>* entry : entries) {
    show(entry->what);
    if (state.population.status(RefCodec::slot(owner(entry->what))) == Status::paused) frozen.push_back(*entry);
  }
}

void build_render_list(State& state) {
  RenderList& list = state.output.render;
  list.tick = state.tick;
  list.camera = {};
  show_and_freeze(
      state, &Lane::cameras, state.frozen_cameras, [](const auto* a, const auto* b) { return a->order < b->order; },
      [](const Framed& framed) { return framed.owner; }, [&](const Framed& framed) { list.camera = framed.camera; });
  list.previous_camera = state.tick == 1 ? list.camera : state.camera;
  state.camera = list.camera;

  list.figures.clear();
  show_and_freeze(
      state, &Lane::draws, state.frozen_draws,
      [](const auto* a, const auto* b) { return a->what.figure.layer < b->what.figure.layer; },
      [](const Drawn& drawn) { return drawn.figure.owner; },
      [&](const Drawn& drawn) { list.figures.push_back(placed(state, drawn)); });
}

}  // namespace

void collect_output(State& state) {
  TickOutput& output = state.output;
  output.printed.clear();
  for (const auto* entry : state.gather(&Lane::prints)) output.printed.append(entry->what).push_back('\n');
  output.sounds.clear();
  for (const auto* entry : state.gather(&Lane::sounds)) output.sounds.push_back(entry->what);
  if (state.options.drawing) build_render_list(state);
}

}  // namespace troupe::detail
