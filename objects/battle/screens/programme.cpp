// The programme: the campaign's battles with their ranks, and a poster of the one under the cursor.
// It runs in its own turn.
#include <algorithm>

#include <fmt/format.h>

#include "battle/screens/kinds.hpp"
#include "battle/screens/pen.hpp"

namespace troupe::battle {
namespace {

/// Its menu's first item opens the folder; the others are the battles that are unlocked, and last those of mods.
struct Programme {
  static constexpr Int lines = 13;
  SharedContent content;

  struct Line {
    const Encounter* encounter = nullptr;  ///< Null for the folder.
    std::string label;
    Int item = 0;  ///< Of the menu; -1 while it is locked.
  };

  std::vector<Line> list(const Menu& menu) const {
    std::vector<Line> all(1);
    const auto add = [&](const Encounter& encounter, std::string label) {
      const auto item = std::find(menu.items.begin() + 1, menu.items.end(), encounter.id);
      all.push_back({&encounter, std::move(label), item != menu.items.end() ? item - menu.items.begin() : -1});
    };
    for (const Encounter& encounter : content->encounters) add(encounter, std::to_string(all.size()));
    for (const Encounter& encounter : content->guest_encounters) add(encounter, " ★");
    return all;
  }

  void tick(Self me) const {
    const auto& menu = me.read<Menu>();
    const auto& progress = me.world().read<Progress>(me.parent());
    const Pen pen(me);
    pen.plate({14, 22}, {196, 222});
    pen.heading("PROGRAMME", {112, 22});
    const std::vector<Line> all = list(menu);
    const Int count = std::ssize(all);
    const Int current = (std::ranges::find(all, menu.cursor, &Line::item) - all.begin()) % count;
    const Int first = std::clamp<Int>(current - lines / 2, 0, std::max<Int>(0, count - lines));
    for (Int index = first; index < std::min(count, first + lines); ++index) {
      draw_line(pen.at({22, 44 + Number(index - first) * 15}), menu, progress, all[std::size_t(index)]);
    }
    pen.plate({222, 22}, {244, 222});
    if (const Encounter* encounter = all[std::size_t(current)].encounter) {
      draw_poster(pen.at({222, 22}), *encounter);
    } else {
      draw_folder(pen.at({222, 22}), progress);
    }
    pen.hint("↑↓ choose    {key:menu.confirm}: confirm    {key:menu.back}: back");
  }

  static void draw_line(Pen pen, const Menu& menu, const Progress& progress, const Line& line) {
    if (line.item == menu.cursor) pen.box({-2, -3}, {184, 13}, palette::velvet);
    if (line.encounter == nullptr) return pen.text(" ◆ " + menu.items.front(), {}, palette::aqua);
    const bool open = line.item > 0;
    pen.text(fmt::format("{:>2} {}", line.label, open ? line.encounter->title : "???"), {},
             open ? palette::cream : palette::faint);
    const std::string rank = progress.rank_in(line.encounter->id);
    if (open) pen.text(rank.empty() ? "new" : rank, {179, 0}, rank.empty() ? palette::green : palette::gold, "right");
  }

  static void draw_spotlight(Pen pen, const std::string& figure, bool faces_left, Stance stance = {}) {
    pen.sprite({.image = "stage/poster", .at = {122, 62}});
    pen.figure(figure, {122, 104}, faces_left, 1, stance);
  }

  void draw_poster(Pen pen, const Encounter& encounter) const {
    draw_spotlight(pen, encounter.poster, true, content->stance(encounter.poster));
    pen.centred(encounter.title, {122, 123}, palette::gold, encounter.title.size() <= 19 ? 2 : 1);
    pen.centred(wrap(encounter.hint, 38), {122, 144});
    pen.text(fmt::format("Your HP  {}\nPar      {} s", encounter.player_hp, encounter.par), {12, 189}, palette::dim);
    Number x = 236 - Number(encounter.rewards.size()) * 30;
    for (const std::string& card : encounter.rewards) pen.card(*content, card, {std::exchange(x, x + 30), 178});
  }

  static void draw_folder(Pen pen, const Progress& progress) {
    draw_spotlight(pen, "cast/pip", false);
    pen.centred("Your folder", {122, 123}, palette::gold, 2);
    pen.centred(wrap("Trade the chips that you win into your folder. The fewer codes it holds, the more chips you can "
                     "pick at once.",
                     38),
                {122, 144});
    pen.centred(fmt::format("Spare chips: {}", progress.spares.size()), {122, 196}, palette::dim);
  }
};

}  // namespace

void declare_programme(Catalog& catalog, const SharedContent& content) {
  catalog.kind("programme", Programme{content}).uses("list_menu");
}

}  // namespace troupe::battle
