// troupe play: a scene in a window, reloaded whenever its files are saved; or as text, where there is no display.
#include <random>

#include <fmt/format.h>

#include <troupe/user_files.hpp>

#include "commands/commands.hpp"
#include "commands/resumption.hpp"
#include "console/console.hpp"
#include "outputs/output_file.hpp"
#include "playback/media.hpp"
#include "rooms/door.hpp"
#include "rooms/past.hpp"
#include "session/bot.hpp"
#include "session/installed_mods.hpp"
#include "session/session.hpp"
#include "window/window.hpp"

namespace troupe::app {
namespace {

/// A scene's files, and all that is made from them.
class Production {
 public:
  Production(const Options& options, Library library)
      : library_(std::move(library)), file_(find_scene(options.subject, library_)), remapping_(options.controls) {}

  Files& files() { return files_; }
  const std::filesystem::path& file() const { return file_; }

  /// Throws Error for a bad file.
  std::pair<Scene, std::shared_ptr<const Media>> load() {
    Scene scene = load_scene(files_, file_, library_);
    std::shared_ptr<const Media> media = load_media(files_, scene, library_.data_folder, remapping_);
    return {std::move(scene), std::move(media)};
  }

  /// Returns false if nothing has changed. Throws Error, with the session as it was, if the new files are bad.
  bool reload(Session& session, MediaShelf& shelf) {
    if (!files_.changed()) return false;
    try {
      auto [scene, media] = load();
      session.reload(std::move(scene));
      tell("reloaded " + file_.generic_string());
      shelf.set_newest(std::move(media));
      return true;
    } catch (const Error& error) {
      tell(fmt::format("{}\nnot reloaded; the old version plays on", error.what()));
      throw;
    }
  }

 private:
  Library library_;
  std::filesystem::path file_;
  std::filesystem::path remapping_;
  Files files_;
};

int play_as_text(const Options& options, Library library, const std::string& obstacle) {
  if (options.resume) throw Error(fmt::format("--resume needs a window, and there is no display ({})", obstacle), {});
  library.launch.insert({{"autoplay", ""}, {"text", ""}});
  // The bindings and sounds will not be used, but a mistake in them is a mistake on any machine.
  const bool has_bot = bot_of(Production(options, library).load().first, options) == Bot::plays;
  tell(fmt::format("{}: there is no display ({}), so {}, as text", options.program, obstacle,
                   has_bot ? "a bot plays" : "the scene runs with no keys"));
  return run_command(options, library);
}

int play_in_window(Options options, const Library& plain_library, const os::DisplayConnection& display) {
  Library library = with_installed_mods(plain_library);
  library.launch["window"] = "";
  if (!options.autoplay && !user_data_folder().empty()) library.launch["saves"] = user_data_folder().generic_string();
  options.world.drawing = true;
  options.keep_game = true;
  options.keep_history = true;
  options.keep_store = !options.autoplay;
  // An input file is written for one particular game.
  if (!options.seed && options.input.empty()) options.seed = std::random_device()();

  Production production(options, library);
  auto [scene, media] = production.load();
  Resumption resumption(production.file(), production.files(), library, options);
  if (resumption.replay() != nullptr) options.seed = resumption.replay()->seed();
  check_outputs(options, production.files(), *scene.assets);
  MediaShelf shelf(library.data_folder);
  shelf.set_newest(std::move(media));
  const auto after_frame = scene.after_frame;
  Session session(std::move(scene), options, resumption.replay());
  for (const std::string& file : {options.record, options.trace, options.profile, options.store})
    production.files().overlook(file);
  Door door(session, options, plain_library);
  const Playable playable{.world = session.world(),
                          .media = shelf.of(session.scene()),
                          .over = [&] { return session.over() || door.is_wanted(); },
                          .step = [&] { session.step(); },
                          .prepare = [&] { return resumption.catch_up(session); },
                          .reload = [&] { return production.reload(session, shelf); },
                          .press = std::bind_front(&Session::press, &session),
                          .point = std::bind_front(&Session::point, &session),
                          .past = past_of(session, shelf),
                          .may_ask = true,
                          .after_frame = after_frame};
  const Frame last = show_in_window(display, playable, [&] { return door.next(playable); });
  door.finish();
  resumption.game_closed(session);
  if (!options.screenshot.empty()) save_screenshot(last.list, *last.media, options.screenshot);
  return session.finish();
}

}  // namespace

int play_command(const Options& options, const Library& library) {
  const os::DisplayConnection display;
  if (const auto& obstacle = display.obstacle()) return play_as_text(options, with_installed_mods(library), *obstacle);
  return play_in_window(options, library, display);
}

}  // namespace troupe::app
