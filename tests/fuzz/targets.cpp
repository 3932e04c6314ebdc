#include "fuzz/targets.hpp"

#include <fmt/format.h>

#include <troupe/recording.hpp>
#include <troupe/tools/inspection.hpp>

#include "audio/mixer.hpp"
#include "battle/content/reading.hpp"
#include "battle/saves/save_file.hpp"
#include "fonts/font.hpp"
#include "fuzz/packets.hpp"
#include "input/bindings.hpp"
#include "packages.hpp"
#include "render/painter.hpp"
#include "session/input_file.hpp"
#include "settings/settings.hpp"
#include "support/scratch.hpp"

namespace troupe::fuzz {
namespace {

constexpr Tick ticks_played = 6;
/// Low, so that each try is quick and runs into them.
constexpr Limits tight{.population = 40,
                       .sends = 50,
                       .spawns = 8,
                       .commands = 50,
                       .timers = 20,
                       .draws = 50,
                       .print_bytes = 4000,
                       .mailbox = 20,
                       .string_bytes = 500,
                       .list_items = 50,
                       .steps = 20'000,
                       .memory_bytes = 200'000,
                       .tick_bytes = 50'000,
                       .tick_steps = 100'000};

const Library& library() {
  static const Library shipped{shipped_packages(), TROUPE_SOURCE};
  return shipped;
}

FileCopy copy_of(std::string bytes) { return {std::make_shared<const std::string>(std::move(bytes))}; }

std::string limits_table() {
  std::string table = "[limits]\n";
  for (const Field& field : type_of<Limits>().fields()) {
    table += fmt::format("{} = {}\n", field.name, std::get<Int>(field.get(&tight)));
  }
  return table;
}

void insist(bool holds, const char* promise) {
  if (holds) return;
  fmt::print(stderr, "broken promise: {}\n", promise);
  std::abort();
}

/// Gives all that the run showed.
std::string play(const Scene& scene, std::uint32_t objects_per_actor) {
  World world(scene,
              {.threads = 1, .objects_per_actor = objects_per_actor, .engine = Engine::threads, .drawing = true});
  std::string shown;
  world.run([&] {
    shown += world.output().printed;
    for (const Crash& crash : world.output().crashes) shown += to_string(crash);
    const Totals totals = world.totals();
    insist(totals.messages == totals.handled + totals.skipped + totals.dead_letters + world.waiting_messages(),
           "every message is accounted for");
    if (totals.ticks == ticks_played / 2) world.reload(scene);
    return totals.ticks < ticks_played;
  });
  return shown + std::to_string(tools::deep_digest(world));
}

Scene scene_of(const std::string& toml, const std::string& script) {
  static const std::string physics = Files().text(TROUPE_SOURCE "/assets/physics/physics.lua");
  Files files({{".", {}},
               {"scene.toml", copy_of(toml)},
               {"imp.lua", copy_of(script)},
               {"shield.lua", copy_of("message('hit', { damage = 1 }) component('health', { hp = 9 })\n"
                                      "kind { name = 'shield', has = { health = {} }, vars = { n = 0.5, to = ref(), "
                                      "path = list(vec(0, 0)) } }\nfunction on.hit(hit) hit.damage = 0 end")},
               {TROUPE_SOURCE "/assets/physics", {}},
               {TROUPE_SOURCE "/assets/physics/physics.lua", copy_of(physics)}});
  return load_scene(files, "scene.toml", library());
}

/// The bytes are the objects and settings of a scene.
void try_scene(const std::string& bytes) {
  play(scene_of(bytes + "\n" + limits_table(), "kind { name = 'imp', uses = { 'shield' } }"), 0);
}

/// The bytes are a script, which must also do the same at any packing.
void try_script(const std::string& bytes) {
  const Scene scene = scene_of("[[object]]\nname = 'imp'\nkind = 'imp'\ncount = 2\n" + limits_table(), bytes);
  insist(play(scene, 1) == play(scene, 100), "packing changes nothing");
}

/// The bytes are three lines: a subject, a pattern, and a replacement or format.
void try_pattern(const std::string& bytes) {
  std::string quoted;
  for (const unsigned char byte : bytes) quoted += byte == '\n' ? "','" : fmt::format("\\{:03}", byte);
  play(scene_of("[[object]]\nkind = 'imp'\n" + limits_table(), "local s, p, r = '" + quoted + R"('
    kind { name = "imp" }
    function start()
      for _, call in ipairs { string.find, string.match, string.gsub } do pcall(call, s, p, tonumber(r) or r) end
      pcall(function() for _ in s:gmatch(p) do end end)
      pcall(string.format, r, s, 1, 0.5)
      die()
    end)"),
       0);
}

void try_recording(const std::string& bytes) {
  Replay replay(bytes, "fuzzed.rec", library());
  const Scene scene = replay.rewind();
  World world(scene, {.seed = replay.seed(), .threads = 1, .engine = Engine::threads});
  while (!world.ended() && world.totals().ticks < std::min(replay.length(), 5 * ticks_played)) {
    replay.before_tick(world);
    world.step();
    replay.after_tick(world);
  }
}

battle::Content shipped_content() {
  battle::Content content;
  for (const char* name : {"rules", "chips", "encounters"}) {
    Files files;
    read_content(content, read_document(files, fmt::format("{}/config/battle/{}.toml", TROUPE_SOURCE, name)));
  }
  return content;
}

void try_save(const std::filesystem::path& file, const battle::SharedContent& content) {
  struct Campaign {};
  Catalog catalog;
  catalog.kind<Campaign>("campaign").has(battle::Progress{});
  World world(catalog, {.threads = 1, .engine = Engine::threads});
  world.spawn("campaign", {.name = "campaign"});
  world.step();
  battle::SaveFile(file, content, [](const std::string&) {})(world);
}

/// Whatever loads is drawn too.
void try_art(const char* name, const std::string& bytes, const std::string& image) {
  Files files({{"art", {}}, {"art/a.png", copy_of(image)}, {name, copy_of(bytes)}});
  const auto assets = std::make_shared<const Assets>(load_assets(files, {"art"}));
  RenderList list{.figures = {{.size = {1, 1}, .frame = assets->sheets.at(0).frame_count - 1}}};
  for (const auto& animation : assets->sheets[0].animations) list.figures[0].frame = animation.second.frame_at(99);
  if (!assets->fonts.empty())
    list.figures.push_back({.form = Figure::Form::text, .size = {9, 9}, .sheet = 1, .text = "Aa"});
  for (std::uint32_t layer = 0; !assets->maps.empty() && layer < assets->maps[0].layers.size(); ++layer) {
    list.figures.push_back({.form = Figure::Form::map, .size = {1, 1}, .frame = layer});
  }
  app::Mesh mesh;
  app::paint(mesh, list, app::Atlas(files, assets, {}), {{0, 0}, {32, 32}});
}

/// The first byte says which of the smaller formats the rest is.
void try_config(const std::string& bytes) {
  static const testing::Scratch folder;
  static const auto content = std::make_shared<const battle::Content>(shipped_content());
  static const std::string image = Files().bytes(TROUPE_SOURCE "/assets/duel/orb.png");
  if (bytes.empty()) return;
  const std::string rest = bytes.substr(1);
  Files files({{"art", {}},
               {"file.toml", copy_of(rest)},
               {"art/a.png", copy_of(bytes[0] == 'p' ? rest : image)},
               {"art/a.sheet.toml", copy_of(bytes[0] == 'p' ? "" : rest)}});
  battle::Content edited;
  switch (bytes[0]) {
    case 'b': app::load_bindings(files, {}, "file.toml"); break;
    case 'c': read_content(edited = *content, read_document(files, "file.toml")); break;
    case 'f': app::load_font(files, "file.toml"); break;
    case 'i': app::InputFile(folder.write("input.txt", rest)); break;
    case 'o': app::SettingsFile(folder.write("settings.toml", rest).parent_path(), [](const std::string&) {}); break;
    case 'p':
    case 's': load_assets(files, {"art"}); break;
    case 'w': {
      Files sounds({{"art", {}}, {"art/a.wav", copy_of(rest)}});
      std::vector<Problem> warnings;
      app::Mixer mixer;
      mixer.load(app::load_clips(sounds, load_assets(sounds, {"art"}), warnings));
      mixer.follow({"a", {}, 1});
      std::array<app::Stereo, 2000> mix;
      mixer.render(mix);
      break;
    }
    case 'a': try_art("art/a.json", rest, image); break;
    case 'm': try_art("art/map.tmx", rest, image); break;
    case 't': try_art("art/font.ttf", rest, image); break;
    case 'v': try_save(folder.write("save.toml", rest), content); break;
    default:
      insist(decode_utf8(printable(files.text("file.toml"))).find(U'\x1b') == std::u32string::npos, "text stays text");
  }
  for (const auto& file : std::filesystem::directory_iterator(folder.path())) std::filesystem::remove(file);
}

}  // namespace

const std::map<std::string, Target>& targets() {
  static const std::map<std::string, Target> all{{"config", try_config},   {"packets", try_packets},
                                                 {"pattern", try_pattern}, {"recording", try_recording},
                                                 {"scene", try_scene},     {"script", try_script}};
  return all;
}

}  // namespace troupe::fuzz
