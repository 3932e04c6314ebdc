#include "mail/outbox.hpp"

namespace troupe::detail {

[[gnu::noinline]] void Outbox::add_tray(Bin& bin) {
  if (bin.empty()) addressed_.push_back(HostId(&bin - bins_.data()));
  bin.add_tray(*pool_);
}

[[gnu::noinline]] void Outbox::send_letter(Order order, const Ref& from, RecordView message, Slot to, bool by_name) {
  post(write(order, from, message, by_name ? Letter::Sort::by_name : Letter::Sort::plain), to);
}

void* Outbox::take(std::size_t bytes) {
  constexpr std::size_t block_words = 8192;
  const std::size_t words = words_for(bytes);
  while (block_ < blocks_.size() && words_used_ + words > blocks_[block_].size()) {
    ++block_;
    words_used_ = 0;
  }
  if (block_ == blocks_.size()) blocks_.emplace_back(std::max(words, block_words));
  return blocks_[block_].data() + std::exchange(words_used_, words_used_ + words);
}

void* Outbox::store(RecordView message) {
  void* payload = take(message.type->size());
  message.type->construct(payload, message.data);
  if (!message.type->plain()) to_destroy_.emplace_back(message.type, payload);
  return payload;
}

void Outbox::clear() {
  for (Bin& bin : bins_) bin.clear(*pool_);
  addressed_.clear();
  drop_payloads();
}

void Outbox::drop_payloads() {
  for (const auto& [type, payload] : to_destroy_) type->destroy(payload);
  to_destroy_.clear();
  block_ = 0;
  words_used_ = 0;
}

}  // namespace troupe::detail
