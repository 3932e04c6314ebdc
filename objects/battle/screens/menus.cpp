// The `list_menu` behaviour, and the screens that are little more than one. Each runs in its own turn.
#include <array>

#include "battle/screens/kinds.hpp"
#include "battle/screens/pen.hpp"

namespace troupe::battle {
namespace {

/// Moves the cursor over `menu.items`, tells its parent the choice, and lingers until the next screen is up.
struct ListMenu {
  Int deaf_ticks = 0;  ///< So that a button still being hammered from the fight chooses nothing.
  Tick leaves_at = 0;

  void on(Self me, const Command& command) {
    if (!command.pressed || leaves_at > 0 || me.age() <= deaf_ticks) return;
    auto& menu = me.edit<Menu>();
    const Int count = std::ssize(menu.items);
    if (command.name == "confirm") {
      choose(me, {menu.items.at(std::size_t(menu.cursor)), menu.cursor});
    } else if (command.name == "back") {
      choose(me, {});
    } else if (command.name != "start" && count > 1) {
      menu.cursor = (menu.cursor + (command.name == "up" || command.name == "left" ? count - 1 : 1)) % count;
      me.sound("sounds/move");
    }
  }

  void choose(Self me, const Chose& choice) {
    me.send(me.parent(), choice);
    me.sound(choice.index < 0 ? "sounds/back" : "sounds/pick");
    leaves_at = me.age() + 2;
  }

  void tick(Self me) const {
    if (me.age() == leaves_at) me.die();
  }
};

struct TitleScreen {
  static constexpr Int column_items = 7;
  std::string trouble;

  static bool on(Self me, const Command& command) {
    auto& menu = me.edit<Menu>();
    const Int count = std::ssize(menu.items);
    if (count <= column_items || !command.pressed || (command.name != "left" && command.name != "right")) return false;
    menu.cursor =
        menu.cursor < column_items ? std::min(menu.cursor + column_items, count - 1) : menu.cursor - column_items;
    me.sound("sounds/move");
    return true;
  }

  static void draw_items(Pen pen, const Menu& menu) {
    const Int count = std::ssize(menu.items);
    for (Int first = 0; first < count; first += column_items) {
      const Menu column{
          .items = {menu.items.begin() + first, menu.items.begin() + std::min(first + column_items, count)},
          .cursor = menu.cursor - first};
      const Number x = first == 0 ? 240 : 378;
      pen.plate({x - 64, 140}, {128, 14 * Number(column.items.size() + 1)});
      pen.items(column, {x, 150});
    }
  }

  void tick(Self me) const {
    const Pen pen(me);
    pen.sprite({.image = "stage/rooftops"});
    for (const Number x : {104.0, 382.0}) pen.sprite({.image = "stage/spotlight", .at = {x, 226}});
    if (std::ssize(me.read<Menu>().items) > column_items) {
      pen.figure("cast/maestro", {428, 140}, true);
    } else {
      pen.figure("cast/maestro", {398, 196}, true);
      pen.figure("cast/fencer", {338, 208}, true);
      pen.figure("cast/wick", {424, 232}, true);
      pen.figure("cast/drummer", {366, 240}, true);
    }
    pen.figure("cast/pip", {104, 234}, false, 2);
    pen.sprite({.image = "stage/proscenium"});
    pen.sprite({.image = "stage/marquee", .animation = "play", .at = {240, 66}});
    pen.centred("The show has gone wrong. You're on.", {240, 114}, palette::gold);
    draw_items(pen, me.read<Menu>());
    pen.hint(
        "↑↓ choose    {key:menu.confirm}: confirm    {key:window.mute}: mute    {key:window.quieter} and "
        "{key:window.louder}: volume");
    if (trouble.empty()) return;
    pen.box({0, 0}, {view_size.x, 24}, palette::ink);
    pen.centred(wrap(trouble, 78), {240, 3}, palette::red);
  }
};

struct HelpScreen {
  static void tick(Self me) {
    const Pen pen(me);
    pen.plate({16, 20}, {448, 228});
    pen.heading("HOW TO PLAY", {240, 20});
    draw_controls(pen.at({30, 40}));
    draw_advice(pen.at({30, 124}));
    pen.hint("{key:menu.confirm}: back");
  }

  static void draw_controls(Pen pen) {
    constexpr std::array<std::array<const char*, 5>, 6> table{{
        {"", "Alone", "Gamepad", "Versus left", "right"},
        {"Move", "{key:player.up}{key:player.left}{key:player.down}{key:player.right}", "Pad, stick",
         "{key:left_player.up}{key:left_player.left}{key:left_player.down}{key:left_player.right}",
         "{key:right_player.up}{key:right_player.left}{key:right_player.down}{key:right_player.right}"},
        {"Fire; hold to charge", "{key:player.fire}", "A", "{key:left_player.fire}", "{key:right_player.fire}"},
        {"Use the next chip", "{key:player.chip}", "B", "{key:left_player.chip}", "{key:right_player.chip}"},
        {"Pick chips (gauge)", "{key:battle.chips}", "L, R", "{key:left_menu.start}", "{key:right_menu.start}"},
        {"Pause", "{key:battle.pause}", "Start", "{key:battle.pause}", "{key:battle.pause}"},
    }};
    constexpr std::array<Number, 5> lefts{0, 132, 216, 294, 378};
    for (std::size_t row = 0; row < table.size(); ++row) {
      if (row % 2 == 1) pen.box({-4, Number(row) * 12 - 2}, {428, 12}, palette::slate, 0.45);
      for (std::size_t column = 0; column < lefts.size(); ++column) {
        pen.text(table[row][column], {lefts[column], Number(row) * 12}, row == 0 ? palette::gold : palette::cream);
      }
    }
  }

  static void draw_advice(Pen pen) {
    pen.sprite({.image = "stage/terrain", .animation = "warning", .at = {28, 14}});
    pen.text("Every attack is announced. Step off striped panels!", {68, 0});
    pen.text("Land a chip while a foe winds up to stun it.", {68, 11});
    pen.text("Pick up to five chips that share a name or a code.", {68, 22});
    Number x = 0;
    for (const char* element : {"fire", "wood", "volt", "aqua", "fire"}) {
      pen.sprite({.image = "chips/elements", .animation = element, .at = {x + 4, 43}});
      pen.text(std::string(element) + (x < 200 ? " ▶" : ": each does double"), {x + 12, 40}, palette::gold);
      x += 56;
    }
    constexpr std::array<std::array<const char*, 2>, 6> terrains{{{"cracked", "gives way"},
                                                                  {"poison", "drains"},
                                                                  {"ice", "slides"},
                                                                  {"grass", "burns"},
                                                                  {"lava", "scalds"},
                                                                  {"holy", "halves hits"}}};
    x = 30;
    for (const auto& terrain : terrains) {
      pen.sprite({.image = "stage/board", .at = {x, 74}});
      pen.sprite({.image = "stage/terrain", .animation = terrain[0], .at = {x, 74}});
      pen.centred(terrain[0], {x, 96}, palette::gold);
      pen.centred(terrain[1], {x, 106}, palette::dim);
      x += 72;
    }
  }
};

struct PauseScreen {
  static void tick(Self me) {
    const Pen pen(me);
    pen.box({}, view_size, palette::ink, 0.55);
    pen.plate({166, 96}, {148, 60});
    pen.heading("INTERVAL", {240, 96});
    pen.items(me.read<Menu>(), {240, 119});
    pen.hint(me.world().get("player") ? "Arrows: move   {key:player.fire}: fire, hold to charge   {key:player.chip}: "
                                        "chip   {key:battle.chips}: pick chips"
                                      : "↑↓ choose    {key:menu.confirm}: confirm");
  }
};

struct EndingScreen {
  static void tick(Self me) {
    const Pen pen(me);
    pen.sprite({.image = "stage/paper_sea"});
    pen.sprite({.image = "stage/spotlight", .at = {240, 230}});
    Number x = 72;
    for (const char* name : {"limelight", "fencer", "thimble", "prima", "maestro", "squall", "jack", "bramble"}) {
      pen.figure(std::string("cast/") + name, {x, 184}, x > view_centre.x);
      x += 48;
    }
    x = 112;
    for (const char* name : {"rocker", "wick", "pip", "drummer", "kipper"}) {
      pen.figure(std::string("cast/") + name, {x, 236}, x > view_centre.x);
      x += 64;
    }
    for (Int burst = 0; burst < 9; ++burst) {
      const Tick time = me.age() + burst * 13;
      const Vec at{Number(50 + (time / 40 * 131 + burst * 97) % 380), Number(40 + (time / 40 * 53 + burst * 31) % 110)};
      pen.sprite({.image = "effects/confetti", .animation = "play", .time = time % 40 / 2, .at = at});
    }
    pen.box({0, 32}, {view_size.x, 67}, palette::ink, 0.8);
    for (const Number y : {32, 98}) pen.box({0, y}, {view_size.x, 1}, palette::gold);
    pen.sprite({.image = "stage/proscenium"});
    pen.centred("BRAVO!", {240, 38}, palette::gold, 4);
    pen.centred("The spell is wound down, and the company takes its bow.\nTomorrow, your name is on the marquee.",
                {240, 76});
    pen.hint("{key:menu.confirm}: take a bow");
  }
};

}  // namespace

void declare_menus(Catalog& catalog) {
  catalog.kind<ListMenu>("list_menu").has(Menu{}).vars<&ListMenu::deaf_ticks>().handles<Command>();
  catalog.kind<TitleScreen>("title_screen").uses("list_menu").vars<&TitleScreen::trouble>().handles<Command>();
  catalog.kind<HelpScreen>("help_screen").uses("list_menu");
  catalog.kind<PauseScreen>("pause_screen").uses("list_menu");
  catalog.kind<EndingScreen>("ending_screen").uses("list_menu").var("deaf_ticks", Int{60});
}

}  // namespace troupe::battle
