#include "battle/package.hpp"

#include <iostream>

#include <troupe/user_files.hpp>

#include "battle/attacks/kinds.hpp"
#include "battle/bot/kinds.hpp"
#include "battle/content/guests.hpp"
#include "battle/content/reading.hpp"
#include "battle/fighters/kinds.hpp"
#include "battle/rules/messages.hpp"
#include "battle/saves/save_file.hpp"
#include "battle/screens/kinds.hpp"
#include "battle/show/kinds.hpp"
#include "battle/stage/kinds.hpp"
#include "battle/stage/look.hpp"

namespace troupe::battle {
namespace {

std::shared_ptr<Content> load_content(Setup& setup) {
  auto content = std::make_shared<Content>();
  content->revised = setup.revision(2) >= 2;
  content->has_music = setup.files.is_file(setup.data_folder / "assets/battle/music/title.ogg");
  content->online = setup.launch.contains("online");
  for (const char* name : {"rules.toml", "chips.toml", "encounters.toml"}) {
    read_content(*content, read_document(setup.files, setup.data_folder / "config" / "battle" / name),
                 {.shipped = true});
  }
  if (const Node* copies = setup.settings.find("most_copies")) content->most_copies = copies->integer(1, folder_size);
  if (const Node* tour = setup.settings.find("tour")) content->has_tour = tour->boolean();
  // A title screen leads to the tour only in a window, so other runs of its scene are spared the loading.
  if (setup.settings.find("lobby") != nullptr && !setup.launch.contains("window")) content->has_tour = false;
  if (content->has_tour) {
    read_content(*content, read_document(setup.files, setup.data_folder / "assets/tour/chips.toml"),
                 {.pack = std::string(shipped_pack), .shipped = true});
  }
  if (const Node* files = setup.settings.find("content")) {
    for (const Node& file : files->items()) {
      read_content(*content, read_document(setup.files, setup.scene_folder / file.text(), file.where()));
    }
  }
  for (const Setup::ModPart& mod : setup.mods) read_mod(*content, setup.files, mod);
  return content;
}

void declare_the_fight(Catalog& catalog, const SharedContent& content) {
  catalog.messages<WantTurn, YourTurn, EndTurn>();
  declare_stage(catalog, *content);
  declare_panel(catalog, content->rules);
  if (!content->revised) declare_old_prompter(catalog, content->rules);
  declare_effects(catalog);
  declare_walker(catalog);
  declare_mortal(catalog, content->rules);
  declare_afflicted(catalog, content);
  declare_directed(catalog);
  declare_puppet(catalog, content);
  declare_player(catalog, content->rules);
  declare_chip_user(catalog, content);
  declare_rocker(catalog);
  declare_attacks(catalog, content);
  declare_tricks(catalog);
}

void declare_the_show(Catalog& catalog, const SharedContent& content, Launch launch, const Warn& warn) {
  catalog.messages<Chose, Bout>();
  declare_hud(catalog, content);
  declare_chooser(catalog, content);
  declare_menus(catalog);
  declare_programme(catalog, content);
  declare_folder_editor(catalog, content);
  declare_results(catalog, content);
  declare_battle(catalog, content);
  declare_campaign(catalog, content, launch, warn);
  declare_librarian(catalog, content);
  declare_commentator(catalog);
  declare_fighting_bot(catalog, content);
  declare_menu_bot(catalog, content);
}

void add_tour(Setup& setup) {
  const std::filesystem::path tour = setup.data_folder / "assets" / "tour";
  setup.assets.push_back(tour / "art");
  for (const char* folder : {"scripts", "modes", "chips", "enemies"}) setup.scripts.push_back(tour / folder);
}

void keep_save(Setup& setup, const Node& name, const SharedContent& content) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_-";
  if (name.text().empty() || name.text().find_first_not_of(allowed) != std::string::npos) {
    name.fail("a save's name has only small letters, digits, '_' and '-'");
  }
  if (!setup.launch.contains("saves") || setup.launch.contains("autoplay") || user_data_folder().empty()) return;
  setup.after_tick = SaveFile(user_data_folder() / "saves" / (name.text() + ".toml"), content,
                              [](const std::string& trouble) { std::cerr << trouble << '\n'; });
}

}  // namespace

void package(Setup& setup) {
  setup.settings.allow_only({"content", "save", "lobby", "tour", "most_copies"});
  const std::shared_ptr<Content> content = load_content(setup);
  declare_the_fight(setup.catalog, content);
  const Node* lobby = setup.settings.find("lobby");
  const Launch launch{setup.launch.contains("autoplay"), setup.launch.contains("text"), setup.launch.contains("trial"),
                      lobby != nullptr && lobby->boolean() && setup.launch.contains("window")};
  declare_the_show(setup.catalog, content, launch, setup.warn);
  setup.window = {.title = "Understudy", .size = view_size};
  setup.assets.push_back(setup.data_folder / "assets" / "battle");
  setup.scripts.push_back(setup.data_folder / "assets" / "battle" / "scripts");
  if (content->revised) setup.scripts.push_back(setup.data_folder / "assets" / "battle" / "statuses");
  if (content->has_tour) add_tour(setup);
  setup.controls = "battle";
  setup.check = [content, warn = setup.warn](const Catalog& catalog) {
    link(*content, catalog);
    std::ranges::for_each(content->warnings, warn);
  };
  if (const Node* save = setup.settings.find("save")) keep_save(setup, *save, content);
}

}  // namespace troupe::battle
