// The parts of the inspector. Each draws into the current ImGui window, and may change the question that the next
// answer is for. The window's thread only.
#pragma once

#include <imgui.h>

#include "playback/observer.hpp"
#include "playback/transport.hpp"
#include "render/viewport.hpp"

namespace troupe::app {

struct Media;

namespace ink {
inline constexpr ImU32 faint = IM_COL32(140, 148, 175, 255);
inline constexpr ImU32 link = IM_COL32(125, 200, 255, 255);
inline constexpr ImU32 gold = IM_COL32(255, 205, 90, 255);
inline constexpr ImU32 green = IM_COL32(120, 230, 160, 255);
inline constexpr ImU32 red = IM_COL32(255, 125, 125, 255);
}  // namespace ink

// widgets.cpp
void show_text(std::string_view text, ImU32 colour = 0);
/// A name that selects its object when clicked, unless its birth is 0.
void show_link(const std::string& name, Int birth, tools::Question& question);

// objects.cpp
void show_object_list(const tools::Answer& answer, tools::Question& question);
void show_details(const tools::Details& details, tools::Question& question);

// logs.cpp
void show_mail(const std::vector<tools::Passed>& mail, tools::Question& question);
void show_crashes(const std::vector<Crash>& crashes);
void show_costs(const std::vector<tools::KindCost>& costs);
void show_tick_times(const Sight& sight);

// timeline.cpp
void show_timeline(Transport& transport);

// marks.cpp
/// Outlines, arrows and the selection, over the game. The viewport is in ImGui's pixels.
void mark_stage(const Sight& sight, const RenderList& list, const Media& media, const Viewport& viewport);

}  // namespace troupe::app
