// Text that comes from a game is never a format string or a label, in which ImGui would give % and ## a meaning.
#include "inspector/panels.hpp"

namespace troupe::app {

void show_text(std::string_view text, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour != 0 ? colour : ImGui::GetColorU32(ImGuiCol_Text));
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
}

void show_link(const std::string& name, Int birth, tools::Question& question) {
  const bool leads_on = birth != 0 && birth != question.selected;
  show_text(name, leads_on ? ink::link : birth != 0 ? ink::gold : ink::faint);
  if (leads_on && ImGui::IsItemClicked()) question.selected = birth;
}

}  // namespace troupe::app
