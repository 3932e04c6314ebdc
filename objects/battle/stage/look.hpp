// The game's colours and layers, and the short-lived effects that any object can set off in its turn.
#pragma once

#include <string>

#include <troupe/builtins.hpp>
#include <troupe/self.hpp>

namespace troupe::battle {

inline constexpr Vec view_size{480, 270};
inline constexpr Vec view_centre = view_size / 2;
/// From a panel's centre to a fighter's feet, and to its chest, where shots fly.
inline constexpr Vec to_feet{0, 4};
inline constexpr Vec to_chest{0, -17};

namespace palette {
inline constexpr Int ink = 0x1a1024;
inline constexpr Int plum = 0x2a1b45;
inline constexpr Int slate = 0x493a6e;
inline constexpr Int faint = 0x6c5c94;
inline constexpr Int dim = 0xa898c8;
inline constexpr Int cream = 0xfff4dc;
inline constexpr Int gold = 0xf2b83e;
inline constexpr Int bronze = 0x9a5c28;
inline constexpr Int red = 0xff6a60;
inline constexpr Int velvet = 0x9c2040;
inline constexpr Int green = 0xb4e868;
inline constexpr Int aqua = 0x70e0f0;
}  // namespace palette

namespace layer {
inline constexpr Int backdrop = 0;
inline constexpr Int floor = 10;
inline constexpr Int marks = 11;
/// Nearer rows cover farther ones, and in a row attacks cover fighters.
constexpr Int fighters(Int row) { return 20 + row * 2; }
constexpr Int attacks(Int row) { return fighters(row) + 1; }
inline constexpr Int effects = 30;
inline constexpr Int proscenium = 40;
inline constexpr Int labels = 50;
inline constexpr Int hud = 60;
inline constexpr Int curtain = 70;
inline constexpr Int menus = 100;
}  // namespace layer

inline Position position_at(Vec point) { return {point.x, point.y}; }

/// Plays a sprite's animation "play" once.
void show_effect(Self me, std::string sprite, Vec at);
/// A word or a number that jumps up and fades.
void show_popup(Self me, std::string text, Vec at, Int color, Int size = 1);

}  // namespace troupe::battle
