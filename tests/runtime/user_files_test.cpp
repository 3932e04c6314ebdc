#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/catch.hpp"

#include <troupe/files.hpp>
#include <troupe/random.hpp>
#include <troupe/user_files.hpp>

#include "support/scratch.hpp"

namespace troupe {

TEST_CASE("a file that is written atomically is whole at every moment, and after kill -9") {
  const testing::Scratch folder;
  const std::array<std::string, 2> versions{std::string(300'000, 'a'), std::string(200'000, 'b')};
  const std::filesystem::path file = folder.write("save.toml", versions[0]);
  const auto version_on_disk = [&] { return std::ranges::find(versions, Files().bytes(file)) - versions.begin(); };
  Random random(1);
  for (int round = 0; round < 10; ++round) {
    const auto before = version_on_disk();
    const pid_t writer = fork();
    if (writer == 0) {
      for (std::size_t count = 0;; ++count) write_atomically(file, versions.at(count % 2));
    }
    bool whole = true;
    while (version_on_disk() == before) continue;
    for (Int looks = random.between(1, 30); looks > 0; --looks) whole = whole && version_on_disk() < 2;
    kill(writer, SIGKILL);
    waitpid(writer, nullptr, 0);
    REQUIRE(whole);
    REQUIRE(version_on_disk() < 2);
  }
}

}  // namespace troupe
