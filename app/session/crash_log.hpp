// Reports crashes on standard error, each distinct one once.
#pragma once

#include <map>
#include <string>

#include <troupe/world.hpp>

namespace troupe::app {

class CrashLog {
 public:
  /// Prints the crashes that are not copies of earlier ones.
  void report(const std::vector<Crash>& crashes);
  /// Prints how often each has come again, and starts afresh.
  void count_repeats();

 private:
  struct Seen {
    Int count = 0;
    Crash last;
  };

  std::map<std::string, Seen> seen_;
  Int unlisted_ = 0;
};

}  // namespace troupe::app
