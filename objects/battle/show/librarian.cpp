// Tells its parent of every chip and enemy that is loaded, the mods' included, and goes. It runs in its own turn.
#include "battle/content/cards.hpp"
#include "battle/show/kinds.hpp"

namespace troupe::battle {
namespace {

struct ChipFacts {
  std::string id;
  std::string mod;
  std::string title;
  std::string text;
  std::string icon;
  std::string plays_like;
  std::string element;
  Int damage = 0;
  Int volley = 1;
  Int boost = 0;
  bool homing = false;
  std::string reach;
  Cards parts;
  std::string family;
  using record =
      Record<"battle:chip_facts", &ChipFacts::id, &ChipFacts::mod, &ChipFacts::title, &ChipFacts::text,
             &ChipFacts::icon, &ChipFacts::plays_like, &ChipFacts::element, &ChipFacts::damage, &ChipFacts::volley,
             &ChipFacts::boost, &ChipFacts::homing, &ChipFacts::reach, &ChipFacts::parts, &ChipFacts::family>;
};

struct Librarian {
  SharedContent content;

  void start(Self me) const {
    me.die();
    if (!me.parent()) return;
    for (const auto& [id, chip] : content->chips) {
      const std::string mod = chip.source.pack == shipped_pack ? "" : chip.source.pack;
      me.send(me.parent(), ChipFacts{id, mod, chip.title, chip.text, chip.icon, chip.plays_like, chip.attack.element,
                                     chip.effect.empty() ? 0 : chip.attack.damage, chip.volley, chip.boost, chip.homing,
                                     reach_of(chip), chip.parts, std::string(family_of(chip))});
    }
    for (const EnemyFacts& enemy : content->enemies) me.send(me.parent(), enemy);
  }
};

}  // namespace

void declare_librarian(Catalog& catalog, const SharedContent& content) {
  catalog.messages<ChipFacts, EnemyFacts>();
  declare_reader(catalog, "battle:librarian", Librarian{content});
}

}  // namespace troupe::battle
