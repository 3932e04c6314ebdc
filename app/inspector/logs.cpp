// The tabs under the game: mail, crashes, costs and the time of ticks.
#include <fmt/format.h>

#include "inspector/panels.hpp"

namespace troupe::app {
namespace {

/// The last column takes the room that is left. Call ImGui::EndTable() if this returns true.
bool begin_table(std::initializer_list<const char*> titles) {
  constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit;
  if (!ImGui::BeginTable("table", static_cast<int>(titles.size()), flags)) return false;
  ImGui::TableSetupScrollFreeze(0, 1);
  for (const char* const& title : titles) {
    ImGui::TableSetupColumn(title, &title + 1 == titles.end() ? ImGuiTableColumnFlags_WidthStretch : 0);
  }
  ImGui::TableHeadersRow();
  return true;
}

void show_cell(std::string_view text, ImU32 colour = 0) {
  ImGui::TableNextColumn();
  show_text(text, colour);
}

void draw_bars(const std::deque<TickTime>& times, float full_scale) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImGui::GetContentRegionAvail();
  const float width = size.x / Sight::ticks_timed;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  float left = corner.x + size.x - width * static_cast<float>(times.size());
  for (const TickTime& time : times) {
    float bottom = corner.y + size.y;
    for (const auto& [part, colour] :
         {std::pair(time.turns, ink::link), std::pair(time.systems, ink::green), std::pair(time.commit, ink::gold)}) {
      const float top = bottom - part / full_scale * size.y;
      canvas.AddRectFilled({left, top}, {left + width, bottom}, colour);
      bottom = top;
    }
    left += width;
  }
  constexpr float budget = 1000.0F / ticks_per_second;
  const float line = corner.y + size.y * (1 - budget / full_scale);
  if (budget < full_scale) canvas.AddLine({corner.x, line}, {corner.x + size.x, line}, ink::red);
}

}  // namespace

void show_mail(const std::vector<tools::Passed>& mail, tools::Question& question) {
  if (!begin_table({"tick", "from", "to", "message"})) return;
  for (const tools::Passed& letter : mail) {
    show_cell(std::to_string(letter.tick), ink::faint);
    for (const tools::Party* party : {&letter.from, &letter.to}) {
      ImGui::TableNextColumn();
      show_link(party->name, party->birth, question);
    }
    ImGui::PushTextWrapPos();
    show_cell(letter.text);
    ImGui::PopTextWrapPos();
  }
  ImGui::EndTable();
}

void show_crashes(const std::vector<Crash>& crashes) {
  if (!begin_table({"tick", "crash"})) return;
  for (const Crash& crash : crashes) {
    show_cell(std::to_string(crash.tick), ink::faint);
    show_cell(to_string(crash), ink::red);
  }
  ImGui::EndTable();
}

void show_costs(const std::vector<tools::KindCost>& costs) {
  if (costs.empty()) return show_text("Turns are timed while this tab is open and the game runs.", ink::faint);
  if (!begin_table({"kind", "turns a tick", "us a turn", "ms a tick"})) return;
  for (const tools::KindCost& cost : costs) {
    show_cell(cost.kind);
    show_cell(fmt::format("{:12.1f}", cost.turns));
    show_cell(fmt::format("{:9.2f}", 1000 * cost.milliseconds / cost.turns));
    show_cell(fmt::format("{:9.4f}", cost.milliseconds));
  }
  ImGui::EndTable();
}

void show_tick_times(const Sight& sight) {
  TickTime mean;
  float longest = 0;
  for (const TickTime& time : sight.tick_times) {
    for (const auto part : {&TickTime::turns, &TickTime::systems, &TickTime::commit}) {
      mean.*part += time.*part / static_cast<float>(sight.tick_times.size());
    }
    longest = std::max(longest, time.whole());
  }
  show_text(
      fmt::format("{} objects: {:.2f} ms a tick, at most {:.2f}", sight.answer.totals.objects, mean.whole(), longest));
  show_text(fmt::format("turns {:.2f}", mean.turns), ink::link);
  ImGui::SameLine();
  show_text(fmt::format("systems {:.2f}", mean.systems), ink::green);
  ImGui::SameLine();
  show_text(fmt::format("commit {:.2f}", mean.commit), ink::gold);
  draw_bars(sight.tick_times, std::max(longest, 0.01F));
}

}  // namespace troupe::app
