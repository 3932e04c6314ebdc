// The running order of the whole game, as sequences that open a screen or a battle and wait for its answer: the
// `campaign`, and the `rehearsal` of one fight. Here too is the base of modes in Lua. Each runs in its own turn.
#include <algorithm>
#include <array>

#include <fmt/format.h>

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
/// What the stage after `me.then_receive<Bout>(forever, ...)` is given.
using Result = std::optional<Received<Bout>>;

/// The battle sends its result, and stays on stage, frozen, until the reviews are over.
void stage_battle(Self me, Vars vars) {
  me.kill("menu");
  me.spawn("battle", {.name = "battle", .vars = std::move(vars), .replace = true, .linked = true});
}

struct Review {
  Bout bout;
  std::string headline;
  std::string rank;
  std::vector<std::string> choices;
  bool rewards = false;
};

void open_review(Self me, const Review& review) {
  const Vars vars{{"headline", review.headline}, {"rank", review.rank}, {"rewards", review.rewards}};
  open_screen(me, {"results", review.choices}, {.has = {review.bout}, .vars = vars});
}

template <class Stage>
Self::Next close_review(Self me, const Answer& answer, const Review& review, Stage sequel) {
  if (review.rewards && answer->message.index < 0) {  // A slip on the back key must not lose a reward.
    open_review(me, review);
    return me.then_receive<Chose>(forever, &close_review<Stage>, review, sequel);
  }
  me.send("battle", Dismiss{});
  return me.then(1, sequel, answer->message);
}

/// Once the battle has left the stage, goes on with sequel(me, choice).
template <class Stage>
Self::Next show_review(Self me, const Review& review, Stage sequel) {
  open_review(me, review);
  return me.then_receive<Chose>(forever, &close_review<Stage>, review, sequel);
}

std::string summary(const std::string& title, const Bout& bout, const std::string& rank) {
  const std::string outcome = rank.empty() ? "lost after" : "rank " + rank + " in";
  return fmt::format("{}: {} {}, hits taken: {}", title, outcome, clock_time(bout.ticks), bout.hits);
}

/// It gets the fight going, but fights only once the enemies have had time to show what they do unprovoked.
struct Examiner {
  static constexpr Tick ticks_of_watching = 600;

  static Self::Next run(Self me) { return me.then(ticks_of_watching, join_in); }

  static Self::Next join_in(Self me) {
    me.spawn("fighting_bot", {.linked = true});
    return {};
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

/// The title screen's items that are modes in Lua, and their kinds. Each answers `chose` when the player leaves it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> attractions{{{"The Tour", "battle:tour"},
                                                                                    {"Sparring", "battle:sparring"},
                                                                                    {"Practice", "battle:practice"},
                                                                                    {"The Book", "battle:book"},
                                                                                    {"Replays", "battle:replays"},
                                                                                    {"Mods", "battle:mods"},
                                                                                    {"Options", "battle:options"}}};

struct Campaign {
  using Stage = Self::Next (Campaign::*)(Self) const;
  static constexpr Int bot_patience = 5;  ///< Defeats in a row, after which autoplay gives up.
  static constexpr std::size_t gift_copies = 3;
  SharedContent content;
  Launch launch;
  std::string trouble;
  Int title_cursor = 0;

  /// The battle that was last picked from the programme.
  struct Performance {
    std::string id;
    Int attempts = 0;
    Encounter encounter;  ///< As it was when this attempt began, whatever has been edited since.
    std::string rank;
    bool is_encore = false;  ///< It had been won before.
  } performance;

  bool has_attractions() const { return content->has_tour && launch.has_lobby; }

  void start(Self me) const {
    hire_stand_ins(me, launch);
    if (has_attractions()) me.spawn("battle:showman", {.name = "showman", .linked = true});
  }

  static void tick(Self me) { draw_curtain(me); }
  static void on(Self me, const Progress& saved) { me.set(saved); }
  void on(Self /*me*/, const SaveTrouble& news) { trouble = news.text; }

  static void on(Self me, const Trade& trade) {
    auto& progress = me.edit<Progress>();
    std::swap(progress.folder.at(std::size_t(trade.card)), progress.spares.at(std::size_t(trade.spare)));
  }

  /// The save arrives as input to the second tick.
  static Self::Next run(Self me) { return me.then(1, &Campaign::open); }

  Self::Next open(Self me) const {
    hand_out_gifts(me.edit<Progress>());
    if (!content->has_music) me.sound("sounds/overture");
    return show_title(me);
  }

  /// Cards are traded but never lost, so a chip that the player has none of has yet to be given.
  void hand_out_gifts(Progress& progress) const {
    for (const std::string& id : content->gifts) {
      const auto is_one = [&](const std::string& card) { return id_of(card) == id; };
      if (std::ranges::any_of(progress.folder, is_one) || std::ranges::any_of(progress.spares, is_one)) continue;
      progress.spares.insert(progress.spares.end(), gift_copies, id + " *");
    }
  }

  Self::Next show_title(Self me) const {
    const auto& progress = me.read<Progress>();
    std::vector<std::string> items{progress.cleared.empty() ? "Begin" : "Continue", "Versus", "Folder", "How to play",
                                   progress.shake ? "Shake: on" : "Shake: off",     "Quit"};
    content->play_music(me, "title");
    if (launch.has_lobby) items.emplace_back("Online");
    for (const auto& attraction : attractions) {
      if (has_attractions()) items.emplace_back(attraction.first);
    }
    open_screen(me, {"title_screen", items, title_cursor}, {.vars = {{"trouble", trouble}}});
    return me.then_receive<Chose>(forever, &Campaign::leave_title);
  }

  Self::Next leave_title(Self me, const Answer& answer) {
    const Chose& choice = answer->message;
    title_cursor = std::max<Int>(choice.index, 0);
    if (choice.index == 0) return show_programme(me);
    if (choice.item == "Versus") return play_versus(me);
    if (choice.item == "Online") return go_online(me);
    for (const auto& [item, kind] : attractions) {
      if (choice.item == item) return visit(me, kind);
    }
    if (choice.item == "Folder") return edit_folder(me, &Campaign::show_title);
    if (choice.item == "How to play") return show(me, "help_screen", &Campaign::show_title);
    if (choice.item.starts_with("Shake")) me.edit<Progress>().shake = !me.read<Progress>().shake;
    if (choice.item == "Quit") me.quit();
    return show_title(me);
  }

  static Self::Next visit(Self me, std::string_view kind) {
    me.spawn(kind, {.name = "attraction", .replace = true, .linked = true});
    return me.then_receive<Chose>(forever, leave_screen, &Campaign::show_title);
  }

  static Self::Next go_online(Self me) {
    open_screen(me, {"battle:box_office", {"Back"}}, {.has = {me.read<Progress>()}});
    return me.then_receive<Chose>(forever, leave_screen, &Campaign::show_title);
  }

  /// A screen whose only answer is to leave it.
  static Self::Next show(Self me, const char* screen, Stage sequel) {
    open_screen(me, {screen, {"Back"}});
    return me.then_receive<Chose>(forever, leave_screen, sequel);
  }

  static Self::Next leave_screen(Self me, const Answer& /*answer*/, Stage sequel) { return me.then(0, sequel); }

  static Self::Next edit_folder(Self me, Stage sequel) {
    std::sort(me.edit<Progress>().folder.begin(), me.edit<Progress>().folder.end());
    std::sort(me.edit<Progress>().spares.begin(), me.edit<Progress>().spares.end());
    return show(me, "folder_editor", sequel);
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
    const auto last_played = std::ranges::find(menu.items, performance.id);
    if (content->revised && performance.is_encore && last_played != menu.items.end())
      menu.cursor = last_played - menu.items.begin();
    return menu;
  }

  Self::Next show_programme(Self me) const {
    content->play_music(me, "programme");
    open_screen(me, programme(me));
    return me.then_receive<Chose>(forever, &Campaign::leave_programme);
  }

  Self::Next leave_programme(Self me, const Answer& answer) {
    const Chose& choice = answer->message;
    if (choice.index < 0) return show_title(me);
    if (choice.index == 0) return edit_folder(me, &Campaign::show_programme);
    performance = {.id = choice.item, .is_encore = !me.read<Progress>().rank_in(choice.item).empty()};
    return perform(me);
  }

  /// Plays the encounter until it is won or given up, or an edit removes it.
  Self::Next perform(Self me) {
    const Encounter* encounter = content->find_encounter(performance.id);
    if (encounter == nullptr) return show_programme(me);
    performance.encounter = *encounter;
    ++performance.attempts;
    stage_battle(me, {{"encounter", encounter->id}, {"folder", content->playable(me.read<Progress>().folder)}});
    return me.then_receive<Bout>(forever, &Campaign::review_performance);
  }

  Self::Next review_performance(Self me, const Result& result) {
    const Bout& bout = result->message;
    auto& [id, attempts, encounter, rank, is_encore] = performance;
    rank = bout.winner == "left" ? rank_of(bout, encounter.par) : "";
    if (launch.autoplay) me.print(summary(encounter.title, bout, rank));
    if (launch.as_text || (launch.autoplay && rank.empty() && attempts == bot_patience)) me.quit();
    if (rank.empty()) return show_review(me, {bout, "CURTAINS", "", {"Try again", "Back"}}, &Campaign::after_defeat);
    note_rank(me.edit<Progress>(), encounter.id, rank);
    const bool rewards = !encounter.rewards.empty();
    // Whoever quits before choosing keeps the first.
    if (rewards && content->revised) give_reward(me, encounter.rewards.front());
    const Review review{bout, "BRAVO!", rank, rewards ? encounter.rewards : Cards{"Continue"}, rewards};
    return show_review(me, review, &Campaign::after_win);
  }

  Self::Next after_defeat(Self me, const Chose& choice) { return choice.index == 0 ? perform(me) : show_programme(me); }

  void give_reward(Self me, const std::string& card) const {
    auto& spares = me.edit<Progress>().spares;
    spares.insert(spares.end(), std::size_t(copies_for(performance.rank)), card);
  }

  Self::Next after_win(Self me, const Chose& choice) const {
    if (!performance.encounter.rewards.empty()) {
      auto& spares = me.edit<Progress>().spares;
      if (content->revised) spares.resize(spares.size() - std::size_t(copies_for(performance.rank)));
      give_reward(me, choice.item);
    }
    if (performance.id != content->encounters.back().id) return show_programme(me);
    me.sound("sounds/overture");
    return show(me, "ending_screen", &Campaign::after_ending);
  }

  Self::Next after_ending(Self me) const {
    if (launch.autoplay) me.quit();
    return show_programme(me);
  }

  static void note_rank(Progress& progress, const std::string& id, const std::string& rank) {
    const auto index =
        std::size_t(std::find(progress.cleared.begin(), progress.cleared.end(), id) - progress.cleared.begin());
    if (index == progress.cleared.size()) progress.cleared.push_back(id);
    progress.ranks.resize(progress.cleared.size());
    if (copies_for(rank) > copies_for(progress.ranks[index])) progress.ranks[index] = rank;
  }

  static Self::Next play_versus(Self me) {
    stage_battle(me, {{"versus", true}});
    return me.then_receive<Bout>(forever, review_versus);
  }

  static Self::Next review_versus(Self me, const Result& result) {
    Review review{result->message, "A DRAW", "", {"Rematch", "Back"}};
    if (review.bout.winner != "none") review.headline = review.bout.winner == "left" ? "PIP WINS" : "PIM WINS";
    return show_review(me, review, &Campaign::after_versus);
  }

  Self::Next after_versus(Self me, const Chose& choice) const {
    return choice.item == "Rematch" ? play_versus(me) : show_title(me);
  }
};

/// One fight, over and over: how an author tries out an enemy or an encounter.
struct Rehearsal {
  SharedContent content;
  Launch launch;
  std::string encounter;
  std::vector<std::string> enemies;
  Cards folder;
  Encounter setting;

  void start(Self me) const { hire_stand_ins(me, launch); }
  static void tick(Self me) { draw_curtain(me); }

  Self::Next run(Self me) {
    setting = encounter.empty() ? Encounter{.title = "Rehearsal"} : content->encounter(encounter);
    return perform(me);
  }

  Self::Next perform(Self me) const {
    stage_battle(me, {{"encounter", encounter}, {"enemies", enemies}, {"folder", content->playable(folder)}});
    return me.then_receive<Bout>(forever, &Rehearsal::review);
  }

  Self::Next review(Self me, const Result& result) const {
    const Bout& bout = result->message;
    const std::string rank = bout.winner == "left" ? rank_of(bout, setting.par) : "";
    if (launch.autoplay) {
      me.print(summary(setting.title, bout, rank));
      return quit(me);
    }
    return show_review(me, {bout, rank.empty() ? "CURTAINS" : "BRAVO!", rank, {"Again", "Quit"}},
                       &Rehearsal::after_review);
  }

  Self::Next after_review(Self me, const Chose& choice) const { return choice.item == "Quit" ? quit(me) : perform(me); }

  static Self::Next quit(Self me) {
    me.quit();
    return {};
  }
};

/// The behaviour that a mode in Lua builds on. A script cannot see the command line, so this gives it as vars.
struct Mode {
  bool autoplay = false;
  bool as_text = false;

  static void tick(Self me) { draw_curtain(me); }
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
  catalog.kind("battle:mode", Mode{launch.autoplay, launch.as_text}).vars<&Mode::autoplay, &Mode::as_text>();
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
