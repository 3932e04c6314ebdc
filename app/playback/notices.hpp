// What the window has to say about the run: recent crashes, and how the last reload went. The simulation's thread only.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <troupe/world.hpp>

namespace troupe::app {

struct Notice {
  std::string text;
  bool trouble = true;
  bool is_footnote = false;  ///< A few words in the corner, which cover nothing.
};

class Notices {
 public:
  void crashed(const Crash& crash);
  /// Shown until the next good reload.
  void reload_failed(std::string why);
  void reloaded(Tick now);
  void forget_crashes() { crashes_.clear(); }

  std::optional<Crash> last_crash() const;
  /// The most pressing first.
  std::vector<Notice> showing(Tick now, bool can_go_back) const;

 private:
  /// Crashes with one place and message count as one.
  struct Repeated {
    Crash latest;
    Int count;
  };

  std::deque<Repeated> crashes_;
  std::optional<std::string> reload_failure_;
  std::optional<Tick> reloaded_at_;
};

}  // namespace troupe::app
