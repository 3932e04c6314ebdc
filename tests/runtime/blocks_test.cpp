#include <troupe/detail/blocks.hpp>

#include <cstring>
#include <set>
#include <thread>

#include "runtime/puppet.hpp"

namespace troupe::detail {
namespace {

std::vector<char*> take_blocks(std::size_t count, std::size_t bytes) {
  std::vector<char*> blocks(count);
  for (char*& block : blocks) block = static_cast<char*>(take_block(bytes));
  return blocks;
}

}  // namespace

TEST_CASE("blocks are aligned, and no two overlap") {
  const std::size_t bytes = GENERATE(1, 16, 17, 512, 513);
  std::vector<char*> blocks = take_blocks(300, bytes);
  for (char* block : blocks) std::memset(block, 1, bytes);
  std::ranges::sort(blocks);
  const auto overlap = [&](const char* one, const char* next) { return std::size_t(next - one) < bytes; };
  const auto astray = [](char* block) { return std::uintptr_t(block) % alignof(std::max_align_t) != 0; };
  CHECK(std::ranges::adjacent_find(blocks, overlap) == blocks.end());
  CHECK(std::ranges::none_of(blocks, astray));
  for (char* block : blocks) give_back_block(block, bytes);
}

#if !defined(TROUPE_SANITIZED)
TEST_CASE("blocks that other threads give back are taken again") {
  constexpr std::size_t bytes = 496;
  constexpr std::size_t count = 300;
  std::set<char*> seen;
  for (int round = 0; round < 20; ++round) {
    const std::vector<char*> blocks = take_blocks(count, bytes);
    seen.insert(blocks.begin(), blocks.end());
    std::thread([&] {
      for (char* block : blocks) give_back_block(block, bytes);
      hand_in_spare_blocks();
    }).join();
  }
  CHECK(seen.size() < 3 * count);
}
#endif

}  // namespace troupe::detail
