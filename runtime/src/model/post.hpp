// Mail in transit. An Outbox is filled by one thread in one tick, and read in the next, each bin by its own host.
#pragma once

#include <cstring>
#include <memory>
#include <vector>

#include <troupe/record.hpp>

#include "model/ids.hpp"

namespace troupe::detail {

/// One delivery. It costs no allocation and no actor message: small payloads lie inside, and others in the outbox.
struct Letter {
  union Payload {
    std::uint64_t inside;
    void* outside;
  };

  /// Where other letters have the same payload, a handler gets a copy.
  enum class Storage : std::uint8_t { inside, outside, shared };

  Order order;
  const Ref* from;
  Payload payload;
  Slot to;
  std::uint16_t type;
  Storage storage;
  bool by_name;  ///< If the receiver goes in this commit, the letter follows the name to its next holder.

  void* message() { return storage == Storage::inside ? &payload.inside : payload.outside; }
};

/// The sender of input, notices and systems' mail.
inline constexpr Ref nobody;

class Outbox {
 public:
  Outbox() = default;
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;
  ~Outbox() { drop_payloads(); }

  /// Copies the message into a letter that has no receiver yet.
  Letter write(Order order, const Ref& from, RecordView message) {
    const bool inside = message.type->size() == sizeof(Letter::Payload) && message.type->plain();
    Letter::Payload payload{};
    if (inside) {
      std::memcpy(&payload, message.data, sizeof payload);
    } else {
      payload.outside = store(message);
    }
    return {order,
            &from,
            payload,
            no_slot,
            static_cast<std::uint16_t>(message.type->id()),
            inside ? Letter::Storage::inside : Letter::Storage::outside,
            false};
  }

  /// Letters are sorted into a bin for each host as they are sent.
  std::vector<Letter>& bin(std::size_t host) { return bins_[host]; }
  void grow_to(std::size_t hosts) { bins_.resize(hosts); }
  /// For when every letter has been read.
  void drop_payloads();

 private:
  void* store(RecordView message);

  std::vector<std::vector<Letter>> bins_;
  std::vector<std::vector<std::uint64_t>> blocks_;
  std::size_t block_ = 0;
  std::size_t words_used_ = 0;
  std::vector<std::pair<const RecordType*, void*>> to_destroy_;
};

}  // namespace troupe::detail
