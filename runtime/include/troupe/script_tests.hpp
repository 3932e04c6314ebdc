// Runs the tests that scripts declare. Use it from one thread at a time.
#pragma once

#include <functional>
#include <string>

#include <troupe/scene.hpp>
#include <troupe/world.hpp>

namespace troupe {

/// How one `test(name, fn)` went.
struct TestResult {
  std::string name;
  std::string printed;
  std::string failure;  ///< Empty if it passed.
};

/// True for a name that ends in _test.lua.
bool is_test_file(const std::filesystem::path& file);

/// Runs each test of a scene that was loaded with a test file among its scripts, each in a fresh world, for as long as
/// `report` returns true.
void run_script_tests(const Scene& scene, const WorldOptions& options,
                      const std::function<bool(const TestResult&)>& report);

}  // namespace troupe
