#include "playback/notices.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace troupe::app {
namespace {

constexpr std::size_t most_crashes_shown = 3;
constexpr Tick crash_shown_for = 10 * ticks_per_second;
constexpr Tick reload_shown_for = ticks_per_second;

}  // namespace

void Notices::crashed(const Crash& crash) {
  const auto same = std::find_if(crashes_.begin(), crashes_.end(), [&](const Repeated& each) {
    return each.latest.problem.where == crash.problem.where && each.latest.problem.message == crash.problem.message;
  });
  if (same != crashes_.end()) {
    *same = {crash, same->count + 1};
    return;
  }
  crashes_.push_front({crash, 1});
  if (crashes_.size() > most_crashes_shown) crashes_.pop_back();
}

void Notices::reload_failed(std::string why) { reload_failure_ = std::move(why); }

void Notices::reloaded(Tick now) {
  crashes_.clear();
  reload_failure_.reset();
  reloaded_at_ = now;
}

std::optional<Crash> Notices::last_crash() const {
  const auto last = std::ranges::max_element(crashes_, {}, [](const Repeated& each) { return each.latest.tick; });
  return last == crashes_.end() ? std::nullopt : std::optional(last->latest);
}

std::vector<Notice> Notices::showing(Tick now, bool can_go_back) const {
  std::vector<Notice> notices;
  if (reload_failure_) notices.push_back({"Not reloaded; the old version plays on.\n" + *reload_failure_});
  for (const auto& [latest, count] : crashes_) {
    if (now - latest.tick >= crash_shown_for) continue;
    notices.push_back({(count > 1 ? fmt::format("({} times) ", count) : "") + to_string(latest)});
  }
  const bool shows_a_crash = notices.size() > (reload_failure_ ? 1 : 0);
  if (shows_a_crash && can_go_back) notices.push_back({"F4 goes to the tick before.", false});
  if (!reload_failure_ && reloaded_at_ && now >= *reloaded_at_ && now - *reloaded_at_ < reload_shown_for)
    notices.push_back({"Reloaded", false});
  return notices;
}

}  // namespace troupe::app
