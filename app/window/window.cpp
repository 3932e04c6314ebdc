#include "window/window.hpp"

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Window/Clipboard.hpp>

#include <troupe/user_files.hpp>

#include "audio/speaker.hpp"
#include "console/console.hpp"
#include "exporting/exported_game.hpp"
#include "input/prompts.hpp"
#include "inspector/inspector.hpp"
#include "playback/media.hpp"
#include "render/painter.hpp"
#include "render/renderer.hpp"
#include "render/shapes.hpp"
#include "sfml/versions.hpp"
#include "window/devices.hpp"
#include "window/key_router.hpp"
#include "window/mouse_reader.hpp"
#include "window/overlay.hpp"
#include "window/placement.hpp"
#include "window/volume_knob.hpp"

namespace troupe::app {
namespace {

sf::String title_of(const WindowSettings& settings) {
  const auto game = settings.title == WindowSettings().title ? exported_game() : std::nullopt;
  const std::string title = game ? game->filename().generic_string() : settings.title;
  return sf::String::fromUtf8(title.begin(), title.end());
}

/// Vertical sync sets the pace where it works, and this is only a ceiling. A software renderer has no sync, and takes
/// its frames out of the game's own processor time.
Clock::duration shortest_frame(const Renderer& renderer) {
  return renderer.in_software() ? tick_length : tick_length / 6;
}

/// Covers whatever was drawn outside the view.
void add_bars(Mesh& mesh, const Viewport& viewport, sf::Vector2f window) {
  const auto cover = [&](sf::Vector2f low, sf::Vector2f high) {
    if (high.x > low.x && high.y > low.y) add_rectangle(mesh, (low + high) / 2.0F, high - low, 0, Brush{});
  };
  const sf::Vector2f end = viewport.corner + viewport.size;
  cover({0, 0}, {viewport.corner.x, window.y});
  cover({0, 0}, {window.x, viewport.corner.y});
  cover({end.x, 0}, window);
  cover({0, end.y}, window);
}

class Window {
 public:
  Window(const os::DisplayConnection& display, const std::shared_ptr<const Media>& media)
      : display_(display),
        settings_(user_config_folder(), tell),
        window_(first_size(media->window.size, settings_.get()), title_of(media->window)),
        placement_(window_, display, settings_),
        devices_(sfml::handle_of(window_)),
        knob_(settings_) {
    window_.setVerticalSyncEnabled(true);
    sfml::set_icon(window_, sf::Vector2u(media->icon.size()), media->icon.bytes());
    adopt(media);
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() { placement_.remember(); }

  /// Returns false if the window was closed.
  bool show(const Playable& playable, Simulation& simulation) {
    Inspector inspector(simulation, playable.graph);
    Metronome metronome(Clock::now(), shortest_frame(renderer_), 0);
    hear_ = playable.hear;
    while (!simulation.over()) {
      if (display_.destroyed(sfml::handle_of(window_)) || !handle_events(simulation, inspector)) return false;
      const Frame& frame = simulation.newest();
      if (frame.media != media_) forward(adopt(frame.media), simulation);
      for (const WindowRequest& request : simulation.take_requests()) grant(request);
      speaker_.use_mixer([&, effects = simulation.take_sounds(*media_)](Mixer& mixer) {
        mixer.set_volumes(knob_.volumes());
        mixer.play(effects);
        mixer.follow(frame.list.music);
      });
      draw(frame, inspector);
      for (const auto& hook : playable.after_frame) hook(frame.list);
      std::this_thread::sleep_until(metronome.next(Clock::now()));
    }
    return true;
  }

 private:
  /// Returns the commands that went down or up because the bindings changed.
  std::vector<Input> adopt(std::shared_ptr<const Media> media) {
    media_ = std::move(media);
    window_.setTitle(title_of(media_->window));
    renderer_.upload(media_->atlas);
    speaker_.use_mixer([&](Mixer& mixer) { mixer.load(media_->clips); });
    return keys_.adopt(*media_);
  }

  /// Returns false if the window was closed.
  bool handle_events(Simulation& simulation, Inspector& inspector) {
    const bool is_replay = simulation.transport().status().is_replay();
    const auto route_all = [&](const std::vector<DeviceEvent>& events) {
      return std::ranges::all_of(events, [&](const DeviceEvent& event) { return route(event, simulation, inspector); });
    };
    while (const std::optional<WindowEvent> event = sfml::poll(window_)) {
      inspector.handle(*event);
      if (event->what == WindowEvent::closed || !route_all(devices_.along_with(*event))) return false;
      if (!is_replay && (!inspector.is_open() || mouse_.dragging())) forward_mouse(*event, simulation, inspector);
    }
    if (devices_.take_alt_enter()) placement_.toggle_full_screen();
    if (devices_.take_pad_use()) display_.keep_awake();
    if (const std::string& clipping = simulation.newest().clipping; devices_.take_copy() && !clipping.empty()) {
      sf::Clipboard::setString(sf::String::fromUtf8(clipping.begin(), clipping.end()));
    }
    return route_all(devices_.rest());
  }

  /// Returns false to close the window.
  bool route(const DeviceEvent& event, Simulation& simulation, Inspector& inspector) {
    const bool is_replay = simulation.transport().status().is_replay();
    auto [scenes, own] = keys_.route(event, inspector.has_keys());
    is_replay ? void(own.insert(own.end(), scenes.begin(), scenes.end())) : forward(std::move(scenes), simulation);
    for (const Input& input : own) {
      if (is_replay && input.command.name == "quit" && !hear_) return false;
      if (input.command.pressed) obey(input.command.name, inspector);
    }
    return true;
  }

  void obey(const std::string& command, Inspector& inspector) {
    if (hear_) hear_(command);
    if (command == "full_screen") placement_.toggle_full_screen();
    if (!inspector.obey(command)) knob_.press(command, Clock::now());
  }

  void grant(const WindowRequest& request) {
    if (const auto* offer = std::get_if<window_request::Rebind>(&request)) keys_.offer(*offer);
    const auto* press = std::get_if<window_request::Press>(&request);
    if (press == nullptr) return;
    press->command == "full_screen" ? placement_.toggle_full_screen() : knob_.press(press->command, {});
  }

  void forward_mouse(const WindowEvent& event, Simulation& simulation, const Inspector& inspector) {
    const Viewport viewport = Viewport::fit(media_->window.size, inspector.stage(window_.getSize()));
    for (MouseEvent& movement : mouse_.handle(event, viewport)) simulation.post(std::move(movement));
  }

  static void forward(std::vector<Input> inputs, Simulation& simulation) {
    for (Input& input : inputs) simulation.post(std::move(input.object), std::move(input.command));
  }

  void draw(const Frame& frame, Inspector& inspector) {
    const sf::Vector2f size(window_.getSize());
    const sf::Vector2u stage = inspector.stage(window_.getSize());
    const Viewport viewport = Viewport::fit(media_->window.size, stage);
    // The inspector's marks are where the tick left things, and the picture must agree with them.
    const float blend = inspector.is_open() ? 1 : std::chrono::duration<float>(Clock::now() - frame.due) / frame.length;
    mesh_.clear();
    const std::optional<RenderList> filled = with_prompts(frame.list);
    paint(mesh_, filled ? *filled : frame.list, media_->atlas, viewport, std::clamp(blend, 0.0F, 1.0F));
    add_bars(mesh_, viewport, size);
    paint_notices(frame.notices, sf::Vector2f(stage));

    window_.setView(sf::View(size / 2.0F, size));
    renderer_.draw(mesh_, media_->atlas, premultiplied(static_cast<std::uint32_t>(media_->window.background)), window_);
    inspector.draw(window_, frame, viewport);
    window_.display();
  }

  /// Nothing if it has none, which spares a crowd the copy.
  std::optional<RenderList> with_prompts(const RenderList& list) const {
    if (!Prompts::are_in(list)) return std::nullopt;
    RenderList filled = list;
    const Prompts prompts{keys_.shown(), devices_.was_pad_last(),
                          std::bind_front(&os::Keyboard::printed_on, &devices_.keyboard()), settings_.get()};
    prompts.fill(filled);
    return filled;
  }

  /// They take their scale from the window, not from the scene, so that a long message has room.
  void paint_notices(std::vector<Notice> notices, sf::Vector2f size) {
    if (std::optional<Notice> volume = knob_.notice(Clock::now())) notices.insert(notices.begin(), *volume);
    if (std::optional<Notice> offer = keys_.notice()) notices.insert(notices.begin(), *offer);
    const float scale = std::max(std::floor(size.x / 480), 1.0F);
    paint(mesh_, lay_out(notices, {size.x / scale, size.y / scale}), media_->atlas, {{0, 0}, size, scale});
  }

  const os::DisplayConnection& display_;
  SettingsFile settings_;
  sf::RenderWindow window_;
  Placement placement_;
  Renderer renderer_;
  Speaker speaker_;
  Devices devices_;
  VolumeKnob knob_;
  KeyRouter keys_;
  std::shared_ptr<const Media> media_;
  Mesh mesh_;
  MouseReader mouse_;
  std::function<void(std::string_view)> hear_;
};

}  // namespace

Frame show_in_window(const os::DisplayConnection& display, const Playable& playable, const Encore& encore) {
  Window window(display, playable.media);
  for (std::optional<Playable> playing = playable;;) {
    Simulation simulation(*playing);
    const bool open = window.show(*playing, simulation);
    if (!open) interrupt();  // Should the tick in progress never end, the watchdog then ends the program.
    simulation.finish();
    std::optional<Playable> next = open && encore ? encore() : std::nullopt;
    if (!next) return simulation.newest();
    playing.emplace(*next);
  }
}

}  // namespace troupe::app
