// Telling another thread whose code is running. C++ cannot be stopped from outside, but it can be named.
#pragma once

#include <mutex>

#include "store/store.hpp"
#include "turn/scratch.hpp"

namespace troupe::detail {

class Watchdog {
 public:
  /// Also waits for a reader to finish, after which the commit may change any name.
  void set_running_system(const std::string* name);
  /// Any thread, at any time.
  std::vector<std::string> who_is_at_work(const Store& store, const Scratch& scratch) const;

 private:
  mutable std::mutex reading_;
  const std::string* running_system_ = nullptr;
};

}  // namespace troupe::detail
