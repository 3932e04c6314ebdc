#include "mail/outbox.hpp"

namespace troupe::detail {

[[gnu::noinline]] void Outbox::destroy_later(const RecordType& type, void* payload) {
  to_destroy_.emplace_back(&type, payload);
}

[[gnu::noinline]] Outbox::Room Outbox::cut_room(std::size_t least_words) {
  constexpr std::size_t block_words = 8192;
  // With a host to each object, a bin seldom gets a second letter.
  const std::size_t words = std::max(least_words + 1, std::min<std::size_t>(packing_.objects_per_host(), 64));
  while (block_ < blocks_.size() && words_used_ + words > blocks_[block_].size()) {
    ++block_;
    words_used_ = 0;
  }
  if (block_ == blocks_.size()) blocks_.emplace_back(std::max(words, block_words));
  return Room(blocks_[block_]).subspan(std::exchange(words_used_, words_used_ + words), words);
}

void Outbox::drop_payloads() {
  if (words_used_ == 0) return;
  for (const auto& [type, payload] : to_destroy_) type->destroy(payload);
  to_destroy_.clear();
  for (Bin& bin : bins_) bin.room = {};
  spare_room_ = {};
  block_ = 0;
  words_used_ = 0;
}

}  // namespace troupe::detail
