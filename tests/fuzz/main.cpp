// With libFuzzer, this fuzzes the target that $TROUPE_FUZZ names. Without, `fuzz FOLDER` gives each target the files in
// FOLDER/TARGET, which is how past findings stay tested.
#include <cstdint>

#include <fmt/format.h>

#include <troupe/files.hpp>

#include "fuzz/targets.hpp"

namespace {

void feed(troupe::fuzz::Target target, const std::string& bytes) {
  try {
    target(bytes);
  } catch (const troupe::Error& refusal) {
    if (refusal.problems().empty()) throw;
  }
}

}  // namespace

#if defined(TROUPE_LIBFUZZER)

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const troupe::fuzz::Target target = troupe::fuzz::targets().at(std::getenv("TROUPE_FUZZ"));
  feed(target, std::string(bytes, bytes + size));
  return 0;
}

#else

int main(int argc, char** argv) {
  troupe::Files files;
  for (const auto& [name, target] : troupe::fuzz::targets()) {
    for (const auto& file : files.list(std::filesystem::path(argc > 1 ? argv[1] : ".") / name, false)) {
      fmt::print(stderr, "{}\n", file.string());
      feed(target, files.bytes(file));
    }
  }
}

#endif
