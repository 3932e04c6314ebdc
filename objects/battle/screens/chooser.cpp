// Chip selection: shows one player's hand while the fight is paused, and sends that player the picks.
// It runs in its own turn.
#include <algorithm>

#include <fmt/format.h>

#include "battle/content/cards.hpp"
#include "battle/rules/messages.hpp"
#include "battle/screens/kinds.hpp"
#include "battle/screens/pen.hpp"

namespace troupe::battle {
namespace {

/// Its menu's items are the cards of the hand. The cursor has one more stop after them: the button that ends it.
struct Chooser {
  static constexpr Vec size{232, 110};
  static constexpr Vec button_size{38, card_size.y};
  static constexpr const char* keys_alone =
      "←→ choose    {key:menu.confirm}: pick    {key:menu.back}: undo    {key:menu.start}: go";
  static constexpr const char* keys_of_two =
      "Left: {key:left_menu.confirm} picks, {key:left_menu.back} undoes, {key:left_menu.start} goes     "
      "Right: {key:right_menu.confirm}, {key:right_menu.back}, {key:right_menu.start}";
  SharedContent content;
  Ref player;
  std::string keys;  ///< Unused, but in the hashes of recordings.

  void on(Self me, const Command& command) const {
    if (!command.pressed || me.age() < 4) return;
    auto& menu = me.edit<Menu>();
    const Int button = std::ssize(menu.items);
    if (command.name == "start" || (command.name == "confirm" && menu.cursor == button)) {
      me.send(player, Load{menu.picks});
      me.sound("sounds/ready");
      me.die();
    } else if (command.name == "confirm") {
      toggle(me, menu);
    } else if (command.name == "back") {
      if (!menu.picks.empty()) menu.picks.pop_back();
      me.sound("sounds/back");
    } else {
      move(menu, command.name);
      me.sound("sounds/move");
    }
  }

  static void move(Menu& menu, std::string_view way) {
    const Int button = std::ssize(menu.items);
    if (way == "up" || way == "down") {
      menu.cursor = menu.cursor == button ? 0 : button;
    } else {
      menu.cursor = (menu.cursor + (way == "left" ? button : 1)) % (button + 1);
    }
  }

  static bool fits(const Menu& menu, Int slot) {
    std::vector<Int> picks = menu.picks;
    picks.push_back(slot);
    return can_pick(menu.items, picks);
  }

  static void toggle(Self me, Menu& menu) {
    if (std::erase(menu.picks, menu.cursor) > 0) return me.sound("sounds/back");
    if (!fits(menu, menu.cursor)) return me.sound("sounds/refuse");
    menu.picks.push_back(menu.cursor);
    me.sound("sounds/pick");
  }

  void tick(Self me) const {
    const auto* fighter = me.world().find<Fighter>(player);
    if (fighter == nullptr) return me.die();
    const auto& menu = me.read<Menu>();
    const Number arriving = Number(std::max<Tick>(0, 8 - me.age()));
    const Pen pen(me, {fighter->team == "left" ? 5.0 : 243.0, 5 - arriving * arriving * 2});
    pen.plate({}, size);
    if (menu.cursor < std::ssize(menu.items)) {
      pen.details(*content, menu.items[std::size_t(menu.cursor)], {6, 6}, fighter->team == "right");
    } else {
      draw_summary(pen, menu);
    }
    draw_hand(pen.at({7, 67}), menu);
    draw_combination(pen, menu);
    const bool is_shared = !content->online && (me.name() == "left_menu" || me.name() == "right_menu");
    pen.hint(is_shared ? keys_of_two : keys_alone);
  }

  static void draw_button(Pen pen, bool lit) {
    pen.box({}, button_size, palette::ink);
    pen.box({1, 1}, button_size - Vec{2, 2}, palette::velvet);
    pen.lettering("GO", {20, 12}, lit ? palette::cream : palette::gold, 2);
  }

  void draw_hand(Pen pen, const Menu& menu) const {
    const auto corner = [&](Int slot) { return Vec{Number(slot) * (card_size.x + 2), 0}; };
    const Int button = std::ssize(menu.items);
    for (Int slot = 0; slot < button; ++slot) {
      const auto pick = std::find(menu.picks.begin(), menu.picks.end(), slot);
      const bool picked = pick != menu.picks.end();
      pen.card(*content, menu.items[std::size_t(slot)], corner(slot), !picked && !fits(menu, slot));
      if (!picked) continue;
      pen.rim(corner(slot), card_size, palette::green);
      pen.box(corner(slot), {10, 11}, palette::green);
      pen.lettering(std::to_string(pick - menu.picks.begin() + 1), corner(slot) + Vec{5, 2}, palette::ink);
    }
    draw_button(pen.at(corner(button)), menu.cursor == button);
    pen.cursor(corner(menu.cursor), menu.cursor == button ? button_size : card_size);
  }

  void draw_summary(Pen pen, const Menu& menu) const {
    const auto loaded = fuse(*content, cards_at(menu.items, menu.picks));
    if (loaded.empty())
      return pen.centred("Go on with no new chips?\n\nPicks share a name or a code.\nThe code * goes with any.",
                         {116, 14});
    Number y = 9;
    for (const LoadedChip& chip : loaded) {
      const std::string bonus = chip.bonus > 0 ? fmt::format(" +{}", chip.bonus) : "";
      pen.centred(content->chip(chip.id).title + bonus, {116, std::exchange(y, y + 11)});
    }
  }

  void draw_combination(Pen pen, const Menu& menu) const {
    for (const LoadedChip& loaded : fuse(*content, cards_at(menu.items, menu.picks))) {
      const Chip& chip = content->chip(loaded.id);
      if (!chip.parts.empty()) pen.centred("★ Combination: " + chip.title + " ★", {116, size.y + 4}, palette::gold);
    }
  }
};

}  // namespace

void declare_chooser(Catalog& catalog, const SharedContent& content) {
  declare_reader(catalog, "chooser", Chooser{content})
      .has(Menu{})
      .vars<&Chooser::player, &Chooser::keys>()
      .handles<Command>();
}

}  // namespace troupe::battle
