#include "rooms/shelves.hpp"

#include <fmt/chrono.h>

#include "console/console.hpp"
#include "outputs/kept_games.hpp"
#include "playback/media.hpp"
#include "session/installed_mods.hpp"
#include "session/recorded_run.hpp"

namespace troupe::app {
namespace {

/// To the script: what is on the shelf.
struct Stock {
  std::string of;
  std::vector<std::string> names;
  std::vector<std::string> marks;
  std::vector<std::string> notes;
  std::string trouble;
  using record = Record<"stock", &Stock::of, &Stock::names, &Stock::marks, &Stock::notes, &Stock::trouble>;
};

/// The script's component, for one tick: the player has taken this item, counted from 1, or has left.
struct Reach {
  Int item = 0;
  bool leaves = false;
  using record = Record<"reach", &Reach::item, &Reach::leaves>;
};

Scene load_shelves(Library library) {
  library.mods.clear();
  library.launch.clear();
  library.packages["troupe:shelves"] = [](Setup& setup) {
    setup.catalog.components<Reach>();
    setup.catalog.messages<Stock>();
  };
  Files files;
  return load_scene(files, library.data_folder / "assets/shelves/scene.toml", library);
}

void add(Stock& stock, std::string_view name, std::string mark, std::string_view note) {
  stock.names.push_back(printable(name.substr(0, 200)));
  stock.marks.push_back(std::move(mark));
  stock.notes.push_back(printable(note.substr(0, 1000)));
}

}  // namespace

Shelves::Shelves(Of what, const Options& options, Library library, std::filesystem::path under_way)
    : what_(what),
      options_{.program = options.program, .world = options.world},
      library_(std::move(library)),
      under_way_(std::move(under_way)),
      scene_(load_shelves(library_)),
      world_(scene_, {.threads = 1, .drawing = true}) {
  Files files;
  media_ = load_media(files, scene_, library_.data_folder);
  stock();
}

void Shelves::stock(const std::string& trouble) {
  Stock stock{.of = what_ == Of::mods ? "mods" : "replays", .trouble = printable(trouble)};
  listed_.clear();
  if (what_ == Of::mods) {
    for (const auto& [path, on, label] : installed_mods()) {
      listed_.push_back(path);
      add(stock, (label.title.empty() ? label.name : label.title) + " " + label.version, on ? "on" : "off",
          (label.author.empty() ? "" : "By " + label.author + ". ") + label.description);
    }
  } else {
    listed_ = kept_games();
    std::erase(listed_, under_way_);
    std::ranges::reverse(listed_);
    for (const std::filesystem::path& path : listed_) {
      std::error_code ignored;
      const auto closed = std::chrono::file_clock::to_sys(last_write_time(path, ignored));
      const std::time_t seconds = closed.time_since_epoch() / std::chrono::seconds(1);
      // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing else asks for the local time
      add(stock, fmt::format("{:%a %d %b %Y, %H:%M}", *std::localtime(&seconds)), "", path.generic_string());
    }
  }
  world_.input("shelf", stock);
}

std::optional<Playable> Shelves::next() {
  if (is_closed_ || interrupted()) return std::nullopt;
  if (screening_ && !has_seen_enough_) return screening();
  screening_.reset();
  has_seen_enough_ = false;
  const auto beat_and_move = [this] {
    beat();
    return true;
  };
  return Playable{.world = world_,
                  .media = media_,
                  .over = [this] { return screening_ || is_closed_ || interrupted(); },
                  .press = [this](const std::string& object, const Command& command) { world_.input(object, command); },
                  .point = [](const MouseEvent&) {},
                  .live = LiveControls{.beat = beat_and_move,
                                       .picture = [this]() -> const RenderList& { return world_.output().render; },
                                       .take_sounds = [this] { return world_.output().effects; },
                                       .notices = [] { return std::vector<Notice>(); }}};
}

Playable Shelves::screening() {
  Playable playable = screening_->playable();
  playable.over = [this] { return has_seen_enough_ || interrupted(); };
  playable.hear = [this](std::string_view command) { has_seen_enough_ = has_seen_enough_ || command == "quit"; };
  return playable;
}

void Shelves::beat() {
  world_.step();
  const Reach reach = world_.snapshot().read<Reach>("shelf");
  is_closed_ = reach.leaves;
  if (reach.item < 1 || reach.item > std::ssize(listed_)) return;
  try {
    take(std::size_t(reach.item - 1));
    stock();
  } catch (const std::exception& error) {
    screening_.reset();
    stock(error.what());
  }
}

void Shelves::take(std::size_t index) {
  if (what_ == Of::mods) {
    for (const InstalledMod& mod : installed_mods()) {
      if (mod.path == listed_[index]) switch_installed_mod(mod, !mod.on);
    }
    return;
  }
  Files files;
  options_.subject = listed_[index].generic_string();
  replay_ = open_recording(files, options_, library_);
  screening_.emplace(*replay_, options_, library_);
  screening_->playable();  // So that art which cannot be loaded is told of here.
}

}  // namespace troupe::app
