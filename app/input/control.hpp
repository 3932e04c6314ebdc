// The keys and gamepad buttons that can be bound, and their names. It needs no display. Plain values: any thread.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::app {

/// One key, or one button or direction of one gamepad.
struct Control {
  static constexpr int keyboard = -1;
  /// A pad's directions are numbered after its buttons.
  enum Direction : int { left = 32, right, up, down };

  int device = keyboard;  ///< Or a pad, from 0.
  int code = 0;           ///< An sf::Keyboard::Key, a button or a Direction.

  auto operator<=>(const Control&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 misreading
};

/// Case, spaces, hyphens and underscores make no difference: "left shift" is "LeftShift".
std::optional<Control> find_control(std::string_view name);

/// The message for a name that find_control does not know, with the nearest match.
std::string unknown_control(std::string_view name);

}  // namespace troupe::app
