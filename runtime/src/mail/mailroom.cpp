#include "mail/mailroom.hpp"

#include "records/fields.hpp"

namespace troupe::detail {

void Mailroom::make_room(const Packing& packing, std::size_t slots) {
  if (packing.hosts_for(slots) <= hosts()) return;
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

Mailroom::Image Mailroom::save(const Schema& schema) const {
  Image image{.input = input, .letters_from_world = letters_from_world_};
  std::size_t posted = 0;
  each_posted([&](const Letter& /*letter*/) { ++posted; });
  image.posted.reserve(posted);
  each_posted([&](const Letter& letter) { image.posted.emplace_back(letter.to, HeldLetter(letter, schema)); });
  each_held([&](Slot to, const HeldLetter& letter) { image.held.emplace_back(to, letter); });
  return image;
}

void Mailroom::restore(const Image& image) {
  clear_posted();
  for (const auto& [to, letter] : image.posted) post_again(letter, to);
  for (HeldMail& mail : held_) mail.clear();
  for (const auto& [to, letter] : image.held) held_[host_of(to)][to].push_back(letter);
  input = image.input;
  letters_from_world_ = image.letters_from_world;
}

Int Mailroom::Image::bytes() const {
  Int sum = 0;
  for (const auto* letters : {&posted, &held}) {
    for (const auto& letter : *letters) sum += Int{sizeof letter} + footprint(letter.second.message);
  }
  return sum;
}

void Mailroom::clear_posted() {
  for (HostId host = 0; host < hosts(); ++host) each_posted_bin(host, [](std::vector<Letter>& bin) { bin.clear(); });
  for (Outboxes& own : outboxes_) {
    for (Outbox& outbox : own.pair) outbox.drop_payloads();
  }
}

}  // namespace troupe::detail
