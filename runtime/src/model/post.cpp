#include "model/post.hpp"

namespace troupe::detail {
namespace {

constexpr std::size_t block_words = 8192;

}  // namespace

void* Outbox::store(RecordView message) {
  const std::size_t words = (message.type->size() + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t);
  while (block_ < blocks_.size() && words_used_ + words > blocks_[block_].size()) {
    ++block_;
    words_used_ = 0;
  }
  if (block_ == blocks_.size()) blocks_.emplace_back(std::max(words, block_words));
  void* payload = blocks_[block_].data() + words_used_;
  words_used_ += words;
  message.type->construct(payload, message.data);
  if (!message.type->plain()) to_destroy_.emplace_back(message.type, payload);
  return payload;
}

void Outbox::drop_payloads() {
  for (const auto& [type, payload] : to_destroy_) type->destroy(payload);
  to_destroy_.clear();
  block_ = 0;
  words_used_ = 0;
}

}  // namespace troupe::detail
