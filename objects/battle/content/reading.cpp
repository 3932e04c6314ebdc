#include "battle/content/reading.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "battle/content/cards.hpp"
#include "battle/rules/grid.hpp"
#include "battle/rules/scoring.hpp"

namespace troupe::battle {
namespace {

constexpr Int largest_number = 99'999;

/// Reads a table's optional keys, each over its default, and notes the names that have yet to be checked.
class Table {
 public:
  Table(Content& content, const Node& node) : content_(content), node_(node) {}

  void text(std::string_view key, std::string& value) const {
    if (const Node* found = node_.find(key)) value = found->text();
  }
  void flag(std::string_view key, bool& value) const {
    if (const Node* found = node_.find(key)) value = found->boolean();
  }
  void integer(std::string_view key, Int& value, Int low, Int high = largest_number) const {
    if (const Node* found = node_.find(key)) value = found->integer(low, high);
  }
  void choice(std::string_view key, std::string& value, const std::vector<std::string>& choices) const {
    if (const Node* found = node_.find(key)) value = found->one_of(choices);
  }
  void name(std::string_view key, std::string& value, Mention::Of what, const std::string& animation = "") const {
    text(key, value);
    if (const Node* found = node_.find(key)) content_.mentions.push_back({what, value, found->where(), animation});
  }

 private:
  Content& content_;
  const Node& node_;
};

std::string read_card(const Content& content, const Node& node, bool needs_code) {
  const std::string& card = node.text();
  try {
    content.chip(card);
  } catch (const Error& error) {
    node.fail(error.problems().front().message);
  }
  const std::string_view code = code_of(card);
  const bool valid = code == "*" || (code.size() == 1 && code[0] >= 'A' && code[0] <= 'Z');
  if (!valid && (needs_code || card != id_of(card))) {
    node.fail(fmt::format(R"(a card is a chip and a code from A to Z or *, such as "{} A")", id_of(card)));
  }
  return card;
}

Attack read_attack(Content& content, const Node& node) {
  auto attack = node.record<Attack>();
  const Table table(content, node);
  table.integer("damage", attack.damage, 0);
  table.integer("stun", attack.stun, 0);
  table.integer("push", attack.push, -columns, columns);
  table.integer("speed", attack.speed, 1, columns * panel_width);
  table.integer("delay", attack.delay, 0);
  table.integer("lasts", attack.lasts, 1);
  table.choice("element", attack.element, element_names());
  table.choice("shape", attack.shape, shape_names());
  table.choice("terrain", attack.terrain, terrain_names());
  table.name("sprite", attack.sprite, Mention::Of::sprite, "play");
  table.name("thrown", attack.thrown, Mention::Of::sprite, "play");
  table.name("sound", attack.sound, Mention::Of::sound);
  return attack;
}

Chip read_chip(Content& content, const Node& node) {
  node.allow_only({"title", "text", "icon", "effect", "attack", "homing", "reach", "all_rows", "volley", "recovery",
                   "boost", "parts"});
  if (node.key().empty() || node.key() != id_of(node.key())) node.fail("a chip's id is one word, with no spaces");
  Chip chip{.id = node.key(), .title = node.at("title").text(), .icon = node.at("icon").text()};
  const Table table(content, node);
  table.text("text", chip.text);
  table.name("icon", chip.icon, Mention::Of::sprite);
  table.name("effect", chip.effect, Mention::Of::kind);
  table.flag("homing", chip.homing);
  table.flag("all_rows", chip.all_rows);
  table.integer("reach", chip.reach, 0, columns - 1);
  table.integer("volley", chip.volley, 1, 20);
  table.integer("recovery", chip.recovery, 1);
  table.integer("boost", chip.boost, 0);
  if (chip.effect.empty() && chip.boost == 0) node.fail("a chip needs an 'effect', such as \"shot\", or a 'boost'");
  if (const Node* attack = node.find("attack")) chip.attack = read_attack(content, *attack);
  return chip;
}

void read_chips(Content& content, const Node& table) {
  for (const Node& node : table.entries()) content.chips[node.key()] = read_chip(content, node);
  for (const Node& node : table.entries()) {
    const Node* parts = node.find("parts");
    if (parts == nullptr) continue;
    if (parts->items().size() < 2 || parts->items().size() > most_picks) parts->fail("a combination has 2 to 5 parts");
    for (const Node& part : parts->items()) content.chips[node.key()].parts.push_back(read_card(content, part, false));
  }
}

/// Three rows of six marks: a dot for a plain panel, and otherwise the terrain's first letter.
std::vector<std::string> read_terrain(const Node& picture) {
  constexpr std::string_view marks = ".cbpiglh";
  if (std::ssize(picture.items()) != rows) picture.fail("terrain has three rows");
  std::vector<std::string> terrain;
  for (const Node& row : picture.items()) {
    if (std::ssize(row.text()) != columns || row.text().find_first_not_of(marks) != std::string::npos) {
      row.fail("a row of terrain is six of: . (plain), c(racked), b(roken), p(oison), i(ce), g(rass), l(ava), h(oly)");
    }
    for (const char mark : row.text()) terrain.push_back(terrain_names()[marks.find(mark)]);
  }
  return terrain;
}

Role read_role(Content& content, const Node& node) {
  node.allow_only({"kind", "column", "row", "hp"});
  Role role{.kind = node.at("kind").text()};
  const Table table(content, node);
  table.name("kind", role.kind, Mention::Of::kind);
  table.integer("column", role.place.column, columns / 2 + 1, columns);
  table.integer("row", role.place.row, 1, rows);
  table.integer("hp", role.hp, 1);
  return role;
}

void read_encounter(Content& content, const Node& node) {
  node.allow_only({"title", "hint", "poster", "backdrop", "terrain", "enemies", "player_hp", "par", "rewards"});
  Encounter encounter{.id = node.key(), .title = node.at("title").text()};
  const Table table(content, node);
  table.text("hint", encounter.hint);
  table.name("poster", encounter.poster, Mention::Of::sprite, "idle");
  table.name("backdrop", encounter.backdrop, Mention::Of::sprite);
  table.integer("player_hp", encounter.player_hp, 1);
  table.integer("par", encounter.par, 1);
  if (const Node* terrain = node.find("terrain")) encounter.terrain = read_terrain(*terrain);
  if (const Node* rewards = node.find("rewards")) {
    encounter.rewards = read_cards(content, *rewards);
    if (encounter.rewards.size() > 3) rewards->fail("an encounter offers at most three rewards");
  }
  for (const Node& enemy : node.at("enemies").items()) encounter.enemies.push_back(read_role(content, enemy));
  if (encounter.enemies.empty()) node.at("enemies").fail("an encounter needs at least one enemy");

  auto& all = content.encounters;
  const auto old = std::find_if(all.begin(), all.end(), [&](const Encounter& other) { return other.id == node.key(); });
  (old != all.end() ? *old : all.emplace_back()) = std::move(encounter);
}

void check_mention(const Mention& mention, const Catalog& catalog) {
  const Assets& assets = catalog.assets();
  if (mention.what == Mention::Of::kind) {
    const std::vector<std::string> kinds = catalog.kind_names();
    if (std::count(kinds.begin(), kinds.end(), mention.name) == 0) throw Error(unknown("kind", mention.name, kinds));
  } else if (mention.what == Mention::Of::sound) {
    assets.sound_index(mention.name);
  } else {
    const Sheet& sheet = assets.sheets[assets.sheet_index(mention.name)];
    if (!mention.animation.empty() && !sheet.animations.contains(mention.animation)) {
      throw Error(fmt::format("the sprite '{}' needs an animation named '{}' here", mention.name, mention.animation));
    }
  }
}

}  // namespace

void read_content(Content& content, const Node& document) {
  document.allow_only({"rules", "chip", "encounter", "folders"});
  if (const Node* rules = document.find("rules")) {
    content.rules = rules->record(content.rules);
    for (const Node& number : rules->entries()) number.integer(1, largest_number);
  }
  if (const Node* chips = document.find("chip")) read_chips(content, *chips);
  if (const Node* encounters = document.find("encounter")) {
    for (const Node& node : encounters->entries()) read_encounter(content, node);
  }
  if (const Node* folders = document.find("folders")) {
    folders->allow_only({"starter", "versus"});
    if (const Node* cards = folders->find("starter")) content.starter_folder = read_folder(content, *cards);
    if (const Node* cards = folders->find("versus")) content.versus_folder = read_folder(content, *cards);
  }
}

Cards read_cards(const Content& content, const Node& list) {
  Cards cards;
  for (const Node& node : list.items()) cards.push_back(read_card(content, node, true));
  return cards;
}

Cards read_folder(const Content& content, const Node& list) {
  Cards cards = read_cards(content, list);
  if (cards.size() != folder_size) list.fail(fmt::format("a folder holds {} cards, not {}", folder_size, cards.size()));
  return cards;
}

void check_mentions(const Content& content, const Catalog& catalog) {
  std::vector<Problem> problems;
  for (const Mention& mention : content.mentions) {
    try {
      check_mention(mention, catalog);
    } catch (const Error& error) {
      problems.push_back({.where = mention.where, .message = error.problems().front().message});
    }
  }
  if (!problems.empty()) throw Error(std::move(problems));
}

}  // namespace troupe::battle
