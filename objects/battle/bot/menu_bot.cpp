// The behaviour that works the menus with a player's commands: it picks the strongest chips that go together, and
// on any other screen takes what is offered. It runs in the bot's turn.
#include <algorithm>

#include <troupe/builtins.hpp>

#include "battle/bot/kinds.hpp"
#include "battle/content/cards.hpp"
#include "battle/rules/screens.hpp"

namespace troupe::battle {
namespace {

struct MenuBot {
  SharedContent content;
  std::string screen = "menu";

  Self::Next run(Self me) const {
    const auto* menu = me.world().find<Menu>(screen);
    const bool choosing = menu != nullptr && menu->screen == "chooser";
    const Tick ticks = choosing || menu == nullptr ? 7 : 70;  // Long enough for someone watching to read a screen.
    return me.then(ticks, &MenuBot::press, me.world().get(screen), choosing);
  }

  Self::Next press(Self me, Ref seen, bool choosing) const {
    if (!me.world().alive(seen)) return run(me);
    me.send(seen, Command{choosing ? next_command(me.world().read<Menu>(seen)) : "confirm", true});
    return run(me);
  }

  std::string next_command(const Menu& menu) const {
    const std::vector<Int> wanted = best_picks(menu.items);
    if (menu.picks.size() >= wanted.size()) return "start";
    const Int slot = wanted[menu.picks.size()];
    if (slot == menu.cursor) return "confirm";
    return slot < menu.cursor ? "left" : "right";
  }

  std::vector<Int> best_picks(const Cards& hand) const {
    std::vector<Int> best;
    for (unsigned subset = 1; subset < 1U << hand.size(); ++subset) {
      std::vector<Int> slots;
      for (Int slot = 0; slot < std::ssize(hand); ++slot) {
        if ((subset >> slot & 1U) != 0) slots.push_back(slot);
      }
      if (can_pick(hand, slots) && worth(hand, slots) > worth(hand, best)) best = slots;
    }
    // A heal waits for a wound, so it must not hold up the chips behind it.
    std::stable_partition(best.begin(), best.end(),
                          [&](Int slot) { return content->chip(hand[std::size_t(slot)]).plays_like != "mend"; });
    return best;
  }

  /// Every card counts for something, since using it makes room in the hand.
  Int worth(const Cards& hand, const std::vector<Int>& slots) const {
    Int total = 25 * std::ssize(slots);
    for (const LoadedChip& loaded : fuse(*content, cards_at(hand, slots))) {
      const Chip& chip = content->chip(loaded.id);
      total += (chip.attack.damage + loaded.bonus) * chip.volley;
    }
    return total;
  }
};

}  // namespace

void declare_menu_bot(Catalog& catalog, const SharedContent& content) {
  declare_reader(catalog, "menu_bot", MenuBot{content}).vars<&MenuBot::screen>();
}

}  // namespace troupe::battle
