// A battle sets the stage, runs the gauge, stops the fight for chips and pauses, and says who won. The fighting itself
// goes on without it. It runs in its own turn.
#include <algorithm>

#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/screens/asking.hpp"
#include "battle/show/kinds.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

struct Battle {
  static constexpr Tick closing_ticks = 70;
  static constexpr Int versus_hp = 400;
  SharedContent content;
  std::string encounter;
  std::vector<std::string> enemies;  ///< Kinds, for a fight that is no encounter.
  Cards folder;
  bool versus = false;
  std::vector<std::string> players;
  std::string asked;
  bool boss_billed = false;
  std::vector<std::pair<std::string, Menu>> hands;  ///< Of the players who have yet to pick, during an interval.

  void start(Self me) {
    if (const auto* staging = me.find<Staging>()) return adopt(me, *staging);
    const Encounter setting = arrange();
    me.spawn("stage", {.vars = {{"backdrop", setting.backdrop}, {"terrain", setting.terrain}}, .linked = true});
    raise_curtain(me, versus ? "R or Enter" : "Enter");
    const std::string scenery = setting.backdrop.substr(setting.backdrop.find('/') + 1);
    content->play_music(me, scenery == "paper_sea" || scenery == "clockwork" ? scenery : "rooftops");
    if (versus) {
      seat(me, "left_player", {2, 2}, "cast/pip", versus_hp);
      seat(me, "right_player", {5, 2}, "cast/pim", versus_hp);
    } else {
      seat(me, "player", {2, 2}, "cast/pip", setting.player_hp);
    }
    for (const Role& role : setting.enemies) {
      SpawnOptions options{.has = {role.place}};
      if (role.hp > 0) options.has.emplace_back(Health{role.hp});
      me.spawn(role.kind, options);
    }
  }

  void raise_curtain(Self me, std::string keys) const {
    me.spawn("gauge", {.vars = {{"keys", std::move(keys)}}, .linked = true});
    me.spawn("curtain");
    me.edit<Bout>().versus = versus && content->revised;
  }

  void adopt(Self me, const Staging& staging) {
    if (!me.world().alive(staging.left)) throw Error("a staging needs its 'left' player");
    raise_curtain(me, "Enter");
    content->play_music(me, staging.music);
    for (const Ref player : {staging.left, staging.right}) {
      if (!player) continue;
      show_health(me, player, player == staging.right);
      players.emplace_back(me.world().name(player));
    }
  }

  Encounter arrange() const {
    Encounter setting = encounter.empty() ? Encounter{} : content->encounter(encounter);
    if (versus) setting.backdrop = "stage/paper_sea";
    for (const std::string& kind : enemies) setting.enemies.push_back({kind});
    return setting;
  }

  void seat(Self me, const std::string& name, Place place, const std::string& sprite, Int hp) {
    const Fighter fighter{.team = home_team(place), .blinks = true};
    const Ref player = me.spawn("player", {.name = name,
                                           .has = {place, fighter, Health{hp}, Look{sprite}},
                                           .vars = {{"folder", folder_of(me, fighter.team)}},
                                           .replace = true});
    show_health(me, player, fighter.team == "right");
    players.push_back(name);
  }

  Cards folder_of(Self me, const std::string& team) const {
    const auto* chosen = me.parent() ? me.world().find<Folders>(me.parent()) : nullptr;
    Cards own = chosen != nullptr ? content->playable(team == "left" ? chosen->left : chosen->right) : folder;
    if (!own.empty()) return own;
    return versus ? content->versus_folder : content->starter_folder;
  }

  static void show_health(Self me, Ref fighter, bool on_right) {
    me.spawn("health_bar", {.vars = {{"subject", fighter}, {"on_right", on_right}}, .linked = true});
  }

  void bill(Self me, const std::vector<Ref>& bosses) {
    boss_billed = !bosses.empty();
    if (!boss_billed) return;
    show_health(me, bosses.front(), true);
    content->play_music(me, "boss");
  }

  Self::Next run(Self me) const { return me.then(content->rules.entrance_ticks - 8, &Battle::open); }

  Self::Next open(Self me) {
    bill(me, me.world().tagged("boss"));
    return choose_chips(me);
  }

  Self::Next go_on(Self me) {
    if (!me.read<Bout>().winner.empty()) return close(me);
    asked.clear();
    return me.then(1, &Battle::fight);
  }

  Self::Next fight(Self me) {
    play_tick(me);
    if (!boss_billed && !versus) bill(me, me.world().with<Boss>());  // One may come on later.
    if (!me.read<Bout>().winner.empty()) return close(me);
    if (asked == "pause") return hold_interval(me);
    if (asked == "chips" && me.read<Bout>().gauge >= content->rules.gauge_ticks) return choose_chips(me);
    return go_on(me);
  }

  void play_tick(Self me) const {
    auto& bout = me.edit<Bout>();
    bout.phase = "fighting";
    ++bout.ticks;
    if (bout.gauge < content->rules.gauge_ticks && ++bout.gauge == content->rules.gauge_ticks) me.sound("sounds/ready");
    const bool left = nearest_foe(me.world(), {}, "right").has_value();
    const bool right = nearest_foe(me.world(), {}, "left") || !me.world().tagged("battle:waiting").empty();
    if (left != right) bout.winner = left ? "left" : "right";
    if (!left && !right) bout.winner = "none";
  }

  static Self::Next choose_chips(Self me) {
    me.edit<Bout>().phase = "choosing";
    me.edit<Bout>().gauge = 0;
    me.pause("battle");
    return me.then(1, &Battle::open_choosers);
  }

  static std::string chooser_of(const std::string& player) { return player.substr(0, player.find("player")) + "menu"; }

  Self::Next open_choosers(Self me) {
    for (const std::string& name : players) {
      if (const auto* deck = me.world().find<Deck>(name)) hands.emplace_back(name, Menu{"chooser", deck->hand});
    }
    return show_hands(me);
  }

  Self::Next show_hands(Self me) {
    me.edit<Bout>().phase = "choosing";
    asked.clear();
    const std::string keys = versus ? "Left: WASD, F picks, G undoes, R goes     Right: arrows, K, L, Enter"
                                    : "←→ choose    Space: pick    X: undo    C, or ↓ and Space: go";
    for (const auto& [name, hand] : std::exchange(hands, {})) {
      me.spawn("chooser", {.name = chooser_of(name),
                           .tags = {"chooser"},
                           .has = {hand},
                           .vars = {{"player", me.world().get(name)}, {"keys", keys}},
                           .replace = true,
                           .linked = true});
    }
    return me.then(1, &Battle::await_picks);
  }

  /// The choosers have their turns beside this one, so they are held for a tick before their hands are read.
  Self::Next put_hands_down(Self me) {
    for (const std::string& name : players) {
      const auto* hand = me.world().find<Menu>(chooser_of(name));
      if (hand == nullptr || hand->screen != "chooser") continue;
      hands.emplace_back(name, *hand);
      me.kill(chooser_of(name));
    }
    me.resume("chooser");
    return hold_interval(me);
  }

  Self::Next await_picks(Self me) const {
    const bool is_choosing = !me.world().tagged("chooser").empty();
    if (is_choosing && asked == "pause" && content->revised) {
      me.pause("chooser");
      return me.then(1, &Battle::put_hands_down);
    }
    if (is_choosing) return me.then(1, &Battle::await_picks);
    announce(me, "ACTION!", 26);
    return me.then(24, &Battle::resume);
  }

  Self::Next resume(Self me) {
    me.resume("battle");
    return go_on(me);
  }

  static Self::Next hold_interval(Self me) {
    me.edit<Bout>().phase = "paused";
    me.pause("battle");
    open_screen(me, {"pause_screen", {"Resume", "Leave the stage"}});
    return me.then_receive<Chose>(forever, &Battle::end_interval);
  }

  Self::Next end_interval(Self me, const Answer& answer) {
    if (answer->message.index != 1) return hands.empty() ? resume(me) : show_hands(me);
    me.edit<Bout>().winner = "none";
    return close(me);
  }

  static Self::Next close(Self me) {
    const bool walked_out = std::exchange(me.edit<Bout>().phase, "over") == "paused";
    if (walked_out) return report(me);
    me.stop_music(closing_ticks / 2);
    // The result stands, whatever is still in the air.
    for (const Ref attack : me.world().with<Attack>()) me.kill(attack);
    return me.then(closing_ticks / 2, &Battle::play_fanfare);
  }

  Self::Next play_fanfare(Self me) const {
    const bool has_won = players.front() == "left_player" || me.read<Bout>().winner == "left";
    me.sound(has_won ? "sounds/win" : "sounds/lose");
    content->play_music(me, has_won ? "victory" : "defeat", Tick{2} * ticks_per_second);
    return me.then(closing_ticks / 2, report);
  }

  static Self::Next report(Self me) {
    me.pause("battle");
    if (me.parent()) me.send(me.parent(), me.read<Bout>());
    return {};
  }

  static void announce(Self me, std::string text, Tick ticks) {
    me.spawn("banner", {.vars = {{"text", std::move(text)}, {"ticks", ticks}}, .linked = true});
  }

  void on(Self me, const Command& command) {
    if (!command.pressed) return;
    // The pause key is also the one that takes back a pick.
    const auto has_picks = [&](Ref chooser) { return !me.world().read<Menu>(chooser).picks.empty(); };
    if (command.name == "pause" && content->revised && std::ranges::any_of(me.world().tagged("chooser"), has_picks))
      return;
    if (command.name == "away" && content->revised) return void(asked = "pause");
    asked = command.name;
    if (asked == "pause" && me.read<Bout>().phase == "paused") me.send("menu", Command{"back", true});
  }

  void on(Self me, const Impact& impact, Ref from) const {
    auto& bout = me.edit<Bout>();
    const bool to_player = me.world().name(from) == players.front();
    if (to_player && impact.damage > 0) ++bout.hits;
    if (!to_player && impact.countered) ++bout.counters;
    if (bout.versus && me.world().name(from) == players.back() && impact.damage > 0) ++bout.right_hits;
    if (bout.versus && to_player && impact.countered) ++bout.right_counters;
  }

  /// It stops a tick short, so that the gauge still rings as it fills.
  void on(Self me, const Hasten& hasten) const {
    Int& gauge = me.edit<Bout>().gauge;
    gauge += std::clamp<Int>(hasten.ticks, 0, std::max<Int>(0, content->rules.gauge_ticks - 1 - gauge));
  }

  static void on(Self me, const Dismiss& /*dismiss*/) {
    for (const Ref object : me.world().tagged("battle")) me.kill(object);
    if (const auto* staging = me.find<Staging>(); staging != nullptr && staging->stage) me.kill(staging->stage);
    me.resume("battle");
    me.die();
  }
};

}  // namespace

void declare_battle(Catalog& catalog, const SharedContent& content) {
  catalog.components<Folders, Staging, Comfort>();
  catalog.kind("battle", Battle{content})
      .tags("audience")
      .has(Bout{})
      .vars<&Battle::encounter, &Battle::enemies, &Battle::folder, &Battle::versus>()
      .handles<Command, Impact, Hasten, Dismiss>()
      .on_crash(OnCrash::halt);
}

}  // namespace troupe::battle
