// The bar under the game: pause, step, speed and the timeline.
#include <utility>

#include <fmt/format.h>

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

void show_slider(Transport& transport, const Transport::Status& status) {
  const Tick first = 1;
  const Tick last = std::max(status.is_replay() ? status.length : status.furthest, first);
  const Tick aim = status.sought.value_or(status.tick);
  // A jump and the few ticks after it are over before anyone could read of them.
  const std::string label = aim > status.tick + 2 * ticks_per_second
                                ? fmt::format("seeking tick {}: {}%%", aim, 100 * status.tick / aim)
                                : fmt::format("tick {} of {}  {}", aim, last, clock_time(aim));
  Tick tick = aim;
  ImGui::SetNextItemWidth(-1);
  ImGui::SliderScalar("##timeline", ImGuiDataType_S64, &tick, &first, &last, label.c_str(),
                      ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat);
  if (ImGui::IsItemActive() && !status.is_replay()) transport.set_paused(true);
  if (tick != aim) transport.seek(tick);
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float reached = std::lerp(low.x, high.x, static_cast<float>(status.tick) / static_cast<float>(last));
  ImGui::GetWindowDrawList()->AddRectFilled({low.x, high.y - 2}, {reached, high.y}, ink::gold);
}

}  // namespace

void show_timeline(Transport& transport) {
  const Transport::Status status = transport.status();
  if (button_in_row(status.paused ? "Play ###pause" : "Pause###pause")) transport.set_paused(!status.paused);
  if (status.goes_back && button_in_row("<")) transport.step(-1);
  if (button_in_row(status.goes_back ? ">" : "Step")) transport.step(1);
  if (button_in_row("-")) transport.set_speed(status.speed / 2);
  show_text(status.speed < 1 ? fmt::format("1/{:<2}", 1 / status.speed) : fmt::format("{:>2}x ", status.speed));
  ImGui::SameLine();
  if (button_in_row("+")) transport.set_speed(status.speed * 2);
  status.goes_back ? show_slider(transport, status) : show_text(fmt::format("tick {}", status.tick));
}

}  // namespace troupe::app
