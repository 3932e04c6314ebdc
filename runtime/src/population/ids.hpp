// How objects are numbered, and how everything that they do is put in one order.
#pragma once

#include <cstdint>
#include <limits>

#include <troupe/value.hpp>

namespace troupe::detail {

/// Where an object is stored. Slots are handed out as threads ask for them, so nothing observable may depend on one.
using Slot = std::uint32_t;
inline constexpr int slot_bits = 24;
inline constexpr Slot slot_mask = (Slot{1} << slot_bits) - 1;
inline constexpr Slot no_slot = std::numeric_limits<Slot>::max();

/// An object's place in birth order, from 1.
using Birth = std::uint64_t;
inline constexpr int birth_bits = 40;
inline constexpr Birth last_birth = (Birth{1} << birth_bits) - 1;

/// A turn numbers its calls in this many bits, which is what caps the limits on them.
inline constexpr int call_bits = 22;

/// Sorts what turns produce, wherever they ran: by object, then by call. Mail has a class above that.
using Order = std::uint64_t;
inline constexpr Order input_class = Order{0} << 62;
inline constexpr Order notice_class = Order{1} << 62;
inline constexpr Order mail_class = Order{2} << 62;
inline constexpr Order system_mail_class = Order{3} << 62;

constexpr Order first_order_of(Birth birth) { return mail_class | birth << call_bits; }
/// The world numbers its own letters in the low bits, below the class and the rank of a notice.
inline constexpr int notice_rank_shift = 56;

constexpr bool same_object(Order a, Order b) { return a >> call_bits == b >> call_bits; }
/// The part of an order that means the same in every tick: the sender, or the kind of letter from the world.
constexpr Order source_of(Order order) {
  const int shift = order >> 62 == mail_class >> 62 ? call_bits : notice_rank_shift;
  return order >> shift << shift;
}
/// Input and notices are not messages: they are not counted, and never bounce.
constexpr bool is_message(Order order) { return order >= mail_class; }

/// The ways to be born in one tick, in the order in which they happen.
enum class Origin : std::uint8_t { restart = 1, spawn, outside };

/// A ref is (tick, origin, parent's birth, number among the parent's spawns), and then the slot. The first four are
/// known as soon as a spawn is asked for, are unique, and sort exactly as the births will.
struct RefCodec {
  static constexpr int parent_bits_in_low = 64 - call_bits - slot_bits;
  static constexpr int parent_bits_in_high = birth_bits - parent_bits_in_low;

  static constexpr Ref make(Tick tick, Origin origin, Birth parent, std::uint64_t number, Slot slot) {
    Ref ref;
    ref.high_ =
        (std::uint64_t(tick) << 2 | std::uint64_t(origin)) << parent_bits_in_high | parent >> parent_bits_in_low;
    ref.low_ = (parent << call_bits | number) << slot_bits | slot;
    return ref;
  }
  static constexpr Slot slot(Ref ref) { return ref.low_ & slot_mask; }
  static constexpr Tick tick(Ref ref) { return Tick(ref.high_ >> (parent_bits_in_high + 2)); }
  static constexpr Origin origin(Ref ref) { return Origin(ref.high_ >> parent_bits_in_high & 3); }
  static constexpr Birth parent(Ref ref) {
    return (ref.high_ << parent_bits_in_low | ref.low_ >> (call_bits + slot_bits)) & last_birth;
  }
  static constexpr std::uint64_t number(Ref ref) { return ref.low_ >> slot_bits & ((1U << call_bits) - 1); }
  /// The same in every run.
  static constexpr std::uint64_t digest(Ref ref) { return ref.high_ * 0x9e3779b97f4a7c15 + (ref.low_ >> slot_bits); }
};

}  // namespace troupe::detail
