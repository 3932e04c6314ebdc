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

  /// Copies an object's message into its receiver's bin, or what a postcard cannot hold into a letter.
  void send(Order order, const Population& population, Slot from, RecordView message, Slot to, bool by_name) {
    const RecordType& type = *message.type;
    if (!Postcard::can_hold(type)) return send_letter(order, population.ref(from), message, to, by_name);
    type.copy_bytes(lay({order, to, words_for(type.size()), by_name, type.id(), from}), message.data);
  }
  void send_letter(Order order, const Ref& from, RecordView message, Slot to, bool by_name = false);
  /// Copies the message into a letter that has no receiver yet.
  Letter write(Order order, const Ref& from, RecordView message, Letter::Sort sort = Letter::Sort::plain) {
    return {order, &from, store(message), no_slot, type_of(message), sort};
  }
  Letter write(Order order, const Envelope& envelope, RecordView message, Letter::Sort sort) {
    return write(order, (new (take(sizeof(Envelope))) Envelope(envelope))->from, message, sort);
  }
  /// These are for a letter that write() gave. Once it is kept, it can be posted to many, and from any outbox.
  void post(const Letter& letter, Slot to) { post_kept(keep(letter), to); }
  const Letter& keep(const Letter& letter) { return *new (take(sizeof(Letter))) Letter(letter); }
  void post_kept(const Letter& letter, Slot to) {
    const std::array address{&letter};
    std::memcpy(lay(Postcard::standing_for(letter, to)), address.data(), sizeof address);
  }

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
  static std::uint16_t type_of(RecordView message) { return static_cast<std::uint16_t>(message.type->id()); }
  /// Puts it in its bin, and returns the place for what follows it.
  std::byte* lay(Postcard card) {
    Bin& bin = bins_[packing_.host_of(card.to)];
    if (!bin.has_room(card.bytes())) add_tray(bin);
    std::byte* place = bin.extend(card.bytes());
    std::memcpy(place, &card, sizeof card);  // Made in place, its bit-fields would first read what lies there.
    return place + sizeof card;
  }
  void add_tray(Bin& bin);
  void* take(std::size_t bytes);
  void* store(RecordView message);

  Packing packing_;
  TrayPool* pool_ = nullptr;
  std::vector<Bin> bins_;
  std::vector<HostId> addressed_;

  // Letters, and their payloads.
  std::vector<std::vector<Word>> blocks_;
  std::size_t block_ = 0;
  std::size_t words_used_ = 0;
  std::vector<std::pair<const RecordType*, void*>> to_destroy_;
};

}  // namespace troupe::detail
