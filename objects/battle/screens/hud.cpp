// The displays over a fight: the gauge and banners, and health bars. They only read the snapshot,
// each in its own turn.
#include <algorithm>

#include <fmt/format.h>

#include "battle/screens/kinds.hpp"
#include "battle/screens/pen.hpp"

namespace troupe::battle {
namespace {

void draw_bar(Pen pen, Vec size, Int value, Int most, Int color, bool from_right = false) {
  const Number width = std::floor(size.x * Number(std::clamp<Int>(value, 0, most)) / Number(std::max<Int>(most, 1)));
  const Vec at{from_right ? size.x - width : 0, 0};
  pen.box(at, {width, size.y}, color);
  pen.box(at, {width, 1}, palette::cream, 0.6);
}

void draw_trough(Pen pen, Vec size) {
  pen.box({-3, -3}, size + Vec{6, 6}, palette::ink);
  pen.rim({-2, -2}, size + Vec{4, 4}, palette::gold);
  pen.box({}, size, palette::plum);
}

/// Shows its parent's bout.
struct Gauge {
  static constexpr Vec size{140, 7};
  Int full = 0;
  bool online = false;
  std::string keys;

  void tick(Self me) const {
    const auto* bout = me.world().find<Bout>(me.parent());
    if (bout == nullptr || bout->phase == "choosing") return;
    const Pen pen(me, {view_centre.x - size.x / 2, 8}, layer::hud);
    const bool ready = bout->gauge >= full && bout->phase == "fighting";
    const Int pulse = me.age() % 20 < 10 ? palette::cream : palette::gold;
    draw_trough(pen, size);
    draw_bar(pen, size, bout->gauge, full, ready ? pulse : 0x3e80e0);
    const char* prompt =
        online || keys == "Enter" ? "{key:battle.chips}" : "{key:left_menu.start} or {key:right_menu.start}";
    if (ready) pen.centred(prompt + std::string(": pick chips"), {size.x / 2, 13}, pulse);
    Pen(me, {}, layer::hud).centred(clock_time(bout->ticks), {view_centre.x, 259}, palette::dim);
  }
};

/// The health of a player or a boss, and the chips of whichever has any.
struct HealthBar {
  static constexpr Vec size{96, 7};
  SharedContent content;
  Ref subject;
  bool on_right = false;
  Health health{0, 1};
  Int trail = 0;  ///< Lags behind the health, to show what a hit cost.

  Ref shown;
  std::string name;  ///< Of whoever is shown. A successor after a crash has it too.

  void follow(const Snapshot& world) {
    if (!shown) shown = subject;
    if (world.alive(shown) || name.empty()) {
      name = world.name(shown);
    } else if (const Ref successor = world.get(name)) {
      shown = successor;
    } else if (const auto bosses = world.tagged("boss"); on_right && !bosses.empty()) {
      shown = bosses.front();
    }
  }

  void tick(Self me) {
    follow(me.world());
    const auto* now = me.world().find<Health>(shown);
    health = now != nullptr ? *now : Health{0, health.max};
    trail = std::max(health.hp, trail - 1 - (trail - health.hp) / 24);
    const Pen pen(me, {on_right ? view_size.x - 10 - size.x : 10, 8}, layer::hud);
    const bool low = health.hp * 4 <= health.max;
    draw_trough(pen, size);
    draw_bar(pen, size, trail, health.max, palette::cream, on_right);
    draw_bar(pen, size, health.hp, health.max, low ? palette::red : 0x58b044, on_right);
    pen.text(std::to_string(health.hp), {on_right ? -7 : size.x + 8, -3}, low ? palette::red : palette::cream,
             on_right ? "right" : "left", 2);
    if (const auto* deck = me.world().find<Deck>(shown)) draw_chips(me, *deck);
    if (const auto* boss = me.world().find<Boss>(shown)) draw_billing(pen, *boss);
  }

  static void draw_billing(Pen pen, const Boss& boss) {
    for (const Number share : boss.phases) pen.box({size.x - std::floor(size.x * share), 0}, {1, size.y}, palette::ink);
    pen.text(boss.title, {size.x + 2, 13}, palette::gold, "right");
  }

  void draw_chips(Self me, const Deck& deck) const {
    const Pen pen(me, {on_right ? view_size.x - 8 : 8, 259}, layer::hud);
    const std::string align = on_right ? "right" : "left";
    if (deck.loaded.empty() || deck.bonuses.empty()) return;
    const Chip& chip = content->chip(deck.loaded.front());
    std::string line = chip.title;
    if (chip.attack.damage > 0) line += fmt::format(" {}", chip.attack.damage + deck.bonuses.front());
    for (std::size_t later = 1; later < deck.loaded.size(); ++later) line += " ◆";
    pen.text(line, {}, palette::gold, align);
  }
};

/// A word across the stage, for a moment.
struct Banner {
  std::string text;
  Int ticks = 40;

  void tick(Self me) const {
    const Tick open = std::min({me.age(), ticks - me.age(), Tick{5}});
    const Pen pen(me, {0, 70}, layer::curtain + 1);
    pen.box({0, Number(-3 * open)}, {view_size.x, Number(6 * open)}, palette::ink, 0.75);
    for (const Int side : {-1, 1}) pen.box({0, Number(side * 3 * open)}, {view_size.x, 1}, palette::gold);
    if (open == 5) pen.centred(text, {view_centre.x, -7}, palette::cream, 2);
    if (me.age() >= ticks) me.die();
  }
};

}  // namespace

void declare_hud(Catalog& catalog, const SharedContent& content) {
  catalog.kind("gauge", Gauge{content->rules.gauge_ticks, content->online}).vars<&Gauge::keys>();
  catalog.components<Boss>();
  declare_reader(catalog, "health_bar", HealthBar{content}).vars<&HealthBar::subject, &HealthBar::on_right>();
  catalog.kind<Banner>("banner").vars<&Banner::text, &Banner::ticks>();
}

}  // namespace troupe::battle
