// How mail lies in a bin. Most of it is small, and every byte may have to cross between two cores.
#pragma once

#include "mail/letter.hpp"
#include "population/population.hpp"

namespace troupe::detail {

using Word = std::uint64_t;

constexpr std::size_t words_for(std::size_t bytes) { return (bytes + sizeof(Word) - 1) / sizeof(Word); }

/// A small, plain message that a turn has sent straight to its receiver follows its postcard in memory. For any other,
/// the address of a Letter does.
struct Postcard {
  static constexpr int words_bits = 4;
  static constexpr int type_bits = 11;
  static constexpr std::size_t most_words = (1 << words_bits) - 1;
  /// These two stand in for a type.
  static constexpr std::uint32_t struck_out = (1 << type_bits) - 1;
  static constexpr std::uint32_t see_letter = struck_out - 1;

  static bool can_hold(const RecordType& type) {
    return type.plain() && type.size() <= most_words * sizeof(Word) && type.id() < see_letter;
  }

  /// The letter must outlast it.
  static Postcard standing_for(const Letter& letter, Slot to) { return {letter.order, to, 1, 0, see_letter, 0}; }

  bool holds_message() const { return type < see_letter; }
  void* message() const { return const_cast<Postcard*>(this) + 1; }
  const Letter& letter() const { return **static_cast<const Letter* const*>(message()); }
  std::size_t bytes() const { return sizeof(Postcard) + words * sizeof(Word); }

  const Ref& sender(const Population& population) const {
    return holds_message() ? population.ref(from) : *letter().from;
  }
  /// In full. It still points into the bin, or the outbox.
  Letter open(const Population& population) const {
    if (!holds_message()) return {order, letter().from, letter().payload, Slot(to), letter().type, letter().sort};
    const auto sort = by_name != 0 ? Letter::Sort::by_name : Letter::Sort::plain;
    return {order, &population.ref(from), message(), Slot(to), std::uint16_t(type), sort};
  }

  Order order;
  Word to : slot_bits;
  Word words : words_bits;  ///< That follow it.
  Word by_name : 1;
  Word type : type_bits;
  Word from : slot_bits;  ///< A sender that goes keeps its slot until its last mail has been read.
};

static_assert(sizeof(Postcard) == 2 * sizeof(Word));

/// One object's mail for a turn, in order.
using Inbox = std::span<const Postcard* const>;

}  // namespace troupe::detail
