// Tells objects whom they touch: by mail when it changes, and at all times in their `touching` component.
#pragma once

#include "physics/space.hpp"

namespace troupe::physics {

class Touches {
 public:
  void report(Space& space, Tables& tables);

 private:
  void send_mail(const Space& space, Tables& tables);

  std::vector<std::pair<Ref, Ref>> earlier_;  ///< In order.
};

}  // namespace troupe::physics
