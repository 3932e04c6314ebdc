// One delivery, in full. It costs no allocation and no actor message.
#pragma once

#include <troupe/record.hpp>

#include "population/ids.hpp"
#include "records/schema.hpp"
#include "store/sequences.hpp"

namespace troupe::detail {

/// The sender of input, notices and systems' mail.
inline constexpr Ref nobody;

struct Letter {
  enum class Sort : std::uint8_t {
    plain,
    by_name,   ///< If the receiver goes in this commit, the letter follows the name to its next holder.
    shared,    ///< Other letters have the same payload, so a handler gets a copy.
    question,  ///< From here on, `from` points into an Envelope.
    answer,    ///< From here on, it is for one sequence alone.
    gone       ///< A notice that no answer will come.
  };

  RecordView message(const Schema& schema) const { return {*schema.types()[type], payload}; }
  Envelope envelope() const {
    return sort < Sort::question ? Envelope{*from} : *reinterpret_cast<const Envelope*>(from);
  }

  Order order;
  const Ref* from;
  void* payload;  ///< In the outbox.
  Slot to;
  std::uint16_t type;
  Sort sort;
};

}  // namespace troupe::detail
