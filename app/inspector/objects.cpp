// The list of objects, and all about the selected one.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui_stdlib.h>

#include "inspector/panels.hpp"

namespace troupe::app {
namespace {

void show_row(const tools::Listed& object, tools::Question& question) {
  const float left = ImGui::GetCursorPosX();
  ImGui::PushID(static_cast<int>(object.birth));
  ImGui::Selectable("", object.birth == question.selected);
  // On the press, as in a running game another object may be in this row by the time of the release.
  if (ImGui::IsItemClicked()) question.selected = object.birth;
  ImGui::PopID();
  ImGui::SameLine(left + 2);
  show_text(object.name);
  ImGui::SameLine();
  const bool name_says_kind = object.name == object.kind || object.name.starts_with(object.kind + '#');
  show_text((name_says_kind ? "" : object.kind + ' ') + (object.paused ? "(paused)" : ""), ink::faint);
}

void show_fields(const tools::RecordText& record, std::string_view title) {
  show_text(title, ink::green);
  ImGui::Indent();
  for (const auto& [name, value] : record.fields) {
    show_text(name, ink::faint);
    ImGui::SameLine();
    show_text(value);
  }
  ImGui::Unindent();
}

void show_sequence(const tools::Waiting& sequence, tools::Question& question) {
  const Problem& place = sequence.place;
  const std::string what = sequence.fork == 0 ? "sequence" : fmt::format("fork {}", sequence.fork);
  show_text(fmt::format("{} of {}", what, sequence.behaviour), ink::green);
  ImGui::Indent();
  const std::string file = place.where.file.substr(place.where.file.rfind('/') + 1);
  show_text(fmt::format("{}:{}", printable(file), place.where.line), ink::gold);
  if (ImGui::IsItemHovered() && place.traceback.size() > 1) {
    ImGui::SetTooltip("%s", printable(fmt::format("{}", fmt::join(place.traceback, "\n"))).c_str());
  }
  ImGui::SameLine();
  show_text(sequence.until);
  const std::size_t indent = place.excerpt.find_first_not_of(" \t");
  if (indent != std::string::npos) show_text(printable(place.excerpt.substr(indent)), ink::faint);
  if (sequence.asked) show_link(sequence.asked->name, sequence.asked->birth, question);
  ImGui::Unindent();
}

void show_relatives(std::string_view title, const tools::Relatives& relatives, tools::Question& question) {
  if (relatives.count == 0) return;
  show_text(title, ink::green);
  ImGui::Indent();
  for (const tools::Listed& relative : relatives.first) show_link(relative.name, relative.birth, question);
  if (relatives.count > std::ssize(relatives.first))
    show_text(fmt::format("... {} in all", relatives.count), ink::faint);
  ImGui::Unindent();
}

}  // namespace

/// Only the rows in sight are asked for, with a margin to scroll into, so the list costs the same at any length.
void show_object_list(const tools::Answer& answer, tools::Question& question) {
  constexpr Int margin = 32;
  // A float cannot count pixels much beyond this many rows. A search finds the rest.
  constexpr Int most_rows = 500'000;
  const std::string count = fmt::format("{} of {}", answer.matches, answer.totals.objects);
  ImGui::SetNextItemWidth(-ImGui::CalcTextSize(count.c_str()).x - ImGui::GetStyle().ItemSpacing.x);
  const bool searched = ImGui::InputTextWithHint("##search", "name, kind or tag", &question.search);
  ImGui::SameLine();
  show_text(count, ink::faint);

  ImGui::BeginChild("rows");
  if (searched) ImGui::SetScrollY(0);
  const float row_height = ImGui::GetTextLineHeightWithSpacing();
  question.first_row = std::max<Int>(Int(ImGui::GetScrollY() / row_height) - margin, 0);
  question.rows = Int(ImGui::GetWindowHeight() / row_height) + 2 * margin;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(std::min(answer.matches, most_rows)), row_height);
  while (clipper.Step()) {
    for (Int row = clipper.DisplayStart - answer.first_row; row < clipper.DisplayEnd - answer.first_row; ++row) {
      row >= 0 && row < std::ssize(answer.rows) ? show_row(answer.rows[row], question) : show_text("");
    }
  }
  ImGui::EndChild();
}

void show_details(const tools::Details& details, tools::Question& question) {
  ImGui::PushTextWrapPos();
  show_text(details.name, ink::gold);
  ImGui::SameLine();
  show_text(fmt::format("{}, age {}{}", details.kind, details.age, details.paused ? ", paused" : ""), ink::faint);
  if (!details.tags.empty()) show_text(fmt::format("tags: {}", fmt::join(details.tags, ", ")), ink::faint);
  for (const tools::Waiting& sequence : details.sequences) show_sequence(sequence, question);
  if (!details.timers.empty()) {
    show_text("timers", ink::green);
    ImGui::Indent();
    for (const std::string& timer : details.timers) show_text(timer);
    ImGui::Unindent();
  }
  if (!details.vars.fields.empty()) show_fields(details.vars, "vars");
  for (const tools::RecordText& component : details.components) show_fields(component, component.name);
  show_relatives("parent", details.parent, question);
  show_relatives("children", details.children, question);
  show_relatives("watchers", details.watchers, question);
  show_relatives("waiting for its answer", details.askers, question);
  ImGui::PopTextWrapPos();
}

}  // namespace troupe::app
