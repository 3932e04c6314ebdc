#include "online/lobby.hpp"

#include <fmt/format.h>

#include <troupe/builtins.hpp>

#include "console/console.hpp"
#include "input/signals.hpp"
#include "online/words.hpp"
#include "playback/media.hpp"

namespace troupe::app {
namespace {

/// The component by which the lobby's script says what the player wants.
struct Wish {
  std::string what;  ///< "host", "relay", "join", "watch" or "close"; or "" for no game.
  std::string address;
  std::string code;
  using record = Record<"wish", &Wish::what, &Wish::address, &Wish::code>;
};

/// In every tick in which there is a game.
struct News {
  std::string standing;
  std::string address;  ///< Only a host is told these two.
  std::string code;
  bool relayed = false;
  std::vector<std::string> seats;
  std::vector<std::string> presences;
  Int ping = 0;
  Int percent_fetched = 0;
  using record = Record<"news", &News::standing, &News::address, &News::code, &News::relayed, &News::seats,
                        &News::presences, &News::ping, &News::percent_fetched>;
};

/// A game is over, or could not begin.
struct Upshot {
  std::string text;
  bool trouble = false;
  using record = Record<"upshot", &Upshot::text, &Upshot::trouble>;
};

Scene load_lobby(Library library) {
  library.mods.clear();
  library.launch.clear();
  library.packages["troupe:lobby"] = [](Setup& setup) {
    setup.catalog.components<Wish>();
    setup.catalog.messages<News, Upshot>();
  };
  Files files;
  return load_scene(files, library.data_folder / "assets/lobby/scene.toml", library);
}

}  // namespace

Lobby::Lobby(const Options& options, Library library, std::string scene, std::vector<std::string> luggage)
    : options_{.program = options.program, .subject = std::move(scene), .world = options.world},
      library_(std::move(library)),
      luggage_(std::move(luggage)),
      scene_(load_lobby(library_)),
      world_(scene_, {.threads = 1, .drawing = true}) {
  Files files;
  media_ = load_media(files, scene_, library_.data_folder);
}

Lobby::Lobby(std::unique_ptr<OnlineGame> game, const Options& options, Library library)
    : Lobby(options, std::move(library), "", {}) {
  game_ = std::move(game);
  is_for_one_game_ = true;
  world_.input("lobby", Command{"wait", true});
}

std::optional<Playable> Lobby::next() {
  if (match_) {
    Playable match = std::move(*match_);
    match_.reset();
    return match;
  }
  if (is_closed_ || interrupted() || (is_for_one_game_ && game_->peer().status().done)) return std::nullopt;
  return own_screens();
}

int Lobby::finish() { return game_ ? std::exchange(game_, nullptr)->finish() : 0; }

Playable Lobby::own_screens() {
  const auto beat_and_move = [this] {
    beat();
    return true;
  };
  return {
      .world = world_,
      .media = media_,
      .over = [this] { return match_ || is_closed_ || interrupted(); },
      .press = [this](const std::string& object, const Command& command) { deliver(world_, object, command, true); },
      .point = [](const MouseEvent&) {},
      .live = LiveControls{.beat = beat_and_move,
                           .picture = [this]() -> const RenderList& { return world_.output().render; },
                           .take_sounds = [this] { return world_.output().effects; },
                           .notices = [] { return std::vector<Notice>(); },
                           .clipping = [this] { return game_ && game_->is_host() ? game_->invitation() : ""; }}};
}

void Lobby::beat() {
  try {
    if (game_) send_news();
    world_.step();
    follow_wish();
  } catch (const Error& error) {
    if (is_for_one_game_) throw;
    finish();
    world_.input("lobby", Upshot{error.what(), true});
  }
}

void Lobby::send_news() {
  Peer& peer = game_->peer();
  const Peer::Status& status = peer.status();
  if (status.done) {
    is_closed_ = is_for_one_game_;
    if (is_closed_) return;
    const std::string standing = standing_of(peer);
    return world_.input("lobby", Upshot{standing, finish() != 0});
  }
  game_->beat();
  if (status.started && !status.ending) {
    match_.emplace(game_->playable());
    for (const std::string& item : luggage_) peer.match()->press("luggage", {item, true});
  }
  News news{standing_of(peer), game_->is_host() ? game_->address() : "", game_->is_host() ? game_->code() : "",
            game_->is_relayed()};
  for (std::size_t seat = 0; seat < status.seats.size(); ++seat) {
    news.seats.push_back(printable(peer.match()->seating().name(seat).substr(0, 20)));
    news.presences.push_back(seat == peer.match()->seat() ? "you" : name_of(status.seats[seat]));
  }
  news.ping = status.ping;
  news.percent_fetched = status.percent_fetched;
  world_.input("lobby", news);
}

void Lobby::follow_wish() {
  const Wish wish = world_.snapshot().read<Wish>("lobby");
  if (wish.what == "close") is_closed_ = true;
  if (game_ && wish.what.empty()) game_->peer().leave();
  if (!game_ && !is_closed_ && !wish.what.empty()) open_game(wish.what, wish.address, wish.code);
}

void Lobby::open_game(const std::string& what, const std::string& address, const std::string& code) {
  Options options = options_;
  (what == "host" ? options.listen : what == "relay" ? options.relay : options.subject) = address;
  options.code = code;
  options.watch = what == "watch";
  game_ = std::make_unique<OnlineGame>(options, library_);
}

}  // namespace troupe::app
