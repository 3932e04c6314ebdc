// Mail in transit. An Outbox is filled by one thread in one tick, and read in the next, each bin by its own host.
#pragma once

#include <span>
#include <vector>

#include <troupe/record.hpp>

#include "base/prefetch.hpp"
#include "mail/packing.hpp"
#include "records/schema.hpp"
#include "store/sequences.hpp"

namespace troupe::detail {

/// The sender of input, notices and systems' mail.
inline constexpr Ref nobody;

/// One delivery. It costs no allocation and no actor message.
struct Letter {
  enum class Sort : std::uint8_t {
    plain,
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
  bool by_name;  ///< If the receiver goes in this commit, the letter follows the name to its next holder.
};

class Outbox {
 public:
  Outbox() = default;
  Outbox(const Outbox&) = delete;
  Outbox& operator=(const Outbox&) = delete;
  ~Outbox() { drop_payloads(); }

  void make_room(const Packing& packing, std::size_t hosts) {
    packing_ = packing;
    bins_.resize(hosts);
  }

  /// Copies the message into a letter, and puts that in its receiver's bin.
  void send(Order order, const Ref& from, RecordView message, Slot to, bool by_name = false) {
    Bin& bin = bins_[packing_.host_of(to)];
    void* payload = store(message, bin.room);
    bin.letters.push_back({order, &from, payload, to, type_of(message), Letter::Sort::plain, by_name});
    // A crowd fills more bins at once than the processor follows by itself.
    prefetch(&bin.letters.back() + 4);
    prefetch(bin.room.data() + 8);
  }
  /// Copies the message into a letter that has no receiver yet.
  Letter write(Order order, const Ref& from, RecordView message) {
    return {order, &from, store(message, spare_room_), no_slot, type_of(message), Letter::Sort::plain, false};
  }
  Letter write(Order order, const Envelope& envelope, RecordView message, Letter::Sort sort) {
    Letter letter = write(order, (new (take(sizeof(Envelope), spare_room_)) Envelope(envelope))->from, message);
    letter.sort = sort;
    return letter;
  }
  void post(Letter letter, Slot to) {
    letter.to = to;
    bins_[packing_.host_of(to)].letters.push_back(letter);
  }

  const std::vector<Letter>& bin(HostId host) const { return bins_[host].letters; }
  std::vector<Letter>& bin(HostId host) { return bins_[host].letters; }
  /// For when every letter has been read.
  void drop_payloads();

 private:
  using Word = std::uint64_t;
  using Room = std::span<Word>;

  /// Payloads for one host lie together, so that it reads them in few cache lines.
  struct Bin {
    std::vector<Letter> letters;
    Room room;
  };

  static std::uint16_t type_of(RecordView message) { return static_cast<std::uint16_t>(message.type->id()); }
  void* take(std::size_t bytes, Room& room) {
    const std::size_t words = (bytes + sizeof(Word) - 1) / sizeof(Word);
    if (words >= room.size()) room = cut_room(words);
    return std::exchange(room, room.subspan(words)).data();
  }

  void* store(RecordView message, Room& room) {
    void* payload = take(message.type->size(), room);
    message.type->construct(payload, message.data);
    if (!message.type->plain()) destroy_later(*message.type, payload);
    return payload;
  }
  Room cut_room(std::size_t least_words);
  void destroy_later(const RecordType& type, void* payload);

  Packing packing_;
  std::vector<Bin> bins_;
  Room spare_room_;
  std::vector<std::vector<Word>> blocks_;
  std::size_t block_ = 0;
  std::size_t words_used_ = 0;
  std::vector<std::pair<const RecordType*, void*>> to_destroy_;
};

}  // namespace troupe::detail
