#include "population/tags.hpp"

namespace troupe::detail {

const Roster* Tags::members(std::string_view tag) const {
  const auto group = groups_.find(tag);
  return group == groups_.end() ? nullptr : &group->second.members;
}

bool Tags::paused(std::string_view tag) const {
  const auto group = groups_.find(tag);
  return group != groups_.end() && group->second.paused;
}

std::vector<std::string> Tags::paused_tags() const {
  std::vector<std::string> tags;
  for (const auto& [tag, group] : groups_) {
    if (group.paused) tags.push_back(tag);
  }
  return tags;
}

void Tags::leave(const std::string& tag, const Population& population) {
  const auto group = groups_.find(tag);
  if (group == groups_.end()) return;  // An earlier leaver of this tick has swept them all out.
  group->second.members.note_leavers(1);
  group->second.members.tidy([&](Roster::Entry entry) { return population.alive(entry); });
  forget_if_unused(group);
}

void Tags::disband() {
  std::erase_if(groups_, [](const auto& group) { return !group.second.paused; });
  for (auto& [tag, group] : groups_) group.members = {};
}

void Tags::set_paused(const std::string& tag, bool paused) {
  const auto group = groups_.try_emplace(tag).first;
  if (group->second.paused != paused) paused_ += paused ? 1 : -1;
  group->second.paused = paused;
  forget_if_unused(group);
}

void Tags::forget_if_unused(Groups::iterator group) {
  if (group->second.members.entries().empty() && !group->second.paused) groups_.erase(group);
}

}  // namespace troupe::detail
