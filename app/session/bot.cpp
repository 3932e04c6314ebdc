#include "session/bot.hpp"

#include <algorithm>

namespace troupe::app {

Bot bot_of(const Scene& scene, const Options& options) {
  const auto is_listed = [&](const std::string& package) { return scene.sources.revisions.contains(package); };
  if (std::ranges::any_of(options.own_packages, is_listed)) return Bot::unknown;
  if (!is_listed("battle") && !is_listed("duel")) return Bot::none;
  // Only some of those packages' kinds hire the bot, and a script may spawn them. So play the opening, and see.
  World opening(scene, {.seed = options.seeded_world().seed, .threads = 1, .engine = Engine::threads});
  const auto has_come = [&] { return bool(opening.snapshot().get("bot")); };
  opening.run([&] { return !has_come() && opening.totals().ticks < ticks_per_second; });
  return has_come() ? Bot::plays : Bot::none;
}

}  // namespace troupe::app
