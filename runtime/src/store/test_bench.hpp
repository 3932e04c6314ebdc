// What passes between a script's test and its runner. The test reads it, and the commit writes it.
#pragma once

#include <string>
#include <vector>

#include <troupe/builtins.hpp>
#include <troupe/record.hpp>

namespace troupe::detail {

/// A message as a test sees it.
struct SeenMail {
  Tick tick;
  Ref from;
  Ref to;
  std::string from_name;
  std::string to_name;
  AnyRecord message;
};

struct TestBench {
  std::vector<SeenMail> mail;
  std::vector<std::pair<Ref, Command>> keys;  ///< That the test has moved in the last tick.
  bool passed = false;
};

}  // namespace troupe::detail
