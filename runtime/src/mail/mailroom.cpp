#include "mail/mailroom.hpp"

namespace troupe::detail {

void Mailroom::make_room(const Packing& packing, std::size_t slots) {
  if (packing.hosts_for(slots) == hosts()) return;
  packing_ = packing;
  held_.resize(packing.hosts_for(slots));
  for (Outboxes& own : outboxes_) {
    for (Outbox& outbox : own.pair) outbox.make_room(packing, hosts());
  }
}

void Mailroom::turn_over() {
  filling_ = 1 - filling_;
  letters_from_world_ = 0;
  for (Outboxes& own : outboxes_) own.pair[filling_].drop_payloads();
}

std::vector<Letter> Mailroom::posted_in_order(const Population& population) const {
  std::vector<Letter> letters;
  each_posted([&](const Letter& letter) { letters.push_back(letter); });
  std::ranges::sort(letters, {}, [&](const Letter& each) { return std::pair(each.order, population.birth(each.to)); });
  return letters;
}

void Mailroom::clear_posted() {
  for (HostId host = 0; host < hosts(); ++host) each_posted_bin(host, [](std::vector<Letter>& bin) { bin.clear(); });
  for (Outboxes& own : outboxes_) {
    for (Outbox& outbox : own.pair) outbox.drop_payloads();
  }
}

}  // namespace troupe::detail
