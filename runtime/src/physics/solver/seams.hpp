// Makes flush shapes one surface. A body that slides over one tile foresees the corner of the next, or has sunk a hair
// below it, and would stub itself there. But whatever lies behind a face that already holds a part off cannot be hit.
#pragma once

#include "physics/solver/contact.hpp"

namespace troupe::physics {

/// One thread's.
class Seams {
 public:
  /// Takes the pairs of such contacts out of contact. Returns false if there are none.
  bool smooth(Space& space, std::span<Contact* const> contacts);

 private:
  /// A contact between a part that moves, and one that may belong to a larger surface.
  struct Footing {
    Index foot;
    const Part* ground;
    Vec normal;  ///< Out of the ground.
    const Contact* contact;
  };

  static bool hides(const Space& space, const Footing& near, const Footing& far);

  std::vector<Footing> footings_;
};

}  // namespace troupe::physics
