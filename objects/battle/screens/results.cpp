// The reviews after a battle: its figures and rank, then either rewards to choose from or what to do next.
// It runs in its own turn.
#include <fmt/format.h>

#include "battle/rules/scoring.hpp"
#include "battle/screens/kinds.hpp"
#include "battle/screens/pen.hpp"

namespace troupe::battle {
namespace {

struct Results {
  SharedContent content;
  std::string headline;
  std::string rank;      ///< "" after anything but a win against enemies.
  bool rewards = false;  ///< The menu's items are cards.

  void tick(Self me) const {
    const auto& menu = me.read<Menu>();
    const auto& bout = me.read<Bout>();
    Pen(me).box({}, view_size, palette::ink, 0.55);
    const Pen pen(me, {120, rewards ? 32.0 : 66.0});
    pen.plate({}, {240, rewards ? 210.0 : 122.0});
    pen.heading(headline, {120, 0});
    const Number left = rank.empty() && !bout.versus ? 60 : 16;
    if (bout.versus) draw_rivals_figures(pen, bout);
    const std::string time = clock_time(bout.ticks);
    pen.text((bout.versus ? time : "Time") + "\n\nHits taken\n\nCounter hits", {left, 24}, palette::dim);
    pen.text(fmt::format("{}\n\n{}\n\n{}", bout.versus ? "Pip" : time, bout.hits, bout.counters), {left + 120, 24},
             palette::cream, "right");
    if (!rank.empty() && me.age() > 15) draw_rank(pen.at({190, 45}), me.age() - 15);
    pen.box({10, 78}, {220, 1}, palette::slate);
    if (rewards) {
      draw_rewards(pen, menu);
    } else {
      pen.items(menu, {120, 88});
    }
    pen.hint(rewards ? "←→ choose    {key:menu.confirm}: take it" : "↑↓ choose    {key:menu.confirm}: confirm");
  }

  static void draw_rivals_figures(Pen pen, const Bout& bout) {
    pen.text(fmt::format("Pim\n\n{}\n\n{}", bout.right_hits, bout.right_counters), {200, 24}, palette::cream, "right");
  }

  void draw_rank(Pen pen, Tick shown) const {
    pen.sprite({.image = "stage/rosette", .flash = shown < 8 ? 1 - Number(shown) / 8 : 0});
    pen.lettering(rank, {2, -8}, palette::velvet, 3);
    pen.lettering(rank, {2, -10}, palette::cream, 3);
  }

  void draw_rewards(Pen pen, const Menu& menu) const {
    const Int copies = copies_for(rank);
    pen.centred(fmt::format("Choose a reward: {} {}", copies, copies == 1 ? "copy" : "copies"), {120, 85},
                palette::gold);
    for (Int index = 0; index < std::ssize(menu.items); ++index) {
      const Vec at{126 + Number(index * 40 - std::ssize(menu.items) * 20), 100};
      pen.card(*content, menu.items[std::size_t(index)], at);
      if (index == menu.cursor) pen.cursor(at, card_size);
    }
    pen.details(*content, menu.items.at(std::size_t(menu.cursor)), {10, 146});
  }
};

}  // namespace

void declare_results(Catalog& catalog, const SharedContent& content) {
  declare_reader(catalog, "results", Results{content})
      .uses("list_menu")
      .has(Bout{})
      .vars<&Results::headline, &Results::rank, &Results::rewards>()
      .var("deaf_ticks", Int{30});
}

}  // namespace troupe::battle
