// A program that links only the runtime finds the shipped data, or is told how to supply it.
#include <troupe/scene.hpp>

#include "support/catch.hpp"

namespace troupe::testing::data_folder {
namespace {

void read_shipped_rules(Setup& setup) { setup.files.text(setup.data_folder / "config/battle/rules.toml"); }

/// The error, or "".
std::string refusal_of(const std::string& toml, Library library) {
  library.packages["reader"] = read_shipped_rules;
  try {
    Files files;
    load_scene(files, parse_document("scripts = []\n" + toml, "scene.toml"), library);
    return "";
  } catch (const Error& error) {
    return to_string(error.problems().back());
  }
}

}  // namespace

TEST_CASE("an empty data_folder is found") {
  CHECK(equivalent(find_scene("duel", {}), TROUPE_SOURCE "/config/scenes/duel.toml"));
  CHECK(refusal_of("packages = ['reader']", {}).empty());
}

TEST_CASE("absent data is mentioned only when it is missed") {
  const Library lost{.data_folder = "/nowhere"};
  const std::string advice = "Troupe's config/ and assets/ are not in /nowhere; set Library::data_folder";
  CHECK(refusal_of("", lost).empty());
  CHECK(refusal_of("objects = []", lost).find("data_folder") == std::string::npos);
  CHECK(refusal_of("packages = ['reader']", lost).starts_with(advice));
  CHECK_THROWS_AS(lost.find_data(), Error);
}

}  // namespace troupe::testing::data_folder
