// The keys, buttons and axes that can be bound, and their names. It needs no display. Plain values: any thread.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::app {

struct Control {
  // The devices that are not pads.
  static constexpr int symbol = -1;    ///< A key, by what the layout has on it.
  static constexpr int position = -2;  ///< A key, by where it is. Its code is X11's.
  static constexpr int window = -3;

  static constexpr int pad_count = 4;
  /// A pad's codes. Those before them are its buttons as its driver numbers them.
  enum Pad : int {
    left = 32,
    right,
    up,
    down,
    a,
    b,
    x,
    y,
    l,
    r,
    back,
    start,
    l2,
    r2,
    left_stick,
    right_stick,
    left_x,
    left_y,
    right_x,
    right_y,
    left_trigger,
    right_trigger
  };
  enum Window : int { text, focus_lost };

  bool is_pad() const { return device >= 0; }
  bool is_axis() const { return is_pad() && code >= left_x; }
  auto operator<=>(const Control&) const = default;  // NOLINT(modernize-use-nullptr): a clang-tidy 14 misreading

  int device = symbol;  ///< Or a pad, from 0.
  int code = 0;
};

/// Case, spaces, hyphens and underscores make no difference: "left shift" is "LeftShift".
std::optional<Control> find_control(std::string_view name);
/// By the name of an X11 keysym.
std::optional<Control> key_with_symbol(std::string_view keysym);
/// Empty if it has none.
std::string name_of(Control control);

/// The message for a name that find_control does not know, with the nearest match.
std::string unknown_control(std::string_view name);

}  // namespace troupe::app
