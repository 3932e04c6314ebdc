// The stage lays out the panels, paints the theatre around them, and shakes at heavy hits. It runs in its own turn.
#include <algorithm>

#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/rules/screens.hpp"
#include "battle/stage/kinds.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

struct Stage {
  SpawnOptions prompter{.name = "prompter", .replace = true, .linked = true};
  std::string backdrop = "stage/rooftops";
  std::vector<std::string> terrain;  ///< Row by row. The panels that it leaves out are plain.
  Tick shaking = 0;
  Number dip = 0;

  void start(Self me) const {
    me.spawn("prompter", prompter);
    std::size_t index = 0;
    for (const Place place : every_place()) {
      const Panel panel{.team = home_team(place), .terrain = index < terrain.size() ? terrain[index++] : "plain"};
      me.spawn("stage_panel", {.name = panel_name(place), .has = {place, panel}, .replace = true, .linked = true});
    }
  }

  void on(Self me, const Impact& impact) {
    const auto* progress = me.world().find<Progress>("campaign");
    if (impact.damage < 10 || !(progress != nullptr ? progress->shake : Comfort::in(me.world()).shake)) return;
    shaking = std::max(shaking, std::min<Tick>(4 + impact.damage / 10, 14));
  }

  void tick(Self me) {
    shaking = std::max<Tick>(0, shaking - 1);
    const Int swing = (shaking + 3) / 4 * (shaking % 4 < 2 ? 1 : -1);
    dip = std::clamp<Number>(dip + (hand_hides_player(me) ? 3 : -3), 0, 21);
    me.draw(draw::Camera{.offset = {Number(swing), Number(shaking % 2) - dip}});
    me.draw(draw::Sprite{.image = backdrop, .layer = layer::backdrop, .screen = true});
    me.draw(draw::Sprite{.image = "stage/proscenium", .layer = layer::proscenium, .screen = true});
  }

  /// The cards of chip selection hang over the back row, so the view dips for whoever stands there.
  static bool hand_hides_player(Self me) {
    const auto* bout = me.world().find<Bout>("battle");
    if (bout == nullptr || bout->phase != "choosing" || me.world().tagged("chooser").empty()) return false;
    bool hidden = false;
    me.world().each<Deck, Place>([&](Ref, const Deck&, Place place) { hidden = hidden || place.row == 1; });
    return hidden;
  }
};

/// The house curtain, which opens and is gone.
struct Curtain {
  static void tick(Self me) {
    const Number opened = Number(me.age() * me.age()) / 3;
    for (const Number x : {-opened, view_centre.x + opened}) {
      me.draw(draw::Sprite{.image = "stage/curtain", .at = {x, 0}, .layer = layer::curtain, .screen = true});
    }
    if (opened > view_centre.x) me.die();
  }
};

}  // namespace

void declare_stage(Catalog& catalog, const Content& content) {
  Stage stage;
  if (content.revised) stage.prompter.vars = {{"ticks", content.rules.turn_ticks}};
  catalog.kind("stage", stage).tags("audience").vars<&Stage::backdrop, &Stage::terrain>().handles<Impact>();
  catalog.kind<Curtain>("curtain");
}

}  // namespace troupe::battle
