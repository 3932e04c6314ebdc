#include "package.hpp"

#include "fighters.hpp"
#include "onlookers.hpp"

namespace troupe::duel {
namespace {

/// Starts each match, and says who won it.
struct Referee {
  bool autoplay = false;
  bool commentary = false;
  Tick patience = forever;  ///< How long to wait for a rematch.
  std::string verdict;
  bool rematch = false;

  void start(Self me) const {
    if (autoplay) me.spawn(Bot{}, {.name = "bot", .linked = true});
    if (commentary) me.spawn(Commentator{}, {.name = "commentator", .linked = true});
  }

  void on(Self me, const Command& command) {
    if (command.pressed && command.name == "rematch") rematch = !verdict.empty();
    if (command.pressed && command.name == "quit") me.quit();
  }

  Self::Next run(Self me) {
    verdict.clear();
    me.spawn("player", {.name = "player", .replace = true});
    me.spawn("enemy", {.name = "enemy", .replace = true});
    return me.then(1, follow_match);
  }

  static Self::Next follow_match(Self me) {
    if (me.world().get("player") && me.world().get("enemy")) return me.then(1, follow_match);
    return me.then(30, &Referee::give_verdict);
  }

  Self::Next give_verdict(Self me) {
    const auto* left = me.world().find<Health>("player");
    verdict = left != nullptr ? "YOU WIN" : "YOU LOSE";
    me.sound(left != nullptr ? "win" : "lose");
    me.print(left != nullptr ? fmt::format("You win, with {} HP left.", left->hp) : "You lose.");
    return await_rematch(me, 0);
  }

  Self::Next await_rematch(Self me, Tick waited) {
    if (std::exchange(rematch, false)) return run(me);
    if (waited < patience) return me.then(1, &Referee::await_rematch, waited + 1);
    me.quit();
    return {};
  }

  void tick(Self me) const {
    if (verdict.empty()) return;
    const Int color = me.world().get("player") ? 0xfff060 : 0xff8a70;
    me.draw(
        draw::Rectangle{.at = {160, 34}, .size = {320, 48}, .color = 0x120c1c, .opacity = 0.8, .layer = layer::banner});
    me.draw(draw::Text{
        .text = verdict, .at = {160, 17}, .size = 3, .align = "center", .color = color, .layer = layer::banner});
    me.draw(draw::Text{.text = "Enter for a rematch", .at = {160, 45}, .align = "center", .layer = layer::banner});
  }
};

}  // namespace

void package(Setup& setup) {
  setup.settings.allow_only({});
  setup.assets.push_back(setup.data_folder / "assets/duel");
  setup.controls = "duel";

  declare_fighters(setup.catalog);
  setup.catalog.kind<Bot>("bot");
  setup.catalog.kind<Commentator>("commentator");
  // With no window, a rematch can only come from an input file, so the run ends soon after the match.
  const Referee referee{.autoplay = setup.launch.contains("autoplay"),
                        .commentary = setup.launch.contains("text"),
                        .patience = setup.launch.contains("window") ? forever : 3 * ticks_per_second};
  setup.catalog.kind("referee", referee).handles<Command>();
}

}  // namespace troupe::duel
