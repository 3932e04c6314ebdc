// Tells objects whom they touch: by mail when it changes, and at all times in their `touching` component.
#pragma once

#include "physics/space.hpp"

namespace troupe::physics {

class Touches {
 public:
  void report(Space& space, Tables& tables);
  std::uint64_t digest(const Snapshot& world) const {
    std::uint64_t digest = 0;
    for (const auto& [first, second] : earlier_) digest = folded(folded(digest, first, world), second, world);
    return digest;
  }

 private:
  void send_mail(const Space& space, Tables& tables);

  std::vector<std::pair<Ref, Ref>> earlier_;  ///< In order.
};

}  // namespace troupe::physics
