// Which kinds have had a turn. Use it between ticks, on the thread that has the World.
#pragma once

#include <string>
#include <vector>

#include <troupe/world.hpp>

namespace troupe::tools {

/// The kinds that have yet to be seen at work.
class Census {
 public:
  /// A kind, and the line that declared it.
  struct Entry {
    std::string kind;
    Location where;
  };

  /// Lists this world's kinds, and counts it.
  explicit Census(const World& world);

  /// Strikes off the kinds that are about to have a turn, as an object's own or as a behaviour. It looks at every
  /// object.
  void count(const World& world);
  /// In the order of their declarations.
  const std::vector<Entry>& absent() const { return absent_; }

 private:
  std::vector<Entry> absent_;
};

}  // namespace troupe::tools
