#include "probes/lookouts.hpp"

#include <troupe/builtins.hpp>
#include <troupe/tools/tracer.hpp>

#include "probes/letters.hpp"

namespace troupe::detail {
namespace {

constexpr std::size_t most_letters_of_a_tick = 400;
constexpr std::size_t most_letters_kept = 20'000;
constexpr std::size_t most_lines_kept = 100;

template <class T>
void keep_newest(std::deque<T>& kept, T entry, std::size_t most = most_lines_kept) {
  kept.push_front(std::move(entry));
  if (kept.size() > most) kept.pop_back();
}

}  // namespace

std::optional<Vec> drafted_position(const Store& store, Slot slot) {
  const void* position = store.components[type_of<Position>()].find(slot, Version::draft);
  return position == nullptr ? std::nullopt : std::optional(static_cast<const Position*>(position)->vec());
}

MailLookout::MailLookout(const State& state) : Probe({}), state_(state), store_(state.store) {
  after(Phase::output, state);
}

void MailLookout::after(Phase phase, const State& /*state*/) {
  if (phase == Phase::input) note_letters(store_.tick + 1, notice_class - 1);
  if (phase != Phase::output) return;
  note_letters(store_.tick, ~Order{0});
  note_troubles();
}

void MailLookout::note_letters(Tick tick, Order highest) {
  const Slot slot = followed_ == 0 ? no_slot : store_.population.everyone().find(followed_);
  const bool there = slot != no_slot && Int(store_.population.birth(slot)) == followed_;
  const Ref followed = there ? store_.population.ref(slot) : Ref();
  std::vector<Noted> noted;
  state_.mailroom.each_posted(store_.population, [&](const Letter& letter) {
    if (letter.order > highest) return;
    const bool wanted = there && (letter.to == slot || *letter.from == followed);
    if (noted.size() >= most_letters_of_a_tick + (wanted ? most_lines_kept : 0)) return;
    noted.push_back({letter.order,
                     {tick, party(*letter.from), party(store_.population.ref(letter.to))},
                     letter.message(store_.schema())});
  });
  std::ranges::stable_sort(noted, {}, &Noted::order);
  for (Noted& letter : noted) {
    keep_if_followed(letter);
    keep_newest(everyones_, std::move(letter), most_letters_kept);
  }
}

void MailLookout::note_troubles() {
  std::size_t count = 0;
  const auto note_dead = [&](Ref from, const std::string& to, const RecordType& type) {
    if (++count > most_lines_kept) return;
    keep_newest(dead_letters_, {store_.tick, party(from), {.name = printable(to)}, printable(type.name())});
  };
  for (const auto* entry : state_.scratch.gather<Bounce>()) {
    note_dead(entry->what.sender, store_.population.name(entry->what.receiver), *entry->what.type);
  }
  each_lost_letter(store_, state_.scratch, [&](const Letter& letter, const std::string& to) {
    const RecordView message = letter.message(store_.schema());
    note_dead(*letter.from, to, *message.type);
    if (count > most_lines_kept) return;
    Noted noted{letter.order, {store_.tick, party(*letter.from), {.name = printable(to) + " (nobody)"}}, message};
    keep_if_followed(noted);
    keep_newest(everyones_, std::move(noted), most_letters_kept);
  });
  for (const Crash& crash : state_.output.last_tick.crashes) keep_newest(crashes_, crash);
}

void MailLookout::keep_if_followed(const Noted& noted) {
  if (followed_ == 0 || (noted.passed.from.birth != followed_ && noted.passed.to.birth != followed_)) return;
  keep_newest(followed_mail_, noted.passed);
  followed_mail_.front().text = tools::to_text(noted.message, Snapshot(store_));
}

tools::Party MailLookout::party(Ref object) const {
  const Slot slot = store_.population.recall(object);
  if (slot == no_slot) return {.name = object ? "(gone)" : "(the world)"};
  return {Int(store_.population.birth(slot)), object, printable(store_.population.name(slot)),
          drafted_position(store_, slot)};
}

void MailLookout::follow(Int birth) {
  if (std::exchange(followed_, birth) == birth) return;
  followed_mail_.clear();
  std::for_each(everyones_.rbegin(), everyones_.rend(), [&](const Noted& noted) { keep_if_followed(noted); });
}

void MailLookout::report(tools::Answer& answer, bool arrows) const {
  answer.mail.assign(followed_mail_.begin(), followed_mail_.end());
  answer.dead_letters.assign(dead_letters_.begin(), dead_letters_.end());
  answer.crashes.assign(crashes_.begin(), crashes_.end());
  for (const Noted& noted : everyones_) {
    if (!arrows || noted.passed.tick != store_.tick) break;
    if (noted.passed.from.birth == 0 || noted.passed.to.birth == 0) continue;
    answer.arrows.emplace_back(noted.passed).text = printable(noted.message.type().name());
  }
}

/// Older ticks count for less and less, so that the figures follow the game without flickering.
void CostLookout::after(Phase phase, const State& state) {
  if (phase != Phase::turns) return;
  constexpr double fading = 1 - 1.0 / ticks_per_second;
  ticks_ = ticks_ * fading + 1;
  for (auto& [kind, sum] : sums_) {
    sum.turns *= fading;
    sum.milliseconds *= fading;
  }
  std::erase_if(sums_, [](const auto& entry) { return entry.second.turns < 0.1; });
  for (const Workspace& thread : state.scratch.threads) {
    for (const auto& entry : thread.logs.of<TurnTime>()) {
      const auto [kind, length] = entry.what;
      tools::KindCost& sum = sums_[kind->name];
      sum.turns += 1;
      sum.milliseconds += std::chrono::duration<double, std::milli>(length).count();
    }
  }
}

std::vector<tools::KindCost> CostLookout::costs() const {
  std::vector<tools::KindCost> costs;
  costs.reserve(sums_.size());
  for (const auto& [kind, sum] : sums_) {
    costs.push_back({printable(kind), sum.turns / ticks_, sum.milliseconds / ticks_});
  }
  std::ranges::sort(costs, std::greater(), &tools::KindCost::milliseconds);
  return costs;
}

}  // namespace troupe::detail
