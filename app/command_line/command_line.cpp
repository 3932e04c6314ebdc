// The commands of `troupe`, and how their failures become an exit status.
#include <troupe/app.hpp>

#include <fmt/format.h>

#include <troupe/user_files.hpp>

#include "command_line/flags.hpp"
#include "commands/commands.hpp"
#include "console/console.hpp"
#include "exporting/exported_game.hpp"
#include "os/process.hpp"
#include "packages.hpp"
#include "session/installed_mods.hpp"

namespace troupe::app {
namespace {

using Run = int (*)(const Options&, const Library&);

class CommandLine {
 public:
  explicit CommandLine(const Game& game)
      : game_(game), program_(exported_game() ? "A game made with Troupe." : summary, game.name) {
    options_.program = game.name;
    options_.game = game.scene.empty() ? "campaign" : game.scene;
    for (const auto& package : game.packages) options_.own_packages.push_back(package.first);
    program_.set_version_flag("--version", "troupe " TROUPE_VERSION);
    program_.allow_windows_style_options(false);  // A path may begin with a slash.
    program_.allow_extras()->require_subcommand(0, 1);
    program_.footer(exported_game() ? examples({"play", "replay"})
                                    : examples({"play", "new enemy imp", "stress swarm --window", "run --help"}));
    add_playing_commands();
    add_online_commands();
    add_recording_commands();
    add_authoring_commands();
    add_mod_commands();
  }

  int run(int argc, char** argv) {
    try {
      program_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      return program_.exit(request);
    }
    refuse_extras(program_);
    // On Windows a program with no arguments has most likely been double-clicked.
    const bool plays_by_default = !game_.scene.empty() || os::family == os::Family::windows;
    if (chosen_ == nullptr && (!plays_by_default || program_.got_subcommand("mod")))
      throw Error("name a command\n\n" + program_.help(), {});
    if (chosen_ == nullptr) chosen_ = play_command;
    if ((chosen_ == play_command || chosen_ == run_command) && options_.subject.empty()) {
      options_.subject = options_.game;
    }
    if (chosen_ == host_command && options_.subject.empty() && exported_game()) options_.subject = options_.game;
    return chosen_(options_, library());
  }

 private:
  static constexpr const char* summary = "Troupe runs games whose every entity is an actor.";
  static constexpr const char* scene_help = "A TOML file, a folder holding scene.toml, or a shipped scene's name";
  static constexpr const char* path_help = "A script, a scene, or a folder of them (default: this folder)";

  std::string examples(std::initializer_list<const char*> lines) const {
    std::string text = "Examples:";
    for (const char* line : lines) text += fmt::format("\n  {} {}", game_.name, line);
    return text;
  }

  CLI::App& add(const char* name, const char* help, Run command, std::initializer_list<const char*> uses,
                CLI::App* within = nullptr) {
    const auto choose = [this, command] { chosen_ = command; };
    CLI::App& parent = within != nullptr ? *within : program_;
    return *parent.add_subcommand(name, help)->allow_extras()->footer(examples(uses))->callback(choose);
  }

  void add_playing_commands() {
    CLI::App& play = add("play", "Open a scene in a window", play_command,
                         {"play", "play playground", "play imp --record fight.rec"});
    play.add_option("scene", options_.subject, std::string(scene_help) + " (default: the game)");
    add_play_flags(play, options_);

    CLI::App& run = add("run", "Run a scene with no window, as fast as it goes", run_command,
                        {"run campaign --autoplay", "run imp --ticks 600 --seed 7 --json"});
    run.add_option("scene", options_.subject, scene_help)->required(game_.scene.empty());
    add_run_flags(run, options_);

    CLI::App& stress = add("stress", "Time a crowd of objects", stress_command,
                           {"stress skirmish --objects 1000000", "stress swarm --window", "stress ring --find-limit"});
    stress.add_option("workload", options_.subject,
                      "skirmish (default), ring, fan-in, broadcast, churn, idle, bounce, swarm, patrol, or a scene");
    add_stress_flags(stress, options_);
  }

  void add_online_commands() {
    CLI::App& host = add("host", "Host a game online, and take its first seat", host_command,
                         {"host --listen 0.0.0.0:7460", "host match --relay 192.0.2.7:7460"});
    host.add_option("scene", options_.subject, std::string(scene_help) + " (default: versus)");
    add_host_flags(host, options_);

    CLI::App& join = add("join", "Take a seat in a game online, or watch it", join_command,
                         {"join 192.0.2.7:7460 --code ACEF-HJKL-MQRT-WXY3"});
    join.add_option("address", options_.subject, "ADDRESS:PORT of the host, or of its relay")->required();
    add_join_flags(join, options_);

    CLI::App& relay = add("relay", "Pass on the packets of players who cannot open a port", relay_command,
                          {"relay --listen 0.0.0.0:7460"});
    relay.add_option("--listen", options_.listen, "Where players call")->type_name("ADDRESS:PORT")->required();
  }

  void add_recording_commands() {
    CLI::App& replay = add("replay", "Play a recording in a window, or check it", replay_command,
                           {"replay", "replay fight.rec --verify"});
    replay.add_option("file", options_.subject, "The recording (default: that of the last windowed game)");
    add_replay_flags(replay, options_);

    CLI::App& why =
        add("why", "Print the chain of events behind a death in a recording", why_command, {"why fight.rec imp"});
    why.add_option("file", options_.subject, "The recording")->required();
    why.add_option("object", options_.name, "The name, or the kind, of the object that died")->required();
    add_recording_flags(why, options_);
  }

  void add_authoring_commands() {
    CLI::App& create = add("new", "Write a working enemy, chip, mod or game, with tests", new_command,
                           {"new enemy imp", "new game pond"});
    create.add_option("what", options_.subject, "enemy, chip, mod or game")->required();
    create.add_option("name", options_.name, "Its name, and that of its new folder")->required();

    CLI::App& check =
        add("check", "Report the problems of scripts, and the crashes of a trial run", check_command, {"check imp"});
    check.add_option("path", options_.subject, path_help);
    add_world_flags(check, options_);
    add_ticks_flag(check, options_, "The length of the trial run (default: 1200)");

    CLI::App& test = add("test", "Run the tests in *_test.lua files", test_command, {"test imp"});
    test.add_option("path", options_.subject, path_help);
    add_world_flags(test, options_);
    add_sync_test_flag(test, options_);

    CLI::App& ship = add("export", "Make a game into a program that needs no Troupe", export_command,
                         {"export pond", "export pond --zip --windows troupe-" TROUPE_VERSION "-windows.zip"});
    ship.add_option("folder", options_.subject, "The game: a folder holding scene.toml")->required();
    ship.add_option("--windows", options_.windows, "For Windows, from Troupe's own zip for it")->type_name("ZIP");
    ship.add_option("--name", options_.name, "Of its program and its save folder (default: the folder's)");
    ship.add_option("--to", options_.to, "A new folder, or a zip (default: NAME-SYSTEM, beside the game)")
        ->type_name("PATH");
    ship.add_flag("--zip", options_.zip, "Make a zip, not a folder");
  }

  void add_mod_commands() {
    CLI::App* mod = program_.add_subcommand("mod", "Install, list, switch, remove or pack mods")->allow_extras();
    mod->require_subcommand(0, 1)->footer(examples({"mod add imp.zip", "mod list"}));
    const auto needs = [this](CLI::App& command, const char* what, const char* help) {
      command.add_option(what, options_.subject, help)->required();
    };
    const char* name_help = "As `mod list` shows it";
    needs(add("add", "Install a mod, and switch it on", mod_add_command, {"mod add imp.zip"}, mod), "path",
          "A folder or a zip");
    add("list", "Show the installed mods", mod_list_command, {"mod list"}, mod);
    needs(add("on", "Have `play` load a mod", mod_on_command, {"mod on imp"}, mod), "name", name_help);
    needs(add("off", "Keep a mod, but leave it out", mod_off_command, {"mod off imp"}, mod), "name", name_help);
    needs(add("remove", "Uninstall a mod", mod_remove_command, {"mod remove imp"}, mod), "name", name_help);
    needs(add("pack", "Write NAME.zip here, to share", mod_pack_command, {"mod pack imp"}, mod), "folder", "The mod");
  }

  /// Extras are let through CLI11, so as to be refused here with the nearest match.
  static void refuse_extras(const CLI::App& command) {
    for (const std::string& extra : command.remaining()) {
      std::vector<std::string> known;
      if (extra.starts_with('-')) {
        for (const CLI::Option* option : command.get_options()) {
          if (option->nonpositional()) known.push_back(option->get_name());
        }
        throw Error(unknown("flag", extra.substr(0, extra.find('=')), known), {});
      }
      for (const CLI::App* inner : command.get_subcommands({})) known.push_back(inner->get_name());
      if (known.empty()) throw Error(fmt::format("one argument too many: '{}'", extra), {});
      throw Error(unknown("command", extra, known), {});
    }
    for (const CLI::App* inner : command.get_subcommands()) refuse_extras(*inner);
  }

  Library library() const {
    Library library{.packages = game_.packages, .built_with = game_.data_folder};
    library.data_folder = library.find_data();
    library.packages.merge(shipped_packages());
    if (options_.autoplay) library.launch["autoplay"] = "";
    for (const std::string& mod : options_.mods) library.mods.push_back({find_mod(mod)});
    return library;
  }

  const Game& game_;
  CLI::App program_;
  Options options_;
  Run chosen_ = nullptr;
};

Game as_exported(Game game) {
  if (const auto& folder = exported_game()) {
    game.name = folder->filename().generic_string();
    game.scene = folder->generic_string();
    detail::name_user_folders(game.name);
  }
  return game;
}

}  // namespace
}  // namespace troupe::app

int troupe::run_command_line(int argc, char** argv, const Game& game) {
  os::prepare_process();
  os::on_interrupt(app::interrupt);
  const Game own = app::as_exported(game);
  const std::string speaker = own.name + ": ";
  const auto fail = [&](const std::string& text, int status) {
    app::tell(text);
    os::alert_if_unheard(own.name, text);
    return status;
  };
  try {
    return app::CommandLine(own).run(argc, argv);
  } catch (const Error& error) {
    std::string lines;
    for (const Problem& problem : error.problems())
      lines += (lines.empty() ? "" : "\n") + (problem.where.file.empty() ? speaker : "") + to_string(problem);
    return fail(lines, app::exit_bad_input);
  } catch (const CLI::ParseError& error) {
    return fail(fmt::format("{}{}; see {} --help", speaker, error.what(), own.name), app::exit_bad_input);
  } catch (const std::bad_alloc&) {
    return fail(speaker + "out of memory", app::exit_failure);
  } catch (const std::exception& error) {
    return fail(speaker + error.what(), app::exit_failure);
  }
}
