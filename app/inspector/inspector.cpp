#include "inspector/inspector.hpp"

#include <fmt/format.h>

#include "inspector/imgui_backend.hpp"
#include "inspector/panels.hpp"
#include "inspector/picking.hpp"
#include "playback/media.hpp"

namespace troupe::app {
namespace {

constexpr Tick ticks_skipped = 5 * ticks_per_second;

/// In ImGui's pixels. The game has the top left, with the bar and then the tabs below it, and the objects at its side.
struct Layout {
  Layout(sf::Vector2u pixels, bool open, bool is_replay)
      : zoom(ImGuiBackend::zoom(pixels)),
        window(sf::Vector2f(pixels) / zoom),
        bar(open || is_replay ? 31 : 0),
        tabs(open ? std::floor(window.y * 0.29F) : 0),
        stage(window.x - (open ? std::floor(std::min(window.x * 0.4F, 400.0F)) : 0), window.y - bar - tabs) {}

  float zoom;
  sf::Vector2f window;
  float bar;
  float tabs;
  sf::Vector2f stage;
};

template <class Show>
void panel(const char* name, ImVec2 corner, ImVec2 size, Show show, ImGuiWindowFlags flags = 0) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  flags |= ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;
  if (ImGui::Begin(name, nullptr, flags)) show();
  ImGui::End();
}

template <class Show>
void tab(const std::string& label, Show show) {
  if (!ImGui::BeginTabItem(label.c_str())) return;
  show();
  ImGui::EndTabItem();
}

void set_style(ImGuiStyle& style) {
  style.WindowPadding = {8, 6};
  style.WindowMinSize = {1, 1};
  style.ItemSpacing = {6, 3};
  style.IndentSpacing = 14;
  style.FrameRounding = 2;
  style.Colors[ImGuiCol_WindowBg] = ImColor(20, 22, 34);
}

}  // namespace

class Inspector::Screen {
 public:
  Screen() { set_style(ImGui::GetStyle()); }

  /// Returns what it would like to see next.
  Interest show_open(const Layout& layout, const Frame& frame, const Viewport& viewport) {
    static const Sight nothing_yet;
    const Sight& sight = frame.sight ? *frame.sight : nothing_yet;
    follow_selection(sight);
    const ImVec2 side{layout.window.x - layout.stage.x, std::floor(layout.window.y * 0.3F)};
    panel("objects", {layout.stage.x, 0}, side, [&] { show_object_list(sight.answer, question_); });
    panel("details", {layout.stage.x, side.y}, {side.x, layout.window.y - side.y},
          [&] { show_selection(sight.answer); });
    panel("tabs", {0, layout.stage.y + layout.bar}, {layout.stage.x, layout.tabs}, [&] { show_tabs(sight); });
    const Viewport stage{viewport.corner / layout.zoom, viewport.size / layout.zoom, viewport.scale / layout.zoom};
    mark_stage(sight, frame.list, *frame.media, stage);
    pick_on_click(frame, stage, sight.answer.selected ? sight.answer.selected->ref : Ref());
    return {question_, colliders_, true};
  }

  /// Its successor has its name until then, so the name is only turned into an object at that tick.
  void select_at(Tick tick, const std::string& name) {
    question_.selected = 0;
    question_.picked = {};
    question_.named = name;
    named_at_ = tick;
  }

  ImGuiBackend backend;

 private:
  void follow_selection(const Sight& sight) {
    const auto& selected = sight.answer.selected;
    if (question_.selected != 0) question_.picked = {};
    if (question_.selected != 0 || question_.picked) question_.named.clear();
    if (!selected) return;
    if (selected->name == question_.named && sight.answer.totals.ticks == named_at_)
      question_.selected = selected->birth;
    if (question_.picked && sight.picked == question_.picked) question_.selected = selected->birth;
    last_seen_ = *selected;
  }

  void pick_on_click(const Frame& frame, const Viewport& stage, Ref selected) {
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantCaptureMouse || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
    const Vec view_pixel = Vec{io.MousePos.x - stage.corner.x, io.MousePos.y - stage.corner.y} / stage.scale;
    question_.picked = pick_next(frame.list, *frame.media->assets, frame.media->window.size, view_pixel, selected);
    question_.selected = 0;
  }

  void show_selection(const tools::Answer& answer) {
    if (answer.selected) return show_details(*answer.selected, question_);
    if (question_.selected == 0) return show_text("Click an object, in the game or the list.", ink::faint);
    show_text((last_seen_.birth == question_.selected ? last_seen_.name : "It") + " is not alive.", ink::red);
  }

  void show_tabs(const Sight& sight) {
    const tools::Answer& answer = sight.answer;
    if (!ImGui::BeginTabBar("tabs")) return;
    question_.costs = false;
    tab("Mail", [&] {
      question_.selected != 0 ? show_mail(answer.mail, question_)
                              : show_text("Select an object to see its mail.", ink::faint);
    });
    tab(fmt::format("Dead letters {}###dead", answer.totals.dead_letters),
        [&] { show_mail(answer.dead_letters, question_); });
    tab(fmt::format("Crashes {}###crashes", answer.totals.crashes), [&] { show_crashes(answer.crashes); });
    tab("Cost", [&] {
      question_.costs = true;
      show_costs(answer.costs);
    });
    tab("Tick time", [&] { show_tick_times(sight); });
    tab("Marks", [&] {
      ImGui::Checkbox("Arrows for this tick's messages", &question_.arrows);
      ImGui::Checkbox("Collider outlines", &colliders_);
    });
    ImGui::EndTabBar();
  }

  tools::Question question_{.rows = 100, .arrows = true};
  Tick named_at_ = 0;
  bool colliders_ = true;
  tools::Listed last_seen_;
};

Inspector::Inspector(Simulation& simulation, bool graph)
    : simulation_(simulation), graph_(graph), is_replay_(simulation.transport().status().is_replay()) {}

Inspector::~Inspector() = default;

bool Inspector::obey(std::string_view command) {
  Transport& transport = simulation_.transport();
  const Transport::Status status = transport.status();
  const Tick from = status.sought.value_or(status.tick);
  // A live game that stands still with nothing to show why would seem to have hung.
  if (!is_replay_ && (command == "pause" || command.starts_with("step") || command == "skip_back")) set_open(true);
  const std::map<std::string_view, std::function<void()>> actions{
      {"inspector", [&] { set_open(!open_); }},
      {"pause", [&] { transport.set_paused(!status.paused); }},
      {"step", [&] { transport.step(1); }},
      {"step_back", [&] { transport.step(-1); }},
      {"skip", [&] { transport.seek(from + ticks_skipped); }},
      {"skip_back", [&] { is_replay_ ? transport.seek(from - ticks_skipped) : transport.step(-ticks_skipped); }},
      {"before_crash", [&] { go_before_crash(); }},
      {"start", [&] { transport.seek(1); }},
      {"end", [&] { transport.seek(status.length); }},
      {"faster", [&] { transport.set_speed(status.speed * 2); }},
      {"slower", [&] { transport.set_speed(status.speed / 2); }}};
  const auto action = actions.find(command);
  if (action != actions.end()) action->second();
  return action != actions.end();
}

void Inspector::go_before_crash() {
  if (!last_crash_) return;
  set_open(true);
  simulation_.transport().stop_before(last_crash_->tick);
  screen().select_at(last_crash_->tick - 1, last_crash_->object);
}

Inspector::Screen& Inspector::screen() {
  if (!screen_) screen_ = std::make_unique<Screen>();
  return *screen_;
}

void Inspector::set_open(bool open) {
  open_ = open;
  if (open) return;
  simulation_.attend_to({.tick_times = graph_});
  if (is_replay_) return;
  simulation_.transport().set_speed(1);
  simulation_.transport().set_paused(false);
  // It will hear of no releases while it is closed.
  if (screen_) screen_->backend.handle({WindowEvent::focus_lost});
}

void Inspector::handle(const WindowEvent& event) {
  if (screen_ && (open_ || is_replay_)) screen_->backend.handle(event);
}

bool Inspector::has_keys() const { return open_ && screen_ && ImGui::GetIO().WantTextInput; }

sf::Vector2u Inspector::stage(sf::Vector2u window) const {
  const Layout layout(window, open_, is_replay_);
  const auto side = [&](float length) { return static_cast<unsigned>(std::max(length * layout.zoom, 1.0F)); };
  return open_ || is_replay_ ? sf::Vector2u(side(layout.stage.x), side(layout.stage.y)) : window;
}

void Inspector::draw(sf::RenderTarget& target, const Frame& frame, const Viewport& viewport) {
  last_crash_ = frame.last_crash;
  if (!showing()) return;
  const Layout layout(target.getSize(), open_, is_replay_);
  screen().backend.begin_frame(target.getSize());
  if (layout.bar > 0) {
    const auto show_bar = [&] { show_timeline(simulation_.transport()); };
    panel("bar", {0, layout.stage.y}, {layout.stage.x, layout.bar}, show_bar, ImGuiWindowFlags_NoScrollbar);
  }
  simulation_.attend_to(open_ ? screen_->show_open(layout, frame, viewport) : Interest{.tick_times = graph_});
  if (graph_ && !open_ && frame.sight) {
    ImGui::SetNextWindowBgAlpha(0.85F);
    panel("graph", {8, layout.stage.y - 128}, {400, 120}, [&] { show_tick_times(*frame.sight); });
  }
  screen_->backend.draw(target);
}

}  // namespace troupe::app
