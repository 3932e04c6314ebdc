// The running order of the whole game, as sequences that open a screen or a battle and wait for its answer: the
// `campaign`, and the `rehearsal` of one fight. Each runs in its own turn.
#include <algorithm>

#include <fmt/core.h>

#include "battle/content/cards.hpp"
#include "battle/content/linking.hpp"
#include "battle/rules/messages.hpp"
#include "battle/rules/scoring.hpp"
#include "battle/screens/asking.hpp"
#include "battle/screens/pen.hpp"
#include "battle/show/kinds.hpp"

namespace troupe::battle {
namespace {

using Vars = std::vector<std::pair<std::string, Value>>;

/// Gives the result. The battle stays on stage, frozen, until the reviews are over.
Task<Bout> stage_battle(Self me, Vars vars) {
  me.kill("menu");
  me.spawn("battle", {.name = "battle", .vars = std::move(vars), .replace = true, .linked = true});
  const auto result = co_await me.receive<Bout>();
  co_return result->message;
}

struct Review {
  std::string headline;
  std::string rank;
  std::vector<std::string> choices;
  bool rewards = false;
};

Task<Chose> show_review(Self me, Bout bout, Review review) {
  Chose choice;
  do {  // A slip on the back key must not lose a reward.
    open_screen(
        me, {"results", review.choices},
        {.has = {bout}, .vars = {{"headline", review.headline}, {"rank", review.rank}, {"rewards", review.rewards}}});
    choice = co_await answer(me);
  } while (review.rewards && choice.index < 0);
  me.send("battle", Dismiss{});
  co_await me.wait(1);
  co_return choice;
}

std::string summary(const std::string& title, const Bout& bout, const std::string& rank) {
  const std::string outcome = rank.empty() ? "lost after" : "rank " + rank + " in";
  return fmt::format("{}: {} {}, hits taken: {}", title, outcome, clock_time(bout.ticks), bout.hits);
}

/// It gets the fight going, but fights only once the enemies have had time to show what they do unprovoked.
struct Examiner {
  static constexpr Tick ticks_of_watching = 600;

  static Sequence run(Self me) {
    co_await me.wait(ticks_of_watching);
    me.spawn("fighting_bot", {.linked = true});
  }
};

void hire_stand_ins(Self me, Launch launch) {
  if (launch.trial) me.spawn(Examiner{}, {.linked = true});
  if (launch.autoplay) me.spawn("bot", {.name = "bot", .linked = true});
  if (launch.as_text) me.spawn("commentator", {.linked = true});
}

/// The closed curtain, behind every screen.
void draw_curtain(Self me) {
  for (const Number x : {0.0, view_centre.x}) {
    me.draw(draw::Sprite{.image = "stage/curtain", .at = {x, 0}, .layer = layer::backdrop - 1, .screen = true});
  }
}

struct Campaign {
  static constexpr Int bot_patience = 5;  ///< Defeats in a row, after which autoplay gives up.
  static constexpr std::size_t gift_copies = 3;
  SharedContent content;
  Launch launch;
  std::string trouble;

  void start(Self me) const { hire_stand_ins(me, launch); }
  static void tick(Self me) { draw_curtain(me); }
  static void on(Self me, const Progress& saved) { me.set(saved); }
  void on(Self /*me*/, const SaveTrouble& news) { trouble = news.text; }

  static void on(Self me, const Trade& trade) {
    auto& progress = me.edit<Progress>();
    std::swap(progress.folder.at(std::size_t(trade.card)), progress.spares.at(std::size_t(trade.spare)));
  }

  Sequence run(Self me) {
    co_await me.wait(1);  // The save arrives as input to the second tick.
    hand_out_gifts(me.edit<Progress>());
    me.sound("sounds/overture");
    for (Int cursor = 0;;) {
      open_title(me, cursor);
      const Chose choice = co_await answer(me);
      cursor = std::max<Int>(choice.index, 0);
      if (choice.index == 0) co_await tour(me);
      if (choice.item == "Versus") co_await play_versus(me);
      if (choice.item == "Folder") co_await edit_folder(me);
      if (choice.item == "How to play") co_await show(me, "help_screen");
      if (choice.item.starts_with("Shake")) me.edit<Progress>().shake = !me.read<Progress>().shake;
      if (choice.item == "Quit") me.quit();
    }
  }

  /// Cards are traded but never lost, so a chip that the player has none of has yet to be given.
  void hand_out_gifts(Progress& progress) const {
    for (const std::string& id : content->gifts) {
      const auto is_one = [&](const std::string& card) { return id_of(card) == id; };
      if (std::ranges::any_of(progress.folder, is_one) || std::ranges::any_of(progress.spares, is_one)) continue;
      progress.spares.insert(progress.spares.end(), gift_copies, id + " *");
    }
  }

  void open_title(Self me, Int cursor) const {
    const auto& progress = me.read<Progress>();
    const std::vector<std::string> items{
        progress.cleared.empty() ? "Begin" : "Continue", "Versus", "Folder", "How to play",
        progress.shake ? "Shake: on" : "Shake: off",     "Quit"};
    open_screen(me, {"title_screen", items, cursor}, {.vars = {{"trouble", trouble}}});
  }

  static Sequence show(Self me, const char* screen) {
    open_screen(me, {screen, {"Back"}});
    co_await answer(me);
  }

  static Sequence edit_folder(Self me) {
    std::sort(me.edit<Progress>().folder.begin(), me.edit<Progress>().folder.end());
    std::sort(me.edit<Progress>().spares.begin(), me.edit<Progress>().spares.end());
    co_await show(me, "folder_editor");
  }

  /// Every battle up to the first that has not been won, and all those of mods. The bot plays the mods' first.
  Menu programme(Self me) const {
    Menu menu{"programme", {"Edit the folder"}};
    for (const Encounter& encounter : content->encounters) {
      menu.items.push_back(encounter.id);
      if (me.read<Progress>().rank_in(encounter.id).empty()) break;
    }
    menu.cursor = std::ssize(menu.items) - 1;
    for (const Encounter& encounter : content->guest_encounters) {
      if (launch.autoplay && me.read<Progress>().rank_in(encounter.id).empty()) menu.cursor = std::ssize(menu.items);
      menu.items.push_back(encounter.id);
    }
    return menu;
  }

  Sequence tour(Self me) const {
    for (;;) {
      open_screen(me, programme(me));
      const Chose choice = co_await answer(me);
      if (choice.index < 0) co_return;
      if (choice.index == 0) {
        co_await edit_folder(me);
      } else if (co_await perform(me, choice.item) && choice.item == content->encounters.back().id) {
        me.sound("sounds/overture");
        co_await show(me, "ending_screen");
        if (launch.autoplay) me.quit();
      }
    }
  }

  /// Plays the encounter until it is won or given up, or an edit removes it, and says whether it was won.
  Task<bool> perform(Self me, std::string id) const {
    for (Int attempt = 1; content->find_encounter(id) != nullptr; ++attempt) {
      const Encounter encounter = content->encounter(id);
      const Vars vars{{"encounter", encounter.id}, {"folder", content->playable(me.read<Progress>().folder)}};
      const Bout bout = co_await stage_battle(me, vars);
      const std::string rank = bout.winner == "left" ? rank_of(bout, encounter.par) : "";
      if (launch.autoplay) me.print(summary(encounter.title, bout, rank));
      if (launch.as_text || (launch.autoplay && rank.empty() && attempt == bot_patience)) me.quit();
      if (!rank.empty()) {
        co_await reward(me, encounter, bout, rank);
        co_return true;
      }
      const Review review{"CURTAINS", "", {"Try again", "Back"}};
      const Chose choice = co_await show_review(me, bout, review);
      if (choice.index != 0) break;
    }
    co_return false;
  }

  static Sequence reward(Self me, Encounter encounter, Bout bout, std::string rank) {
    note_rank(me.edit<Progress>(), encounter.id, rank);
    const bool rewards = !encounter.rewards.empty();
    const Review review{"BRAVO!", rank, rewards ? encounter.rewards : Cards{"Continue"}, rewards};
    const Chose choice = co_await show_review(me, bout, review);
    auto& spares = me.edit<Progress>().spares;
    if (rewards) spares.insert(spares.end(), std::size_t(copies_for(rank)), choice.item);
  }

  static void note_rank(Progress& progress, const std::string& id, const std::string& rank) {
    const auto index =
        std::size_t(std::find(progress.cleared.begin(), progress.cleared.end(), id) - progress.cleared.begin());
    if (index == progress.cleared.size()) progress.cleared.push_back(id);
    progress.ranks.resize(progress.cleared.size());
    if (copies_for(rank) > copies_for(progress.ranks[index])) progress.ranks[index] = rank;
  }

  static Sequence play_versus(Self me) {
    const Vars vars{{"versus", true}};
    for (Chose choice{"Rematch"}; choice.item == "Rematch";) {
      const Bout bout = co_await stage_battle(me, vars);
      Review review{"A DRAW", "", {"Rematch", "Back"}};
      if (bout.winner != "none") review.headline = bout.winner == "left" ? "PIP WINS" : "PIM WINS";
      choice = co_await show_review(me, bout, review);
    }
  }
};

/// One fight, over and over: how an author tries out an enemy or an encounter.
struct Rehearsal {
  SharedContent content;
  Launch launch;
  std::string encounter;
  std::vector<std::string> enemies;
  Cards folder;

  void start(Self me) const { hire_stand_ins(me, launch); }
  static void tick(Self me) { draw_curtain(me); }

  Sequence run(Self me) const {
    const Encounter setting = encounter.empty() ? Encounter{.title = "Rehearsal"} : content->encounter(encounter);
    for (Chose choice{"Again"}; choice.item != "Quit";) {
      const Vars vars{{"encounter", encounter}, {"enemies", enemies}, {"folder", content->playable(folder)}};
      const Bout bout = co_await stage_battle(me, vars);
      const std::string rank = bout.winner == "left" ? rank_of(bout, setting.par) : "";
      if (launch.autoplay) {
        me.print(summary(setting.title, bout, rank));
        break;
      }
      const Review review{rank.empty() ? "CURTAINS" : "BRAVO!", rank, {"Again", "Quit"}};
      choice = co_await show_review(me, bout, review);
    }
    me.quit();
  }
};

void check_encounter(const Rehearsal& rehearsal, const Catalog& /*catalog*/) {
  if (!rehearsal.encounter.empty()) rehearsal.content->encounter(rehearsal.encounter);
}

void check_enemies(const Rehearsal& rehearsal, const Catalog& catalog, const Warn& warn) {
  if (rehearsal.enemies.empty() && rehearsal.encounter.empty())
    throw Error("a rehearsal needs 'enemies' or an 'encounter'");
  const std::vector<std::string> kinds = catalog.kind_names();
  for (const std::string& enemy : rehearsal.enemies) {
    if (std::ranges::count(kinds, enemy) == 0) throw Error(unknown("kind", enemy, kinds));
  }
  for (const KindSummary& kind : introspection::kinds_of(catalog)) {
    const bool listed = std::ranges::count(rehearsal.enemies, kind.name) > 0;
    if (listed && kind.find<Fighter>() == nullptr) warn(no_fighter(kind.name, kind.where));
  }
}

void check_folder(const Rehearsal& rehearsal, const Catalog& /*catalog*/) {
  for (const std::string& card : rehearsal.folder) rehearsal.content->known_chip(card);
}

}  // namespace

void declare_campaign(Catalog& catalog, const SharedContent& content, Launch launch, const Warn& warn) {
  catalog.kind<Examiner>("examiner").uses("menu_bot");
  declare_reader(catalog, "campaign", Campaign{content, launch})
      .has(Progress{.folder = content->starter_folder})
      .handles<Progress, SaveTrouble, Trade>()
      .on_crash(OnCrash::halt);
  declare_reader(catalog, "rehearsal", Rehearsal{content, launch})
      .vars<&Rehearsal::encounter, &Rehearsal::enemies, &Rehearsal::folder>()
      .check("encounter", check_encounter)
      .check("enemies", [warn](const Rehearsal& rehearsal, const Catalog& all) { check_enemies(rehearsal, all, warn); })
      .check("folder", check_folder)
      .on_crash(OnCrash::halt);
}

}  // namespace troupe::battle
