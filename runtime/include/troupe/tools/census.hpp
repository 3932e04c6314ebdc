// Which kinds have had a turn. Use it between ticks, on the thread that has the World.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <troupe/world.hpp>

namespace troupe::tools {

/// Watches the ticks that are played while it exists, at the cost of a look at every object in each. It must not
/// outlive the world.
class Census {
 public:
  /// A kind, and the line that declared it.
  struct Entry {
    std::string kind;
    Location where;
  };

  explicit Census(World& world);

  /// The kinds that no object has played, as its own kind or as a behaviour, in the order of their declarations.
  std::vector<Entry> absent() const;

 private:
  class Count;
  const World& world_;
  std::shared_ptr<Count> count_;
};

}  // namespace troupe::tools
