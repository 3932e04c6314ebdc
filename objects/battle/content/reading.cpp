#include "battle/content/reading.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "battle/content/cards.hpp"
#include "battle/rules/grid.hpp"
#include "battle/rules/scoring.hpp"

namespace troupe::battle {
namespace {

constexpr Int largest_number = 99'999;

/// Reads a table's optional keys, each over its default, and notes the names that have yet to be checked.
class Table {
 public:
  Table(Content& content, const Source& file, const Node& node) : content_(content), file_(file), node_(node) {}

  Table inner(const Node& node) const { return {content_, file_, node}; }
  const Node& node() const { return node_; }
  Source source() const { return {node_.where(), file_.pack, file_.shipped}; }
  std::string id() const { return qualified(file_.pack, node_.key()); }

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
    if (const Node* found = node_.find(key))
      content_.mentions.push_back({what, value, inner(*found).source(), animation});
  }
  void cards(std::string_view key, Cards& value, Cards (*read)(const Node&)) const {
    const Node* list = node_.find(key);
    if (list == nullptr) return;
    value = read(*list);
    for (const Node& card : list->items())
      content_.mentions.push_back({Mention::Of::chip, card.text(), inner(card).source()});
  }
  /// Call it before this table takes the place of what has the same id.
  void replaces(std::string_view what, const Source& old) const {
    if (!old.shipped && old.where != node_.where())
      content_.warnings.push_back(defined_twice(what, node_.key(), node_.where(), old.where));
  }

 private:
  Content& content_;
  const Source& file_;
  const Node& node_;
};

std::string read_card(const Node& node, bool needs_code) {
  const std::string& card = node.text();
  const std::string_view code = code_of(card);
  const bool valid = code == "*" || (code.size() == 1 && code[0] >= 'A' && code[0] <= 'Z');
  if (!valid && (needs_code || card != id_of(card))) {
    node.fail(fmt::format(R"(a card is a chip and a code from A to Z or *, such as "{} A")", id_of(card)));
  }
  return card;
}

Cards read_parts(const Node& list) {
  if (list.items().size() < 2 || list.items().size() > most_picks) list.fail("a combination has 2 to 5 parts");
  Cards parts;
  for (const Node& part : list.items()) parts.push_back(read_card(part, false));
  return parts;
}

Attack read_attack(const Table& table) {
  auto attack = table.node().record<Attack>();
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
  table.name("status", attack.status, Mention::Of::status);
  table.integer("status_ticks", attack.status_ticks, 0);
  return attack;
}

Chip read_chip(const Table& table) {
  const Node& node = table.node();
  node.allow_only({"title", "text", "icon", "effect", "attack", "homing", "reach", "all_rows", "volley", "recovery",
                   "boost", "parts", "plays_like"});
  if (node.key().empty() || node.key() != id_of(node.key())) node.fail("a chip's id is one word, with no spaces");
  Chip chip{{.title = node.at("title").text(), .icon = node.at("icon").text()}, table.id(), table.source()};
  table.text("text", chip.text);
  table.name("icon", chip.icon, Mention::Of::sprite);
  table.name("effect", chip.effect, Mention::Of::kind);
  table.flag("homing", chip.homing);
  table.flag("all_rows", chip.all_rows);
  table.integer("reach", chip.reach, 0, columns - 1);
  table.integer("volley", chip.volley, 1, 20);
  table.integer("recovery", chip.recovery, 1);
  table.integer("boost", chip.boost, 0);
  table.choice("plays_like", chip.plays_like, {"shot", "strike", "mend"});
  table.cards("parts", chip.parts, read_parts);
  if (chip.effect.empty() && chip.boost == 0) node.fail("a chip needs an 'effect', such as \"shot\", or a 'boost'");
  if (const Node* attack = node.find("attack")) chip.attack = read_attack(table.inner(*attack));
  return chip;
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

Role read_role(const Table& table) {
  const Node& node = table.node();
  node.allow_only({"kind", "column", "row", "hp"});
  Role role{.kind = node.at("kind").text()};
  table.name("kind", role.kind, Mention::Of::fighter);
  table.integer("column", role.place.column, columns / 2 + 1, columns);
  table.integer("row", role.place.row, 1, rows);
  table.integer("hp", role.hp, 1);
  return role;
}

Encounter read_encounter(const Table& table) {
  const Node& node = table.node();
  node.allow_only({"title", "hint", "poster", "backdrop", "terrain", "enemies", "player_hp", "par", "rewards"});
  Encounter encounter{.id = table.id(), .title = node.at("title").text(), .source = table.source()};
  table.text("hint", encounter.hint);
  table.name("poster", encounter.poster, Mention::Of::sprite, "idle");
  table.name("backdrop", encounter.backdrop, Mention::Of::sprite);
  table.integer("player_hp", encounter.player_hp, 1);
  table.integer("par", encounter.par, 1);
  if (const Node* terrain = node.find("terrain")) encounter.terrain = read_terrain(*terrain);
  table.cards("rewards", encounter.rewards, read_cards);
  if (encounter.rewards.size() > 3) node.at("rewards").fail("an encounter offers at most three rewards");
  for (const Node& enemy : node.at("enemies").items()) encounter.enemies.push_back(read_role(table.inner(enemy)));
  if (encounter.enemies.empty()) node.at("enemies").fail("an encounter needs at least one enemy");
  return encounter;
}

void lay_chip(Content& content, const Table& table) {
  if (const auto old = content.chips.find(table.id()); old != content.chips.end())
    table.replaces("chip", old->second.source);
  content.chips[table.id()] = read_chip(table);
}

void lay_encounter(std::vector<Encounter>& all, const Table& table) {
  const auto old = std::ranges::find(all, table.id(), &Encounter::id);
  if (old != all.end()) table.replaces("encounter", old->source);
  (old != all.end() ? *old : all.emplace_back()) = read_encounter(table);
}

void read_rules_and_folders(Content& content, const Table& file) {
  if (const Node* rules = file.node().find("rules")) {
    content.rules = rules->record(content.rules);
    for (const Node& number : rules->entries()) number.integer(1, largest_number);
  }
  if (const Node* folders = file.node().find("folders")) {
    folders->allow_only({"starter", "versus"});
    file.inner(*folders).cards("starter", content.starter_folder, read_folder);
    file.inner(*folders).cards("versus", content.versus_folder, read_folder);
  }
}

void pass_over_rules_and_folders(Content& content, const Node& document) {
  for (const char* key : {"rules", "folders"}) {
    if (const Node* table = document.find(key)) {
      content.warnings.push_back(
          {table->where(), fmt::format("a mod cannot change [{}], so this is passed over", key)});
    }
  }
}

}  // namespace

void read_content(Content& content, const Node& document, const Source& source) {
  document.allow_only({"rules", "chip", "encounter", "folders"});
  const Table file(content, source, document);
  const bool guest = !source.pack.empty() && !source.shipped;
  guest ? pass_over_rules_and_folders(content, document) : read_rules_and_folders(content, file);
  if (const Node* chips = document.find("chip")) {
    for (const Node& node : chips->entries()) lay_chip(content, file.inner(node));
  }
  if (const Node* encounters = document.find("encounter")) {
    for (const Node& node : encounters->entries()) {
      lay_encounter(guest ? content.guest_encounters : content.encounters, file.inner(node));
    }
  }
}

Cards read_cards(const Node& list) {
  Cards cards;
  for (const Node& node : list.items()) cards.push_back(read_card(node, true));
  return cards;
}

Cards read_folder(const Node& list) {
  Cards cards = read_cards(list);
  if (cards.size() != folder_size) list.fail(fmt::format("a folder holds {} cards, not {}", folder_size, cards.size()));
  return cards;
}

}  // namespace troupe::battle
