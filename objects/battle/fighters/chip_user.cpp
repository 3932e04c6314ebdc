// The behaviour that deals a player's cards, loads the picks and sets chips off. It runs in the player's turn.
#include <algorithm>

#include "battle/content/cards.hpp"
#include "battle/fighters/afflicted.hpp"
#include "battle/fighters/kinds.hpp"
#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

struct ChipUser {
  static constexpr Tick volley_ticks = 7;
  static constexpr Tick patience = 12;  ///< How long a press waits for the player to be free.
  SharedContent content;
  Cards folder;
  Cards pile;
  Cards discards;
  Tick wanted_until = 0;

  void start(Self me) {
    if (content->revised) refuse_misspellings(me);
    discards = folder;
    deal(me);
  }

  /// From here on an unknown chip is one that an edit has removed, and is passed over.
  void refuse_misspellings(Self me) const {
    for (const Cards* cards : {&folder, &me.read<Deck>().loaded}) {
      for (const std::string& card : *cards) content->known_chip(card);
    }
  }

  /// Picking nothing keeps the chips that are still loaded.
  void on(Self me, const Load& load) {
    auto& deck = me.edit<Deck>();
    if (load.slots.empty() || !can_pick(deck.hand, load.slots)) return;
    const Cards picks = cards_at(deck.hand, load.slots);
    deck.loaded.clear();
    deck.bonuses.clear();
    for (const LoadedChip& chip : fuse(*content, picks)) {
      deck.loaded.push_back(chip.id);
      deck.bonuses.push_back(chip.bonus);
    }
    for (const Int slot : load.slots) discards.push_back(std::exchange(deck.hand[std::size_t(slot)], ""));
    std::erase(deck.hand, "");
    deal(me);
  }

  void on(Self me, const Command& command) {
    if (command.name == "chip" && command.pressed) wanted_until = me.age() + patience;
  }

  /// The next chip floats over the player's head.
  void tick(Self me) const {
    const auto& loaded = me.read<Deck>().loaded;
    if (loaded.empty()) return;
    const Number behind = -14.0 * Number(facing(me.read<Fighter>().team));
    me.draw(draw::Sprite{.image = content->chip(loaded.front()).icon,
                         .at = {behind, me.age() % 40 < 20 ? -60.0 : -61.0},
                         .layer = layer::effects});
  }

  Self::Next run(Self me) {
    if (me.age() <= wanted_until && me.read<Status>().can_act() && !me.read<Deck>().loaded.empty()) {
      wanted_until = 0;
      const Chip chip = take_next(me);
      if (!content->revised || !chip.effect.empty()) return use(me, chip, 0);
    }
    return me.then(1, &ChipUser::run);
  }

  Chip take_next(Self me) const {
    auto& deck = me.edit<Deck>();
    deck.bonuses.resize(deck.loaded.size());
    Chip chip = content->chip(deck.loaded.front());
    if (chip.attack.damage > 0) chip.attack.damage += deck.bonuses.front();
    chip.attack.team = me.read<Fighter>().team;
    chip.attack.counters = true;
    if (me.find<Arms>() != nullptr) {
      chip.attack.report_to = me.ref();
      me.send(me.ref(), Played{chip.id});
    }
    deck.loaded.erase(deck.loaded.begin());
    deck.bonuses.erase(deck.bonuses.begin());
    return chip;
  }

  static Self::Next use(Self me, const Chip& chip, Int round) {
    if (round >= chip.volley || me.read<Status>().reeling()) return me.then(1, &ChipUser::run);
    me.edit<Status>().busy = chip.recovery;
    me.edit<Status>().acting = std::min<Tick>(chip.recovery, 14);
    set_off(me, chip);
    return me.then(volley_ticks, use, chip, round + 1);
  }

  static void set_off(Self me, const Chip& chip) {
    Place aim = ahead(me.read<Place>(), chip.attack.team, chip.reach);
    if (chip.homing) aim = seen_foe(me).value_or(aim);
    for (const Place place : chip.all_rows ? cover("wide", aim, chip.attack.team) : std::vector{aim}) {
      me.spawn(chip.effect, {.tags = {"battle"}, .has = {place, chip.attack}, .linked = chip.scripted});
    }
  }

  /// Draws at random up to a full hand. When the pile runs out, the used cards come back.
  void deal(Self me) {
    auto& hand = me.edit<Deck>().hand;
    for (Cards* cards : {&hand, &pile, &discards}) *cards = content->playable(std::move(*cards));
    while (hand.size() < hand_size) {
      if (pile.empty()) std::swap(pile, discards);
      if (pile.empty()) return;
      const auto drawn = pile.begin() + me.random().between(0, std::ssize(pile) - 1);
      hand.push_back(*drawn);
      pile.erase(drawn);
    }
  }
};

}  // namespace

void declare_chip_user(Catalog& catalog, const SharedContent& content) {
  catalog.components<Card>();
  declare_reader(catalog, "chip_user", ChipUser{content, content->starter_folder})
      .has(Deck{})
      .vars<&ChipUser::folder>()
      .handles<Load, Command>();
}

}  // namespace troupe::battle
