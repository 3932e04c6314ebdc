#include "battle/content/linking.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "battle/content/cards.hpp"
#include "battle/content/guests.hpp"
#include "battle/content/scripted.hpp"

namespace troupe::battle {
namespace {

class Linker {
 public:
  Linker(Content& content, const Catalog& catalog)
      : content_(content), catalog_(catalog), assets_(catalog.assets()), kinds_(introspection::kinds_of(catalog)) {}

  void link() {
    for (const Sheet& sheet : assets_.sheets) {
      Stance& stance =
          content_.stances[sheet.name] = {sheet.animations.empty(), {0, sheet.has_origin ? 0 : -sheet.origin.y}};
      for (std::size_t pose = 0; pose < optional_poses.size(); ++pose)
        stance.poses[pose] = content_.revised && sheet.animations.contains(std::string(optional_poses[pose]));
    }
    for (const KindSummary& kind : kinds_) add_kind(content_, kind);
    check_mentions();
    stage_guests(content_, kinds_);
    for (auto& entry : content_.chips) make_exact(entry.second);
    for (auto& entry : content_.statuses) {
      entry.second.mark = exact(assets_.sheets, entry.second.mark, content_.source_of(entry.second.kind));
    }
    for (auto* list : {&content_.encounters, &content_.guest_encounters}) {
      for (Encounter& encounter : *list) make_exact(encounter);
    }
    wrap_gifts(content_);
    for (const KindSummary& kind : kinds_) list_if_enemy(kind);
  }

 private:
  template <class Named>
  static const Named* named(const std::vector<Named>& all, const std::string& name) {
    const auto found = std::ranges::find(all, name, &Named::name);
    return found != all.end() ? &*found : nullptr;
  }

  /// A mod's kind, sprite or sound is "MOD:NAME" where its plain name was taken.
  template <class Named>
  static std::string exact(const std::vector<Named>& all, const std::string& name, const Source& source) {
    const std::string own = qualified(source.pack, name);
    return named(all, own) != nullptr ? own : name;
  }

  void list_if_enemy(const KindSummary& kind) {
    const auto* look = kind.find<Look>();
    const auto* health = kind.find<Health>();
    const auto* fighter = kind.find<Fighter>();
    if (!kind.has_tag("enemy") || look == nullptr || health == nullptr || fighter == nullptr) return;
    const Sheet* sheet = named(assets_.sheets, exact(assets_.sheets, look->sprite, content_.source_of(kind.name)));
    const std::string sprite = sheet != nullptr && can_play(*sheet, "idle") ? sheet->name : Look{}.sprite;
    const Stance stance = content_.stance(sprite);
    const auto* boss = kind.find<Boss>();
    const std::string title = boss != nullptr && !boss->title.empty() ? boss->title : title_of(kind);
    content_.enemies.push_back({kind.name, kind.mod, title, sprite, !stance.still, stance.lift, fighter->element,
                                health->hp, kind.has_tag("boss")});
  }

  void make_exact(Cards& cards, const Source& source) const {
    for (std::string& card : cards) card.replace(0, id_of(card).size(), content_.known_chip(card, source.pack).id);
  }

  void make_exact(Chip& chip) const {
    Attack& attack = chip.attack;
    for (std::string* sprite : {&chip.icon, &attack.sprite, &attack.thrown}) {
      *sprite = exact(assets_.sheets, *sprite, chip.source);
    }
    attack.sound = exact(assets_.sounds, attack.sound, chip.source);
    if (!attack.status.empty()) attack.status = content_.status(attack.status, chip.source.pack).id;
    make_exact(chip.parts, chip.source);
    chip.effect = exact(kinds_, chip.effect, chip.source);
    const KindSummary* effect = named(kinds_, chip.effect);
    chip.scripted = effect != nullptr && effect->find<Card>() != nullptr;
    if (chip.plays_like.empty()) chip.plays_like = chip.scripted ? effect->find<Card>()->plays_like : chip.effect;
  }

  void make_exact(Encounter& encounter) const {
    for (std::string* sprite : {&encounter.poster, &encounter.backdrop}) {
      *sprite = exact(assets_.sheets, *sprite, encounter.source);
    }
    // An enemy's look is no mention, so a slip in it must crash the enemy alone, and not the programme.
    const Sheet* poster = named(assets_.sheets, encounter.poster);
    if (poster == nullptr || !can_play(*poster, "idle")) encounter.poster = Encounter{}.poster;
    for (Role& role : encounter.enemies) role.kind = exact(kinds_, role.kind, encounter.source);
    make_exact(encounter.rewards, encounter.source);
  }

  static bool can_play(const Sheet& sheet, const std::string& animation) {
    return animation.empty() || sheet.animations.contains(animation) ||
           (animation == "idle" && sheet.animations.empty());
  }

  void check_mentions() {
    std::vector<Problem> problems;
    for (const Mention& mention : content_.mentions) {
      try {
        check(mention);
      } catch (const Error& error) {
        problems.push_back({.where = mention.source.where, .message = error.problems().front().message});
      }
    }
    if (!problems.empty()) throw Error(std::move(problems));
  }

  void check(const Mention& mention) {
    const auto& [what, name, source, animation] = mention;
    switch (what) {
      case Mention::Of::kind:
      case Mention::Of::fighter: check_kind(mention); break;
      case Mention::Of::chip: content_.known_chip(name, source.pack); break;
      case Mention::Of::status: content_.status(name, source.pack); break;
      case Mention::Of::sound: assets_.sound_index(exact(assets_.sounds, name, source)); break;
      case Mention::Of::sprite:
        if (can_play(assets_.sheets[assets_.sheet_index(exact(assets_.sheets, name, source))], animation)) break;
        throw Error(fmt::format("the sprite '{}' needs an animation named '{}' here", name, animation));
    }
  }

  void check_kind(const Mention& mention) {
    const std::vector<std::string> declared = catalog_.kind_names();
    const KindSummary* kind = named(kinds_, exact(kinds_, mention.name, mention.source));
    if (kind == nullptr && std::ranges::count(declared, mention.name) == 0) {
      throw Error(unknown("kind", mention.name, declared));
    }
    if (mention.what == Mention::Of::fighter && kind != nullptr && kind->find<Fighter>() == nullptr) {
      content_.warnings.push_back(no_fighter(mention.name, mention.source.where));
    }
  }

  Content& content_;
  const Catalog& catalog_;
  const Assets& assets_;
  const std::vector<KindSummary> kinds_;
};

}  // namespace

void link(Content& content, const Catalog& catalog) { Linker(content, catalog).link(); }

Problem no_fighter(const std::string& kind, const Location& where) {
  return {where,
          fmt::format(R"('{}' is listed among the enemies, but is no fighter; it lacks uses = {{ "enemy" }})", kind)};
}

}  // namespace troupe::battle
