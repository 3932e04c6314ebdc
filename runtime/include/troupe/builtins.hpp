// The records that every scene has: notices, input, and where things are.
#pragma once

#include <string>

#include <tuple>

#include <troupe/record.hpp>

namespace troupe {

/// A watched object has gone. The reason is "crashed", "died", "killed", "replaced" or "missing".
struct Down {
  std::string name;
  Ref ref;
  std::string reason;
  Ref successor;  ///< Whoever was restarted or spawned under its name in the same tick.
  using record = Record<"down", &Down::name, &Down::ref, &Down::reason, &Down::successor>;
  static constexpr std::size_t original_fields = 3;

  /// With tuple_size below, this keeps `auto [name, ref, reason] = down;` compiling.
  template <std::size_t Index>
  const auto& get() const {
    return std::get<Index>(std::tie(name, ref, reason));
  }
  template <std::size_t Index>
  auto& get() {
    return std::get<Index>(std::tie(name, ref, reason));
  }
};

/// A spawn of mine was refused. The reason is "taken" or "limit".
struct SpawnFailed {
  std::string name;
  Ref ref;
  std::string reason;
  using record = Record<"spawn_failed", &SpawnFailed::name, &SpawnFailed::ref, &SpawnFailed::reason>;
};

/// A message of mine reached nobody.
struct Undelivered {
  std::string to;
  std::string type;
  using record = Record<"undelivered", &Undelivered::to, &Undelivered::type>;
};

/// A key or button that is bound to me went down or up.
struct Command {
  std::string name;
  bool pressed = false;
  using record = Record<"command", &Command::name, &Command::pressed>;
};

/// What the mouse did over me. After a press on me, its moves and that button's release reach me wherever it goes.
struct Pointer {
  std::string action;  ///< "press", "release", "move", "enter" or "leave".
  std::string button;  ///< Of a press or a release: "left", "right" or "middle".
  Vec at;              ///< In the world.
  Vec screen;          ///< In view pixels.
  Ref object;          ///< The one that the mouse is over, or is leaving. It may be empty.
  using record =
      Record<"pointer", &Pointer::action, &Pointer::button, &Pointer::at, &Pointer::screen, &Pointer::object>;
};

/// Where an object is. Its draws are placed from here, and `near` goes by it.
struct Position {
  Number x = 0;
  Number y = 0;
  using record = Record<"position", &Position::x, &Position::y>;

  static constexpr Position at(Vec place) { return {place.x, place.y}; }
  constexpr Vec vec() const { return {x, y}; }
};

/// Keeps my position at an offset from another object's, in the very tick in which that one moves.
struct AttachedTo {
  Ref object;
  Vec offset;
  using record = Record<"attached_to", &AttachedTo::object, &AttachedTo::offset>;
};

}  // namespace troupe

/// A Down unpacks into its first three fields.
template <>
struct std::tuple_size<troupe::Down> : std::integral_constant<std::size_t, troupe::Down::original_fields> {};
/// The types of those fields.
template <std::size_t Index>
struct std::tuple_element<Index, troupe::Down>
    : std::tuple_element<Index, std::tuple<std::string, troupe::Ref, std::string>> {};
