// Mail in transit. An Outbox is filled by one thread in one tick, and read in the next, each bin by its own host.
#pragma once

#include <span>
#include <vector>

#include "mail/bin.hpp"
#include "mail/packing.hpp"

namespace troupe::detail {

class Outbox {
 public:
  Outbox() = default;
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;
  ~Outbox() { drop_payloads(); }

  void make_room(const Packing& packing, std::size_t hosts, TrayPool& pool) {
    packing_ = packing;
    pool_ = &pool;
    bins_.resize(hosts);
  }

  /// Copies the message into a letter, and puts that in its receiver's bin. The payload goes with it, unless it is too
  /// large, or has to be destroyed.
  void send(Order order, const Ref& from, RecordView message, Slot to, Letter::Sort sort = Letter::Sort::plain) {
    const std::size_t bytes = sizeof(Letter) + words_for(message.type->size()) * sizeof(Word);
    if (bytes > Bin::largest_entry || !message.type->plain()) return post(write(order, from, message, sort), to);
    std::byte* place = bins_[packing_.host_of(to)].extend(bytes, *pool_);
    new (place) Letter{order, &from, place + sizeof(Letter), to, type_of(message), sort, std::uint8_t(bytes)};
    message.type->construct(place + sizeof(Letter), message.data);
  }
  /// Copies the message into a letter that has no receiver yet.
  Letter write(Order order, const Ref& from, RecordView message, Letter::Sort sort = Letter::Sort::plain) {
    return {order, &from, store(message), no_slot, type_of(message), sort, sizeof(Letter)};
  }
  Letter write(Order order, const Envelope& envelope, RecordView message, Letter::Sort sort) {
    return write(order, (new (take(sizeof(Envelope))) Envelope(envelope))->from, message, sort);
  }
  /// Of a letter that write() gave.
  void post(const Letter& letter, Slot to) {
    (new (bins_[packing_.host_of(to)].extend(sizeof(Letter), *pool_)) Letter(letter))->to = to;
  }

  const Bin& bin(HostId host) const { return bins_[host]; }
  void clear_bin(HostId host, TrayPool& readers_pool) { bins_[host].clear(readers_pool); }
  /// For when every letter has been read.
  void drop_payloads();
  std::size_t payloads_to_destroy() const { return to_destroy_.size(); }

 private:
  using Word = std::uint64_t;

  static std::size_t words_for(std::size_t bytes) { return (bytes + sizeof(Word) - 1) / sizeof(Word); }
  static std::uint16_t type_of(RecordView message) { return static_cast<std::uint16_t>(message.type->id()); }
  void* take(std::size_t bytes);
  void* store(RecordView message);

  Packing packing_;
  TrayPool* pool_ = nullptr;
  std::vector<Bin> bins_;

  // The payloads that lie in no bin.
  std::vector<std::vector<Word>> blocks_;
  std::size_t block_ = 0;
  std::size_t words_used_ = 0;
  std::vector<std::pair<const RecordType*, void*>> to_destroy_;
};

}  // namespace troupe::detail
