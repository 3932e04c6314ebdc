#include "mail/mailroom.hpp"

#include "base/sorting.hpp"
#include "records/fields.hpp"

namespace troupe::detail {

[[gnu::noinline]] void sort_postcards(std::span<const Postcard*> cards) {
  sort_by(cards, [](const Postcard* card) { return card->order; });
}

Inbox MergedMail::merge(HeldMail& held, Inbox arrivals, Slot to) {
  if (!held.contains(to)) return arrivals;
  held_ = std::move(held.extract(to).mapped());
  reposted_.resize(held_.size());
  for (auto next = reposted_.begin(); HeldLetter & old : held_) {
    const auto type = static_cast<std::uint16_t>(old.message.type().id());
    const Letter letter{old.order, &old.envelope.from, old.message.data(), to, type, old.sort};
    *next = {Postcard::standing_for(letter, to), &next->letter, letter};
    merged_.push_back(&next++->card);
  }
  merged_.insert(merged_.end(), arrivals.begin(), arrivals.end());
  sort_by(merged_, [](const Postcard* card) { return source_of(card->order); });
  return merged_;
}

void Mailroom::make_room(const Packing& packing, std::size_t slots) {
  if (packing.hosts_for(slots) <= hosts()) return;
  packing_ = packing;
  // A bin that gets a letter for each of its objects takes a few trays.
  const auto tray_bytes =
      std::clamp<std::size_t>(packing.objects_per_host() * 8 / outboxes_.size(), TrayPool::smallest_tray, 4096);
  held_.resize(packing.hosts_for(slots));
  for (Outboxes& own : outboxes_) {
    own.trays.set_tray_bytes(tray_bytes);
    for (Outbox& outbox : own.pair) outbox.make_room(packing, hosts(), own.trays);
  }
}

void Mailroom::turn_over() {
  filling_ = 1 - filling_;
  letters_from_world_ = 0;
}

std::size_t Mailroom::payloads_to_destroy() const {
  std::size_t count = 0;
  for (const Outboxes& own : outboxes_) count += own.pair[1 - filling_].payloads_to_destroy();
  return count;
}

std::vector<Letter> Mailroom::posted_in_order(const Population& population) const {
  std::vector<Letter> letters;
  each_posted(population, [&](const Letter& letter) { letters.push_back(letter); });
  std::ranges::sort(letters, {}, [&](const Letter& each) { return std::pair(each.order, population.birth(each.to)); });
  return letters;
}

Mailroom::Image Mailroom::save(const Schema& schema, const Population& population) const {
  Image image{.input = input, .letters_from_world = letters_from_world_};
  std::size_t posted = 0;
  each_posted_card([&](const Postcard& /*card*/) { ++posted; });
  image.posted.reserve(posted);
  each_posted(population,
              [&](const Letter& letter) { image.posted.emplace_back(letter.to, HeldLetter(letter, schema)); });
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
  for (Outboxes& own : outboxes_) {
    for (Outbox& outbox : own.pair) outbox.clear();
  }
}

}  // namespace troupe::detail
