// Who has each tag, and which tags are paused. Only the commit changes it; turns read it from any thread.
#pragma once

#include <map>
#include <string>

#include "population/population.hpp"

namespace troupe::detail {

class Tags {
 public:
  /// Null if nobody has the tag.
  const Roster* members(std::string_view tag) const;
  bool paused(std::string_view tag) const;
  bool any_paused() const { return paused_ > 0; }
  std::vector<std::string> paused_tags() const;

  void join(const std::string& tag, Birth birth, Slot slot) { groups_[tag].members.join(birth, slot); }
  void leave(const std::string& tag, const Population& population);
  /// Empties every tag. Those that are paused stay so.
  void disband();
  void set_paused(const std::string& tag, bool paused);

 private:
  struct Group {
    Roster members;
    bool paused = false;
  };
  using Groups = std::map<std::string, Group, std::less<>>;

  void forget_if_unused(Groups::iterator group);

  Groups groups_;
  Int paused_ = 0;
};

}  // namespace troupe::detail
