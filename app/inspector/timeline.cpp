// The bar under the game: pause, step and speed, and in a replay the timeline.
#include <utility>

#include <fmt/core.h>

#include "inspector/panels.hpp"

namespace troupe::app {
namespace {

std::string clock_time(Tick tick) {
  const Tick seconds = tick / ticks_per_second;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

bool button_in_row(const char* label) {
  const bool pressed = ImGui::Button(label);
  ImGui::SameLine();
  return pressed;
}

}  // namespace

void Timeline::show(Transport& transport) {
  const Transport::Status status = transport.status();
  if (button_in_row(status.paused ? "Play ###pause" : "Pause###pause")) transport.set_paused(!status.paused);
  if (status.is_replay() && button_in_row("<")) transport.step(-1);
  if (button_in_row(status.is_replay() ? ">" : "Step")) transport.step(1);
  if (button_in_row("-")) transport.set_speed(status.speed / 2);
  show_text(status.speed < 1 ? fmt::format("1/{:<2}", 1 / status.speed) : fmt::format("{:>2}x ", status.speed));
  ImGui::SameLine();
  if (button_in_row("+")) transport.set_speed(status.speed * 2);
  status.is_replay() ? show_slider(transport, status) : show_text(fmt::format("tick {}", status.tick));
}

/// It seeks only once it is let go, as going back means playing again from the start.
void Timeline::show_slider(Transport& transport, const Transport::Status& status) {
  const Tick first = 1;
  Tick tick = dragged_to_.value_or(status.sought.value_or(status.tick));
  const bool on_the_way = status.sought && !dragged_to_;
  const std::string label =
      on_the_way ? fmt::format("seeking tick {}: {}%%", tick, status.tick > tick ? 0 : 100 * status.tick / tick)
                 : fmt::format("tick {} of {}  {}", tick, status.length, clock_time(tick));
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderScalar("##timeline", ImGuiDataType_S64, &tick, &first, &status.length, label.c_str(),
                      ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  if (ImGui::IsItemActive()) {
    dragged_to_ = tick;
  } else if (const std::optional<Tick> target = std::exchange(dragged_to_, std::nullopt)) {
    transport.seek(*target);
  }
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float reached = std::lerp(low.x, high.x, static_cast<float>(status.tick) / static_cast<float>(status.length));
  ImGui::GetWindowDrawList()->AddRectFilled({low.x, high.y - 2}, {reached, high.y}, ink::gold);
}

}  // namespace troupe::app
