// The seam between the physics of release 1 and today's. A recording of model 1 is played by the same code with all of
// these switched off: everything is awake, in one tree, and solved in a fixed number of passes.
#pragma once

#include <troupe/value.hpp>

namespace troupe::physics {

struct Revision {
  /// Before, every shape was read and paired in every tick.
  bool lets_things_rest() const { return model >= 2; }
  /// Before, an attached shape was where the last tick had left it, and struck its own carrier.
  bool carries_attachments() const { return model >= 2; }
  /// Before, a body could stub itself on the corner between two flush tiles.
  bool smooths_seams() const { return model >= 2; }
  /// Before, an island got `iterations` passes and no more, however far from solved it was.
  bool refines() const { return model >= 2; }
  /// Before, all layers shared a tree, whose form decided the order of some contacts.
  bool has_a_tree_for_each_layer() const { return model >= 2; }

  Int model = 1;
};

}  // namespace troupe::physics
