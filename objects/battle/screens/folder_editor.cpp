// The folder editor: mark a card of the folder and a spare, in either order, and they trade places. The campaign owns
// the cards; this only asks. It runs in its own turn.
#include <algorithm>

#include <fmt/format.h>

#include "battle/screens/kinds.hpp"
#include "battle/screens/pen.hpp"

namespace troupe::battle {
namespace {

/// Its cursor runs over the thirty cards of the folder, and on over the spares.
struct FolderEditor {
  static constexpr Int across = 15;
  static constexpr Int first_spare = folder_size;
  SharedContent content;
  bool has_refused = false;

  static const Progress& progress(Self me) { return me.world().read<Progress>(me.parent()); }
  static Int count(Self me) { return first_spare + std::ssize(progress(me).spares); }
  static const std::string& card_at(Self me, Int index) {
    return index < first_spare ? progress(me).folder.at(std::size_t(index))
                               : progress(me).spares.at(std::size_t(index - first_spare));
  }

  void on(Self me, const Command& command) {
    if (!command.pressed) return;
    has_refused = false;
    auto& menu = me.edit<Menu>();
    if (command.name == "confirm") return mark(me, menu);
    if (command.name == "back" || command.name == "start") {
      if (menu.picks.empty()) me.send(me.parent(), Chose{});
      menu.picks.clear();
      return me.sound("sounds/back");
    }
    if (command.name == "up" && menu.cursor >= across) menu.cursor -= across;
    if (command.name == "down" && menu.cursor / across < (count(me) - 1) / across) menu.cursor += across;
    if (command.name == "left") menu.cursor = (menu.cursor + count(me) - 1) % count(me);
    if (command.name == "right") menu.cursor = (menu.cursor + 1) % count(me);
    menu.cursor = std::min(menu.cursor, count(me) - 1);
    me.sound("sounds/move");
  }

  void mark(Self me, Menu& menu) {
    if (count(me) == first_spare) return me.sound("sounds/refuse");
    const bool on_spare = menu.cursor >= first_spare;
    if (menu.picks.empty() || (menu.picks.front() >= first_spare) == on_spare) {
      menu.picks = {menu.cursor};
      menu.cursor = on_spare ? 0 : first_spare;
      return me.sound("sounds/pick");
    }
    const Int card = std::min(menu.picks.front(), menu.cursor);
    const Int spare = std::max(menu.picks.front(), menu.cursor);
    has_refused = !has_room_for(*content, progress(me).folder, card_at(me, spare), card_at(me, card));
    me.sound(has_refused ? "sounds/refuse" : "sounds/pick");
    if (has_refused) return;
    menu.picks.clear();
    me.send(me.parent(), Trade{card, spare - first_spare});
  }

  void tick(Self me) const {
    const auto& menu = me.read<Menu>();
    const Pen pen(me);
    pen.plate({7, 18}, {466, 232});
    pen.heading("FOLDER", {240, 17});
    const Int last_row = (count(me) - 1) / across;
    const Int marked = menu.picks.empty() ? 0 : menu.picks.front();
    const Int spare_row = (menu.cursor >= first_spare ? menu.cursor : std::max(marked, first_spare)) / across;
    pen.text(fmt::format("Spares: {}{}", count(me) - first_spare, last_row > spare_row ? "  ▼ more" : ""), {16, 121},
             palette::gold);
    if (has_refused)
      pen.text("The folder has all the copies of that chip that it may.", {464, 121}, palette::red, "right");
    if (count(me) == first_spare) pen.centred("Win battles to earn more chips.", {240, 148}, palette::dim);
    for (Int index = 0; index < count(me); ++index) {
      if (index >= first_spare && index / across != spare_row) continue;
      const auto row = index / across;
      const Vec at{16 + Number(index % across) * 30, index < first_spare ? 36 + Number(row) * 40 : 134};
      pen.card(*content, card_at(me, index), at);
      if (menu.picks == std::vector{index}) pen.rim(at, card_size, palette::green, 2);
      if (index == menu.cursor) pen.cursor(at, card_size);
    }
    pen.box({16, 178}, {448, 1}, palette::slate);
    pen.details(*content, card_at(me, menu.cursor), {16, 185});
    if (!menu.picks.empty()) pen.details(*content, card_at(me, menu.picks.front()), {244, 185});
    pen.hint(menu.picks.empty()
                 ? "Arrows: move    {key:menu.confirm}: mark a chip to trade    {key:menu.back}: done"
                 : "Arrows: move    {key:menu.confirm}: trade it for the marked chip    {key:menu.back}: cancel");
  }
};

}  // namespace

void declare_folder_editor(Catalog& catalog, const SharedContent& content) {
  declare_reader(catalog, "folder_editor", FolderEditor{content}).has(Menu{}).handles<Command>();
}

}  // namespace troupe::battle
