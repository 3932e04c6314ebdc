// Answers the inspector's questions about who is there, and what each of them holds.
#include <troupe/tools/inspection.hpp>

#include <fmt/format.h>

#include <troupe/tools/tracer.hpp>

#include "probes/lookouts.hpp"

namespace troupe::tools {
namespace {

using namespace detail;

constexpr std::size_t most_listed = 50;

Listed listed(const Store& store, Slot slot) {
  const Population& population = store.population;
  return {Int(population.birth(slot)), printable(population.name(slot)), printable(population.kind(slot).name),
          population.status(slot) == Status::paused};
}

/// Names, kinds and tags never change, so each object is held against a search only once.
class Matches {
 public:
  const std::vector<Roster::Entry>& update(const Store& store, const std::string& search) {
    if (search != search_ || &store.schema() != schema_) *this = Matches();
    search_ = search;
    schema_ = &store.schema();
    const Population& population = store.population;
    if (std::exchange(deaths_seen_, population.deaths()) != population.deaths()) {
      std::erase_if(found_, [&](Roster::Entry entry) { return !population.alive(entry); });
    }
    const auto& everyone = population.everyone().entries();
    const auto seen = [&](Roster::Entry entry) { return entry.birth <= births_seen_; };
    std::copy_if(std::ranges::partition_point(everyone, seen), everyone.end(), std::back_inserter(found_),
                 [&](Roster::Entry entry) { return population.alive(entry) && fits(store, Slot(entry.slot)); });
    births_seen_ = population.births();
    return found_;
  }

 private:
  bool fits(const Store& store, Slot slot) const {
    const auto holds_search = [&](std::string_view text) {
      const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
      return std::search(text.begin(), text.end(), search_.begin(), search_.end(), alike) != text.end();
    };
    bool found = search_.empty() || holds_search(store.population.kind(slot).name);
    if (!found) store.each_tag(slot, [&](const std::string& tag) { found = found || holds_search(tag); });
    return found || holds_search(store.population.name(slot));
  }

  std::string search_;
  const Schema* schema_ = nullptr;
  Birth births_seen_ = 0;
  Int deaths_seen_ = 0;
  std::vector<Roster::Entry> found_;
};

RecordText text_of(RecordView record, const Snapshot& world) {
  RecordText text{printable(record.type->name())};
  for (const Field& field : record.type->fields()) {
    text.fields.emplace_back(printable(field.name), to_text(field.get(record.data), world));
  }
  return text;
}

void add_if_alive(Relatives& relatives, const Store& store, Ref object) {
  const Slot slot = store.population.find(object);
  if (slot != no_slot && ++relatives.count <= Int(most_listed)) relatives.first.push_back(listed(store, slot));
}

std::string in_ticks(Tick ticks) { return ticks <= 1 ? "next tick" : fmt::format("in {} ticks", ticks); }

/// Empty if it waits only for time to pass.
std::string awaited_by(const SequenceState& sequence, const Snapshot& world) {
  if (sequence.awaited != nullptr) return fmt::format("'{}'", sequence.awaited->name());
  if (const auto* joining = sequence.waits<Joining>()) return fmt::format("fork {}", joining->fork);
  if (const auto* asking = sequence.waits<Asking>()) {
    if (asking->settled) return fmt::format("what came of '{}', which is on its way", asking->type);
    return fmt::format("'{}' to answer '{}'{}", world.name(asking->asked), asking->type,
                       asking->in_ring ? ", in a ring" : "");
  }
  const auto* listening = sequence.waits<Listening>();
  if (listening == nullptr) return "";
  std::string text;
  for (const RecordType* type : listening->types)
    text += fmt::format("{}'{}'", text.empty() ? "" : " or ", type->name());
  if (!listening->from) return text;
  return fmt::format("{} from '{}'", text,
                     listening->from->by_name ? listening->from->name : world.name(listening->from->ref));
}

std::string wait_of(const SequenceState& sequence, Tick age, const Snapshot& world) {
  if (sequence.successor) return "switches next tick";
  const std::string awaited = printable(awaited_by(sequence, world));
  if (awaited.empty()) return sequence.due == forever ? "waits for ever" : "goes on " + in_ticks(sequence.due - age);
  return "waits for " + awaited + (sequence.due == forever ? "" : ", or goes on " + in_ticks(sequence.due - age));
}

void add_pending(Details& details, const Pending& pending, const Kind& kind, const Store& store) {
  const Snapshot world(store);
  pending.each_sequence([&](const SequenceState& sequence, SequenceId id, std::size_t behaviour) {
    if (!sequence.routine || details.sequences.size() == most_listed) return;
    Waiting& waiting = details.sequences.emplace_back(Waiting{printable(kind.behaviours[behaviour].declared->name),
                                                              wait_of(sequence, details.age, world),
                                                              sequence.waiting_at(), std::max<Int>(id, 0)});
    const Asking* asking = sequence.waits<Asking>();
    const Slot asked = asking != nullptr && !asking->settled ? store.population.find(asking->asked) : no_slot;
    if (asked != no_slot) waiting.asked = listed(store, asked);
  });
  if (!pending.timers) return;
  pending.timers->each([&](const RunningTimer& timer) {
    if (details.timers.size() == most_listed) return;
    details.timers.push_back(fmt::format("{}{}: {}", in_ticks(timer.due - details.age),
                                         timer.period > 0 ? fmt::format(", then every {}", timer.period) : "",
                                         to_text(timer.message, world)));
  });
  const Int count = pending.timers->count();
  if (count > Int(most_listed)) details.timers.push_back(fmt::format("... {} in all", count));
}

Details details_of(const Store& store, Slot slot) {
  const Object& object = store.objects[slot];
  const Snapshot world(store);
  Details details{listed(store, slot), store.population.ref(slot)};
  details.age = (details.paused ? 0 : store.tick) - object.epoch;
  details.at = drafted_position(store, slot);
  store.each_tag(slot, [&](const std::string& tag) { details.tags.push_back(printable(tag)); });
  store.components.each_of(slot,
                           [&](RecordView component) { details.components.push_back(text_of(component, world)); });
  std::ranges::sort(details.components, {}, &RecordText::name);
  details.vars = text_of(object.data, world);
  if (object.pending) add_pending(details, *object.pending, store.population.kind(slot), store);
  add_if_alive(details.parent, store, store.beginnings[slot].parent);
  store.population.each([&](Slot other) {
    if (store.beginnings[other].parent == details.ref)
      add_if_alive(details.children, store, store.population.ref(other));
  });
  const Links* links = store.links.find(slot);
  if (links == nullptr) return details;
  for (const Ref watcher : links->watchers) add_if_alive(details.watchers, store, watcher);
  for (const auto& [from, ticket] : links->askers) {
    const Slot asker = store.population.find(from);
    const SequenceState* waiting = asker == no_slot ? nullptr : store.objects[asker].pending->asker(ticket);
    if (waiting != nullptr && !waiting->waits<Asking>()->settled) add_if_alive(details.askers, store, from);
  }
  return details;
}

Slot find_selected(const Population& population, const Question& question) {
  if (question.selected == 0) return population.find(question.picked ? Address(question.picked) : question.named);
  const Slot slot = population.everyone().find(question.selected);
  return slot != no_slot && population.alive(slot) && Int(population.birth(slot)) == question.selected ? slot : no_slot;
}

}  // namespace

std::uint64_t deep_digest(const World& world) { return deep_digest(state_of(world)); }

struct Inspection::Parts {
  World& world;
  std::shared_ptr<MailLookout> mail;
  std::shared_ptr<CostLookout> costs;
  Matches matches;
};

Inspection::Inspection(World& world)
    : parts_(std::make_unique<Parts>(Parts{world, std::make_shared<MailLookout>(state_of(world))})) {
  state_of(world).probes.attach(parts_->mail);
}

Inspection::~Inspection() = default;

Answer Inspection::answer(const Question& question) {
  const Store& store = state_of(parts_->world).store;
  const auto& matches = parts_->matches.update(store, question.search);
  Answer answer{parts_->world.totals(), std::ssize(matches), question.first_row};
  for (Int row = question.first_row; row < std::min(question.first_row + question.rows, answer.matches); ++row) {
    answer.rows.push_back(listed(store, Slot(matches.at(row).slot)));
  }

  const Slot selected = find_selected(store.population, question);
  if (selected != no_slot) answer.selected = details_of(store, selected);
  parts_->mail->follow(answer.selected ? answer.selected->birth : question.selected);
  parts_->mail->report(answer, question.arrows);

  if (!question.costs) parts_->costs.reset();
  if (question.costs && !parts_->costs) {
    state_of(parts_->world).probes.attach(parts_->costs = std::make_shared<CostLookout>());
  }
  if (parts_->costs) answer.costs = parts_->costs->costs();
  return answer;
}

}  // namespace troupe::tools
