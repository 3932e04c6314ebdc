#include "command_line/flags.hpp"

#include <charconv>

#include <fmt/format.h>

#include "match/match.hpp"

namespace troupe::app {
namespace {

constexpr int most_threads = 1024;
constexpr Tick deepest_sync_test = 1000;
constexpr Tick most_ticks = Tick{1} << 38;

/// CLI11 would read 010 as octal and -1 as a huge unsigned number, so numbers are parsed here.
template <class Whole, class Target>
void add_number(CLI::App& command, const std::string& flag, Target& target, Whole low, Whole high,
                const std::string& help) {
  const auto read = [&target, flag, low, high](const std::string& text) {
    Whole number{};
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (failure != std::errc() || end != text.data() + text.size() || number < low || number > high) {
      throw Error(fmt::format("{} must be a whole number from {} to {}, not '{}'", flag, low, high, text), {});
    }
    target = number;
  };
  command.add_option_function<std::string>(flag, read, help)->type_name("N");
}

void add_layout_flags(CLI::App& command, Options& options) {
  add_number(command, "--threads", options.world.threads, 1, most_threads, "Threads for objects (default: all cores)");
  add_number<std::uint32_t>(command, "--objects-per-actor", options.world.objects_per_actor, 1, UINT32_MAX,
                            "Objects that share a CAF actor (default: by the size of the scene)");
}

void read_tick_span(std::string_view text, TraceFilter& filter) {
  const std::size_t dots = text.find("..");
  const auto read = [](std::string_view digits, Tick& tick) {
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), tick);
    return digits.empty() || (failure == std::errc() && end == digits.data() + digits.size() && tick >= 0);
  };
  const std::string_view last = dots == std::string_view::npos ? text : text.substr(dots + 2);
  if (text.empty() || !read(text.substr(0, dots), filter.first_tick) || !read(last, filter.last_tick) ||
      filter.first_tick > filter.last_tick) {
    throw Error(fmt::format("--trace-ticks must be like 100..200, 100.., ..200 or 150, not '{}'", text), {});
  }
}

/// An empty name would pass for no flag at all.
CLI::Option* add_file(CLI::App& command, const std::string& flag, std::string& file, const std::string& help) {
  const auto named = [](const std::string& name) { return name.empty() ? "the file's name is empty" : ""; };
  return command.add_option(flag, file, help)->type_name("FILE")->check(named);
}

void add_trace_flags(CLI::App& command, Options& options) {
  TraceFilter& filter = options.trace_filter;
  CLI::Option* trace = add_file(command, "--trace", options.trace, "Write every event, as JSON Lines");
  const auto add_list = [&](const char* flag, std::vector<std::string>& list, const char* help) {
    return command.add_option(flag, list, help)->allow_extra_args(false)->needs(trace);
  };
  add_list("--trace-object", filter.objects, "Only the events of this object; * matches anything")->type_name("NAME");
  add_list("--trace-type", filter.types, "Only this type of message, or of event")->type_name("TYPE");
  const auto read_span = [&filter](const std::string& text) { read_tick_span(text, filter); };
  command.add_option_function<std::string>("--trace-ticks", read_span, "Only these ticks")
      ->type_name("A..B")
      ->needs(trace);
  add_file(command, "--profile", options.profile, "Write the times of phases and hosts, for Perfetto");
}

void add_summary_flags(CLI::App& command, Options& options) {
  CLI::Option* json = command.add_flag("--json", options.json, "End standard output with a summary in JSON");
  command.add_flag("--digest", options.digest, "Add a digest that also covers timers, waits and mail")->needs(json);
}

void add_report_flags(CLI::App& command, Options& options) {
  add_summary_flags(command, options);
  add_file(command, "--screenshot", options.screenshot, "Draw the last tick to a PNG");
  add_trace_flags(command, options);
}

void add_online_flags(CLI::App& command, Options& options) {
  command.add_flag("--headless", options.headless, "Play at 60 ticks a second with no window");
  add_number<Tick>(command, "--delay", options.delay, 0, Match::longest_delay,
                   "Ticks that this side's keys take to have effect (default: by the link)");
  add_file(command, "--input", options.input,
           "Lines of: TICK OBJECT COMMAND down|up, with objects as the bindings name them");
  add_file(command, "--controls", options.controls, "Key bindings to lay over the scene's");
  add_file(command, "--record", options.record, "Record the match here, and not among the last ten games");
  add_summary_flags(command, options);
  add_trace_flags(command, options);
}

}  // namespace

void add_world_flags(CLI::App& command, Options& options) {
  add_number<std::uint64_t>(command, "--seed", options.seed, 0, UINT64_MAX, "Seed of all randomness (headless: 1)");
  add_layout_flags(command, options);
  command.add_option("--mod", options.mods, "Load this folder, zip or installed mod; it can be repeated")
      ->allow_extra_args(false)
      ->type_name("MOD");
}

void add_ticks_flag(CLI::App& command, Options& options, const std::string& help) {
  add_number<Tick>(command, "--ticks", options.ticks, 0, most_ticks, help);
}

void add_sync_test_flag(CLI::App& command, Options& options) {
  add_number<Tick>(command, "--sync-test", options.world.sync_test, 1, deepest_sync_test,
                   "After every tick, go back so many, play them again and compare");
}

void add_scene_flags(CLI::App& command, Options& options) {
  add_world_flags(command, options);
  add_ticks_flag(command, options, "Stop after this many ticks");
  add_file(command, "--input", options.input, "Lines of: TICK OBJECT COMMAND down|up");
  command.add_flag("--autoplay", options.autoplay, "Let the scene's bot play");
  add_file(command, "--record", options.record, "Record the run, for troupe replay");
  add_file(command, "--store", options.store, "Keep the module `store` in this file");
  add_report_flags(command, options);
}

void add_run_flags(CLI::App& command, Options& options) {
  add_scene_flags(command, options);
  add_file(command, "--mix", options.mix, "Write the effects and music to a WAV file");
  add_sync_test_flag(command, options);
}

void add_play_flags(CLI::App& command, Options& options) {
  add_scene_flags(command, options);
  add_file(command, "--controls", options.controls, "Key bindings to lay over the scene's");
  command.add_flag("--resume", options.resume, "Go on from where the last game of this scene was closed")
      ->excludes("--seed", "--input", "--autoplay");
}

void add_host_flags(CLI::App& command, Options& options) {
  CLI::Option* listen = command.add_option("--listen", options.listen, "Where guests call, such as 0.0.0.0:7460");
  listen->type_name("ADDRESS:PORT");
  command.add_option("--relay", options.relay, "Meet the guests at this relay instead")
      ->type_name("ADDRESS:PORT")
      ->excludes(listen);
  command.add_option("--code", options.code, "Your own code, of 12 or more characters (default: a new one)")
      ->type_name("CODE");
  add_world_flags(command, options);
  add_ticks_flag(command, options, "End the match for all after this many ticks");
  command.add_flag("--autoplay", options.autoplay, "Let the scene's bots play");
  add_file(command, "--store", options.store, "Keep the module `store` in this file");
  add_online_flags(command, options);
}

void add_join_flags(CLI::App& command, Options& options) {
  command.add_option("--code", options.code, "The code that the host was shown")->type_name("CODE")->required();
  CLI::Option* watch = command.add_flag("--watch", options.watch, "Take no seat");
  add_layout_flags(command, options);
  add_online_flags(command, options);
  watch->excludes("--input");
}

void add_stress_flags(CLI::App& command, Options& options) {
  add_number<Int>(command, "--objects", options.objects, 1, largest_crowd, "How many (default: the workload's own)");
  add_ticks_flag(command, options, "How long (default: 300, or no end in a window)");
  command.add_flag("--script", options.script, "Use objects written in Lua");
  CLI::Option* window = command.add_flag("--window", options.window, "Watch; Up and Down change the number of objects");
  add_world_flags(command, options);
  add_report_flags(command, options);
  add_sync_test_flag(command, options);
  command.add_flag("--find-limit", options.find_limit, "Find the most objects that hold 60 ticks a second")
      ->excludes(window, "--screenshot", "--trace", "--profile", "--sync-test");
}

void add_recording_flags(CLI::App& command, Options& options) {
  add_layout_flags(command, options);
  add_ticks_flag(command, options, "Go no further than this tick");
  command.add_flag("--trust", options.trust, "Let the recording raise the limits as far as it likes");
}

void add_replay_flags(CLI::App& command, Options& options) {
  command.add_flag("--verify", options.verify, "With no window, check that each tick plays as it was recorded");
  add_number<Tick>(command, "--at", options.at, 1, most_ticks, "Open the window paused at this tick");
  add_recording_flags(command, options);
  add_report_flags(command, options);
}

}  // namespace troupe::app
