#include <troupe/detail/blocks.hpp>

#include <array>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace troupe::detail {
namespace blocks {
namespace {

#if defined(TROUPE_SANITIZED)
constexpr std::size_t largest = 0;  // A sanitizer has to see each block.
#else
constexpr std::size_t largest = 512;
#endif
constexpr std::size_t grain = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
constexpr std::size_t sizes = largest / grain + 1;
constexpr std::size_t full_pile = 128;

struct Spare {
  Spare* next;
  Spare* next_pile;  ///< Of the top one, in the depot.
};
static_assert(sizeof(Spare) <= grain);

/// With a second pile in reserve, a thread that takes and gives by turns never goes to the depot.
struct Hand {
  Spare* pile = nullptr;
  std::size_t count = 0;  ///< A pile that a thread left behind may have fewer, which does no harm.
  Spare* reserve = nullptr;
};

thread_local std::array<Hand, sizes> hands;

class Depot {
 public:
  /// It is never destroyed, as a static may give a block back at any time.
  static Depot& get() {
    static auto* const depot = new Depot;
    return *depot;
  }

  Spare* take_pile(std::size_t size) {
    const std::scoped_lock lock(mutex_);
    if (piles_[size] != nullptr) return std::exchange(piles_[size], piles_[size]->next_pile);
    std::byte* chunk = chunks_.emplace_back(new std::byte[full_pile * size * grain]).get();
    Spare* pile = nullptr;
    for (std::size_t at = full_pile; at > 0; --at) pile = new (chunk + (at - 1) * size * grain) Spare{pile};
    return pile;
  }
  void give_pile(std::size_t size, Spare* pile) {
    if (pile == nullptr) return;
    const std::scoped_lock lock(mutex_);
    pile->next_pile = std::exchange(piles_[size], pile);
  }

 private:
  std::mutex mutex_;
  std::array<Spare*, sizes> piles_{};
  std::vector<std::unique_ptr<std::byte[]>> chunks_;
};

/// In grains, as every `size` here is. It is 0 for what is left to `new`.
constexpr std::size_t size_for(std::size_t bytes) { return bytes > largest ? 0 : (bytes + grain - 1) / grain; }

[[gnu::noinline]] void refill(Hand& hand, std::size_t size) {
  hand = {hand.reserve != nullptr ? hand.reserve : Depot::get().take_pile(size), full_pile};
}

[[gnu::noinline]] void set_aside(Hand& hand, std::size_t size) {
  Depot::get().give_pile(size, hand.reserve);
  hand = {.reserve = hand.pile};
}

}  // namespace
}  // namespace blocks

void* take_block(std::size_t bytes) {
  const std::size_t size = blocks::size_for(bytes);
  if (size == 0) return ::operator new(bytes);
  blocks::Hand& hand = blocks::hands[size];
  if (hand.pile == nullptr) blocks::refill(hand, size);
  --hand.count;
  return std::exchange(hand.pile, hand.pile->next);
}

void give_back_block(void* block, std::size_t bytes) noexcept {
  const std::size_t size = blocks::size_for(bytes);
  if (size == 0) return ::operator delete(block);
  blocks::Hand& hand = blocks::hands[size];
  if (hand.count == blocks::full_pile) blocks::set_aside(hand, size);
  ++hand.count;
  hand.pile = new (block) blocks::Spare{hand.pile};
}

void hand_in_spare_blocks() {
  for (std::size_t size = 1; size < blocks::sizes; ++size) {
    const blocks::Hand hand = std::exchange(blocks::hands[size], {});
    for (blocks::Spare* pile : {hand.pile, hand.reserve}) blocks::Depot::get().give_pile(size, pile);
  }
}

}  // namespace troupe::detail
