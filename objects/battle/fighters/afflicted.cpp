// The behaviour that keeps a fighter's statuses: it alone judges how doses stack, counts their time and shows their
// marks. Whatever else a status does is up to its script, which is a child of the fighter. It runs in the fighter's
// turn.
#include "battle/fighters/afflicted.hpp"

#include <algorithm>

#include "battle/fighters/kinds.hpp"
#include "battle/rules/grid.hpp"
#include "battle/rules/messages.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

/// Crashes in the stead of a fighter that was sent a misspelt status, which is not that fighter's fault.
struct Misspelling {
  Problem problem;

  void start(Self /*me*/) const { throw Error({problem}); }
};

struct Afflicted {
  static constexpr Tick longest = 99'999;

  struct Dose {
    StatusKind status;
    Ref script;
    Tick ticks = 0;  ///< How long it lasts, counted like `age`.
    Tick age = 0;
    Int stacks = 1;

    Tick left() const { return ticks - age; }
  };

  SharedContent content;
  std::vector<Dose> doses;

  /// A successor after a crash has the component, but the scripts went with its forerunner.
  static void start(Self me) {
    if (me.find<Statuses>() != nullptr) me.remove<Statuses>();
  }

  bool on(Self me, Hit& hit, Ref from) {
    for (const Dose& dose : doses) hit.damage = std::min(hit.damage * dose.status.takes / 100, most_damage);
    for (const Dose& dose : doses) me.send(dose.script, hit);
    if (!hit.status.empty()) on(me, Inflict{hit.status, hit.status_ticks}, from);
    return false;
  }

  void on(Self me, const Inflict& inflict, Ref from) {
    const StatusKind* status = look_up(me, inflict.status, from);
    if (status == nullptr) return;
    const Tick ticks = inflict.ticks > 0 ? std::min(inflict.ticks, longest) : status->ticks;
    const auto dose = std::ranges::find_if(doses, [&](const Dose& old) { return old.status.id == status->id; });
    if (dose == doses.end()) {
      doses.push_back({*status, me.spawn(status->kind, {.linked = true}), ticks});
    } else if (status->stacking == "extend") {
      dose->ticks += ticks;
    } else if (status->stacking != "ignore") {
      dose->ticks = std::max(dose->ticks, dose->age + ticks);
      if (status->stacking == "stack") dose->stacks = std::min(dose->stacks + 1, status->most_stacks);
    }
  }

  void on(Self me, const Cure& cure, Ref from) {
    const StatusKind* status = cure.status.empty() ? nullptr : look_up(me, cure.status, from);
    end_if(me, [&](const Dose& dose) { return cure.status.empty() || (status && dose.status.id == status->id); });
  }

  void tick(Self me) {
    if (doses.empty() && me.find<Statuses>() == nullptr) return;
    end_if(me, [](const Dose& dose) { return dose.left() == 0; });
    if (doses.empty()) return me.remove<Statuses>();
    publish(me);
    show_marks(me);
    for (Dose& dose : doses) {
      ++dose.age;
      if (dose.status.every > 0 && dose.age % dose.status.every == 0) me.send(dose.script, Pulse{dose.stacks});
    }
  }

  const StatusKind* look_up(Self me, const std::string& name, Ref asker) const {
    const Source source = content->source_of(me.world().kind(asker));
    try {
      return &content->status(name, source.pack);
    } catch (const Error& error) {
      me.spawn(Misspelling{{source.where, error.problems().front().message}});
      return nullptr;
    }
  }

  template <class Test>
  void end_if(Self me, Test over) {
    for (const Dose& dose : doses) {
      if (over(dose)) me.send(dose.script, Cure{dose.status.id});
    }
    std::erase_if(doses, over);
  }

  void publish(Self me) const {
    const Place seen = seen_foe(me).value_or(me.read<Place>());
    Statuses all{.seen_column = seen.column, .seen_row = seen.row};
    for (const Dose& dose : doses) {
      all.names.push_back(dose.status.id);
      all.ticks.push_back(dose.left());
      all.stacks.push_back(dose.stacks);
      if (dose.status.tint != draw::white) all.tint = dose.status.tint;
      all.stunned |= dose.status.stuns;
      all.rooted |= dose.status.roots;
      all.blinded |= dose.status.blinds;
      all.confused |= dose.status.confuses;
    }
    me.set(all);
    if (all.stunned) me.edit<Status>().stun = std::max<Int>(me.read<Status>().stun, 1);
  }

  /// A column at the fighter's back. A mark blinks through its last second.
  void show_marks(Self me) const {
    const auto back = Number(-facing(me.read<Fighter>().team));
    Vec at{23 * back, 2};
    for (const Dose& dose : doses) {
      const Number opacity = dose.left() < ticks_per_second && dose.left() % 16 < 8 ? 0.45 : 1;
      me.draw(draw::Sprite{.image = dose.status.mark, .at = at, .opacity = opacity, .layer = layer::labels});
      if (dose.stacks > 1) {
        me.draw(draw::Text{.text = std::to_string(dose.stacks),
                           .at = at + Vec{9 * back, -2},
                           .align = "center",
                           .color = palette::cream,
                           .outline = true,
                           .layer = layer::labels});
      }
      at.y -= 13;
    }
  }
};

}  // namespace

std::optional<Place> seen_foe(Self me) {
  const auto* statuses = me.find<Statuses>();
  if (statuses != nullptr && statuses->blinded) return Place{statuses->seen_column, statuses->seen_row};
  return nearest_foe(me.world(), me.read<Place>(), me.read<Fighter>().team);
}

Place stride(Self me, Place way) {
  const auto* statuses = me.find<Statuses>();
  const Int sign = statuses != nullptr && statuses->confused ? -1 : 1;
  const Place from = me.read<Place>();
  return {from.column + sign * way.column, from.row + sign * way.row};
}

void declare_afflicted(Catalog& catalog, const SharedContent& content) {
  catalog.components<StatusRules, Statuses>();
  catalog.messages<Pulse>();
  catalog.kind<Misspelling>("battle:misspelling").on_crash(OnCrash::stop);
  declare_reader<Afflicted>(catalog, "battle:afflicted", {content}).uses("mortal").handles<Hit, Inflict, Cure>();
}

}  // namespace troupe::battle
