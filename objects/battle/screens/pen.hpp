// The drawing that the screens share: plates, words and cards. A Pen works within its object's turn.
#pragma once

#include <string>
#include <string_view>

#include "battle/content/content.hpp"
#include "battle/rules/screens.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {

inline constexpr Vec card_size{28, 37};
inline constexpr Vec details_size{220, 58};

/// Breaks text at spaces into lines of at most `width` characters.
std::string wrap(std::string_view text, std::size_t width);
/// "1:05.3"
std::string clock_time(Tick ticks);

/// Draws in view pixels, from a corner of its own. Boxes are given by their top left.
class Pen {
 public:
  explicit Pen(Self me, Vec corner = {}, Int on_layer = layer::menus) : me_(me), corner_(corner), layer_(on_layer) {}

  Pen at(Vec offset) const { return Pen(me_, corner_ + offset, layer_); }
  void box(Vec at, Vec size, Int color, Number opacity = 1) const;
  void rim(Vec at, Vec size, Int color, Number stroke = 1) const;
  /// A dark board in a gilt frame.
  void plate(Vec at, Vec size) const;
  /// A plate's title, on a ribbon centred on `at`.
  void heading(const std::string& words, Vec at) const;
  void text(std::string words, Vec at, Int color = palette::cream, std::string align = "left", Int size = 1) const;
  void centred(std::string words, Vec at, Int color = palette::cream, Int size = 1) const;
  /// As centred, but with no dark rim: for a plain, bright ground.
  void lettering(std::string words, Vec at, Int color, Int size = 1) const;
  void sprite(draw::Sprite sprite) const;
  /// A fighter's sprite standing on `feet`, with its shadow.
  void figure(const std::string& image, Vec feet, bool faces_left = false, Number scale = 1, Stance stance = {}) const;
  void cursor(Vec at, Vec size) const;
  /// A menu's items, one under another, centred on `at`.
  void items(const Menu& menu, Vec at) const;
  /// The line along the bottom that says which keys do what.
  void hint(const std::string& words) const;

  void card(const Content& content, std::string_view card, Vec at, bool dimmed = false) const;
  /// A chip's picture, name, strength and description.
  void details(const Content& content, std::string_view card, Vec at, bool faces_left = false) const;

 private:
  Self me_;
  Vec corner_;
  Int layer_;
};

}  // namespace troupe::battle
