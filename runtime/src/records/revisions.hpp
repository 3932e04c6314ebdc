// The revisions of the model. A new one comes when the same input would play differently, and a replay is played by
// the one that it was recorded with. Each old rule is kept at a seam that asks one of these questions.
#pragma once

#include <troupe/value.hpp>

namespace troupe::detail {

struct Model {
  /// Before, `#` and `^` were Lua's and the C library's own, and the sandbox refused more: see docs/recordings.md.
  bool has_ordinary_lua() const { return revision >= 2; }
  /// Before, a flood crashed all who had overdrawn, and nothing bounded what scripts keep together.
  bool blames_by_kind() const { return revision >= 2; }

  /// Before, scripts had no `ask`, `fork` or their like, no `store` or `data`, and a position was no vec.
  bool has_conversations() const { return revision >= 2; }
  /// Before, they had no music, maps or particles, and `sound` took only a name.
  bool has_media() const { return revision >= 2; }
  /// Before, a reload started every script over.
  bool reloads_only_changes() const { return revision >= 2; }
  /// Before, objects that were attached in a ring pushed each other along for ever.
  bool holds_rings_still() const { return revision >= 2; }

  Int revision = 1;
};

inline constexpr Model newest_model{2};

}  // namespace troupe::detail
