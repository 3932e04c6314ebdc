#include "commit/questions.hpp"

#include <set>
#include <tuple>

#include "base/fail.hpp"

namespace troupe::detail {
namespace {

constexpr std::size_t most_members_named = 8;

SequenceState* asker_of(Store& store, const Envelope& question) {
  const Slot slot = store.population.find(question.from);
  return slot != no_slot && store.objects[slot].pending ? store.objects[slot].pending->asker(question.ticket) : nullptr;
}

/// It has no timeout, and has been read and not answered.
bool is_hanging(const Store& store, const SequenceState& sequence) {
  const Asking* asking = sequence.waits<Asking>();
  if (asking == nullptr || asking->settled || sequence.due != forever || sequence.successor) return false;
  const Slot asked = store.population.find(asking->asked);
  return asked != no_slot && asking->posted_at < store.tick && store.population.status(asked) == Status::active;
}

/// The hanging question of the receiver's that this one is stuck behind. Once a message has been read, only a sequence
/// that received it can answer it. If there is none such, any will do: the receiver is waiting, and has let it go by.
std::optional<Envelope> blocker_of(Store& store, const Envelope& question) {
  const Ref receiver = open_question(store, question)->asked;
  const auto& pending = store.objects[RefCodec::slot(receiver)].pending;
  if (!pending) return std::nullopt;
  std::optional<Envelope> blocker;
  int holders = 0;
  pending->each_sequence([&](const SequenceState& sequence, SequenceId id, std::size_t /*behaviour*/) {
    const auto holds = [&](const SequenceState& each) {
      const std::optional<Envelope> held = each.conversation ? each.conversation->received : std::nullopt;
      return held && held->from == question.from && held->ticket == question.ticket;
    };
    if (holds(sequence) || (sequence.successor && holds(*sequence.successor))) {
      blocker.reset();
      ++holders;
    } else if (holders > 0 || blocker) {
      return;
    }
    if (is_hanging(store, sequence)) blocker = Envelope{receiver, {id, sequence.waits<Asking>()->number}};
  });
  return holders > 1 ? std::nullopt : blocker;
}

std::string in_words(Store& store, std::span<const Envelope> ring) {
  const Snapshot world(store);
  std::string text = fmt::format("a ring of questions can never be answered, from tick {}:", store.tick);
  for (const Envelope& question : ring.first(std::min(ring.size(), most_members_named))) {
    const Asking& asking = *open_question(store, question);
    const Location where = asker_of(store, question)->waiting_at().where;
    text += fmt::format("\n  {}:{}: '{}' waits for '{}' to answer '{}'", where.file, where.line,
                        world.name(question.from), world.name(asking.asked), asking.type);
  }
  return ring.size() > most_members_named ? text + fmt::format("\n  ... {} in all", ring.size()) : text;
}

}  // namespace

Asking* open_question(Store& store, const Envelope& question) {
  SequenceState* asker = asker_of(store, question);
  return asker == nullptr || asker->waits<Asking>()->settled ? nullptr : asker->waits<Asking>();
}

void note_question(Store& store, const Envelope& question, Slot receiver) {
  Asking* asking = open_question(store, question);
  if (asking == nullptr) return;
  asking->asked = store.population.ref(receiver);
  asking->posted_at = store.tick;
  if (asker_of(store, question)->due == forever) store.unread_questions.push_back(question);

  Links& links = store.open_links(receiver);
  if (links.askers.size() > 2 * links.askers_after_sweep) {
    std::erase_if(links.askers, [&](const Envelope& earlier) { return open_question(store, earlier) == nullptr; });
    links.askers_after_sweep = links.askers.size();
  }
  links.askers.push_back(question);
}

void find_deadlocks(Store& store, Changes& changes, std::vector<std::string>& warnings) {
  std::set<std::pair<Ref, Int>> visited;
  for (const Envelope& start : std::exchange(store.unread_questions, {})) {
    if (open_question(store, start) == nullptr) continue;
    if (!is_hanging(store, *asker_of(store, start))) {
      store.unread_questions.push_back(start);
      continue;
    }
    std::vector<Envelope> path;
    std::optional<Envelope> next = start;
    for (; next && visited.emplace(next->from, next->ticket.number).second; next = blocker_of(store, *next)) {
      path.push_back(*next);
    }
    const auto closes = [&](const Envelope& each) {
      return next && each.from == next->from && each.ticket == next->ticket;
    };
    const std::span ring(std::ranges::find_if(path, closes), path.end());
    if (ring.empty() || open_question(store, ring.front())->in_ring) continue;
    for (const Envelope& question : ring) open_question(store, question)->in_ring = true;
    warnings.push_back(in_words(store, ring));
    for (const Envelope& question : ring) {
      changes.deadlocked.emplace_back(question.from, *open_question(store, question));
    }
  }
}

}  // namespace troupe::detail
