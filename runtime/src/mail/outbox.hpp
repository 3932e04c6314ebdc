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
    const RecordType& type = *message.type;
    const std::size_t bytes = sizeof(Letter) + words_for(type.size()) * sizeof(Word);
    if (bytes > Bin::largest_entry || !type.plain()) return send_apart(order, from, message, to, sort);
    std::byte* place = place_for(to, bytes);
    new (place) Letter{order, &from, place + sizeof(Letter), to, type_of(message), sort, std::uint8_t(bytes)};
    type.construct(place + sizeof(Letter), message.data);
  }
  /// Copies the message into a letter that has no receiver yet.
  Letter write(Order order, const Ref& from, RecordView message, Letter::Sort sort = Letter::Sort::plain) {
    return {order, &from, store(message), no_slot, type_of(message), sort, sizeof(Letter)};
  }
  Letter write(Order order, const Envelope& envelope, RecordView message, Letter::Sort sort) {
    return write(order, (new (take(sizeof(Envelope))) Envelope(envelope))->from, message, sort);
  }
  /// Of a letter that write() gave.
  void post(const Letter& letter, Slot to) { (new (place_for(to, sizeof(Letter))) Letter(letter))->to = to; }

  const Bin& bin(HostId host) const { return bins_[host]; }
  /// Visits the hosts whose bins have had their first letters since this was last called.
  template <class Visit>
  void take_addressed(Visit visit) {
    std::ranges::for_each(addressed_, visit);
    addressed_.clear();
  }
  void clear_bin(HostId host, TrayPool& readers_pool) { bins_[host].clear(readers_pool); }
  /// Throws away all that it has.
  void clear();
  /// For when every letter has been read.
  void drop_payloads();
  std::size_t payloads_to_destroy() const { return to_destroy_.size(); }

 private:
  using Word = std::uint64_t;

  static std::size_t words_for(std::size_t bytes) { return (bytes + sizeof(Word) - 1) / sizeof(Word); }
  static std::uint16_t type_of(RecordView message) { return static_cast<std::uint16_t>(message.type->id()); }
  std::byte* place_for(Slot to, std::size_t bytes) {
    Bin& bin = bins_[packing_.host_of(to)];
    if (!bin.has_room(bytes)) add_tray(bin);
    return bin.extend(bytes);
  }
  void add_tray(Bin& bin);
  void send_apart(Order order, const Ref& from, RecordView message, Slot to, Letter::Sort sort);
  void* take(std::size_t bytes);
  void* store(RecordView message);

  Packing packing_;
  TrayPool* pool_ = nullptr;
  std::vector<Bin> bins_;
  std::vector<HostId> addressed_;

  // The payloads that lie in no bin.
  std::vector<std::vector<Word>> blocks_;
  std::size_t block_ = 0;
  std::size_t words_used_ = 0;
  std::vector<std::pair<const RecordType*, void*>> to_destroy_;
};

}  // namespace troupe::detail
