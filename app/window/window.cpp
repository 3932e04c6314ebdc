#include "window/window.hpp"

#include <SFML/Graphics/RenderWindow.hpp>

#include <troupe/user_files.hpp>

#include "audio/speaker.hpp"
#include "console/console.hpp"
#include "input/controller.hpp"
#include "inspector/inspector.hpp"
#include "playback/media.hpp"
#include "render/painter.hpp"
#include "render/renderer.hpp"
#include "render/shapes.hpp"
#include "window/mouse_reader.hpp"
#include "window/overlay.hpp"
#include "window/typing.hpp"
#include "window/volume_knob.hpp"

namespace troupe::app {
namespace {

sf::String title_of(const WindowSettings& settings) {
  return sf::String::fromUtf8(settings.title.begin(), settings.title.end());
}

sf::VideoMode first_size(Vec view) {
  const sf::VideoMode desktop = sf::VideoMode::getDesktopMode();
  // Two thirds of a large screen, and on a small one as much of the usual size as there is room for.
  const auto room = [](Number screen, Number usual) { return std::max(screen * 2 / 3, std::min(screen, usual)); };
  const sf::Vector2u size = natural_size(view, {room(desktop.width, 1280), room(desktop.height, 720)});
  const sf::Vector2u screen(desktop.width, desktop.height);
  const bool fits = size.x <= screen.x && size.y <= screen.y;
  const sf::Vector2u chosen = fits || screen.x == 0 ? size : sf::Vector2u(Viewport::fit(view, screen).size);
  return {std::max(chosen.x, 1U), std::max(chosen.y, 1U)};
}

/// SFML 2.5 centres a window's height on the screen's width, and only a window manager would put that right.
void keep_on_screen(sf::Window& window) {
  const int spare = static_cast<int>(sf::VideoMode::getDesktopMode().height) - static_cast<int>(window.getSize().y);
  if (spare >= 0 && window.getPosition().y > spare) window.setPosition({window.getPosition().x, spare / 2});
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
  explicit Window(const std::shared_ptr<const Media>& media)
      : window_(first_size(media->window.size), title_of(media->window)),
        knob_(SettingsFile(user_config_folder(), tell)) {
    keep_on_screen(window_);
    window_.setKeyRepeatEnabled(false);
    window_.setVerticalSyncEnabled(true);
    speaker_.set_loudness(knob_.loudness());
    adopt(media);
  }

  /// Returns false if the window was closed.
  bool show(const DisplayConnection& display, const Playable& playable, Simulation& simulation) {
    Inspector inspector(simulation, playable.graph);
    Metronome metronome(Clock::now(), shortest_frame(renderer_), 0);
    hear_ = playable.hear;
    while (!simulation.over()) {
      if (display.destroyed(window_.getSystemHandle()) || !handle_events(simulation, inspector)) return false;
      const Frame& frame = simulation.newest();
      if (frame.media != media_) forward(adopt(frame.media), simulation);
      for (const std::uint32_t sound : simulation.take_sounds(*media_)) speaker_.play(sound);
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
    speaker_.load(media_->clips);
    window_keys_.rebind(media_->window_keys);
    return controller_.rebind(media_->bindings);
  }

  /// Returns false if the window was closed.
  bool handle_events(Simulation& simulation, Inspector& inspector) {
    const bool is_replay = simulation.transport().status().is_replay();
    for (sf::Event event{}; window_.pollEvent(event);) {
      if (event.type == sf::Event::Closed) return false;
      inspector.handle(event);
      if (inspector.has_keys() && is_typing(event)) continue;
      if (simulation.takes_text()) handle_typing(event, simulation);
      std::vector<Input> own = window_keys_.handle(event);
      if (simulation.takes_text() && is_typing(event)) own.clear();
      std::vector<Input> bound = controller_.handle(event);
      if (is_replay) {
        own.insert(own.end(), bound.begin(), bound.end());
      } else {
        forward(std::move(bound), simulation);
        if (!inspector.is_open() || mouse_.dragging()) forward_mouse(event, simulation, inspector);
      }
      for (const Input& input : own) {
        if (is_replay && input.command.name == "quit") return false;
        if (input.command.pressed) obey(input.command.name, inspector);
      }
    }
    return true;
  }

  void obey(const std::string& command, Inspector& inspector) {
    if (hear_) hear_(command);
    if (!inspector.obey(command)) knob_.press(command, Clock::now());
    speaker_.set_loudness(knob_.loudness());
  }

  static bool is_typing(const sf::Event& event) {
    return event.type == sf::Event::KeyPressed &&
           (event.key.code < sf::Keyboard::F1 || event.key.code > sf::Keyboard::F15);
  }

  void forward_mouse(const sf::Event& event, Simulation& simulation, const Inspector& inspector) {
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
    paint(mesh_, frame.list, media_->atlas, viewport, std::clamp(blend, 0.0F, 1.0F));
    add_bars(mesh_, viewport, size);
    paint_notices(frame.notices, sf::Vector2f(stage));

    window_.setView(sf::View(size / 2.0F, size));
    renderer_.draw(mesh_, media_->atlas, premultiplied(static_cast<std::uint32_t>(media_->window.background)), window_);
    inspector.draw(window_, frame, viewport);
    window_.display();
  }

  /// They take their scale from the window, not from the scene, so that a long message has room.
  void paint_notices(std::vector<Notice> notices, sf::Vector2f size) {
    if (std::optional<Notice> volume = knob_.notice(Clock::now())) notices.insert(notices.begin(), *volume);
    const float scale = std::max(std::floor(size.x / 480), 1.0F);
    paint(mesh_, lay_out(notices, {size.x / scale, size.y / scale}), media_->atlas, {{0, 0}, size, scale});
  }

  sf::RenderWindow window_;
  Renderer renderer_;
  Speaker speaker_;
  VolumeKnob knob_;
  Controller controller_;
  Controller window_keys_;
  std::shared_ptr<const Media> media_;
  Mesh mesh_;
  MouseReader mouse_;
  std::function<void(std::string_view)> hear_;
};

}  // namespace

Frame show_in_window(const DisplayConnection& display, const Playable& playable, const Encore& encore) {
  Window window(playable.media);
  for (std::optional<Playable> playing = playable;;) {
    Simulation simulation(*playing);
    const bool open = window.show(display, *playing, simulation);
    if (!open) interrupt();  // Should the tick in progress never end, the watchdog then ends the program.
    simulation.finish();
    std::optional<Playable> next = open && encore ? encore() : std::nullopt;
    if (!next) return simulation.newest();
    playing.emplace(*next);
  }
}

}  // namespace troupe::app
