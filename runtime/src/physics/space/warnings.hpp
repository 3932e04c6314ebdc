// Says what is wrong with an object once, and not in every step.
#pragma once

#include <set>
#include <string_view>

#include <fmt/format.h>

#include <troupe/system.hpp>

namespace troupe::physics {

class Warnings {
 public:
  /// With an empty ref, it is about the world.
  void give(Tables& tables, Ref object, std::string_view trouble) {
    if (!given_.emplace(object, trouble).second) return;
    tables.warn(object ? fmt::format("physics: '{}' {}", tables.name(object), trouble)
                       : fmt::format("physics: {}", trouble));
  }
  void forget_the_dead(const Tables& tables) {
    std::erase_if(given_, [&](const auto& given) { return given.first && !tables.alive(given.first); });
  }

 private:
  std::set<std::pair<Ref, std::string>> given_;
};

}  // namespace troupe::physics
