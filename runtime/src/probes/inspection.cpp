// Answers the inspector's questions about who is there, and what each of them holds.
#include <troupe/tools/inspection.hpp>

#include <fmt/core.h>

#include <troupe/tools/tracer.hpp>

#include "probes/lookouts.hpp"

namespace troupe::tools {
namespace {

using namespace detail;

constexpr std::size_t most_listed = 50;

Listed listed(const State& state, Slot slot) {
  const Population& population = state.population;
  return {Int(population[slot].birth), printable(population.name(slot)), printable(population[slot].kind->name),
          population.status(slot) == Status::paused};
}

/// Names, kinds and tags never change, so each object is held against a search only once.
class Matches {
 public:
  const std::vector<Roster::Entry>& update(const State& state, const std::string& search) {
    if (search != search_ || state.schema.get() != schema_) *this = Matches();
    search_ = search;
    schema_ = state.schema.get();
    const Population& population = state.population;
    if (std::exchange(deaths_seen_, population.deaths()) != population.deaths()) {
      std::erase_if(found_, [&](Roster::Entry entry) { return !population.alive(entry); });
    }
    const auto& everyone = population.everyone().entries();
    const auto seen = [&](Roster::Entry entry) { return entry.birth <= births_seen_; };
    std::copy_if(std::ranges::partition_point(everyone, seen), everyone.end(), std::back_inserter(found_),
                 [&](Roster::Entry entry) { return population.alive(entry) && fits(state, Slot(entry.slot)); });
    births_seen_ = population.births();
    return found_;
  }

 private:
  bool fits(const State& state, Slot slot) const {
    const auto holds_search = [&](std::string_view text) {
      const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
      return std::search(text.begin(), text.end(), search_.begin(), search_.end(), alike) != text.end();
    };
    bool found = search_.empty() || holds_search(state.population[slot].kind->name);
    if (!found) state.each_tag(slot, [&](const std::string& tag) { found = found || holds_search(tag); });
    return found || holds_search(state.population.name(slot));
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

void add_if_alive(Relatives& relatives, const State& state, Ref object) {
  const Slot slot = state.population.find(object);
  if (slot != no_slot && ++relatives.count <= Int(most_listed)) relatives.first.push_back(listed(state, slot));
}

std::string in_ticks(Tick ticks) { return ticks <= 1 ? "next tick" : fmt::format("in {} ticks", ticks); }

std::string wait_of(const Strand& strand, Tick age) {
  if (strand.successor) return "switches next tick";
  if (strand.awaited == nullptr)
    return strand.due == forever ? "waits for ever" : "goes on " + in_ticks(strand.due - age);
  const std::string timeout = strand.due == forever ? "" : ", or goes on " + in_ticks(strand.due - age);
  return fmt::format("waits for '{}'{}", printable(strand.awaited->name()), timeout);
}

void add_agenda(Details& details, const Agenda& agenda, const Kind& kind, const Snapshot& world) {
  for (std::size_t index = 0; index < agenda.strands.size(); ++index) {
    const Strand& strand = agenda.strands[index];
    if (!strand.routine) continue;
    details.sequences.push_back(
        {printable(kind.behaviours[index].declared->name), wait_of(strand, details.age), strand.routine->waiting_at()});
  }
  for (const RunningTimer& timer : std::span(agenda.timers).first(std::min(agenda.timers.size(), most_listed))) {
    details.timers.push_back(fmt::format("{}{}: {}", in_ticks(timer.due - details.age),
                                         timer.period > 0 ? fmt::format(", then every {}", timer.period) : "",
                                         to_text(timer.message, world)));
  }
  if (agenda.timers.size() > most_listed) details.timers.push_back(fmt::format("... {} in all", agenda.timers.size()));
}

Details details_of(const State& state, Slot slot) {
  const Object& object = state.objects[slot];
  const Dossier& dossier = state.dossiers[slot];
  const Snapshot world(state);
  Details details{listed(state, slot), state.population.ref(slot)};
  details.age = (details.paused ? 0 : state.tick) - object.epoch;
  details.at = whereabouts_of(state, slot);
  state.each_tag(slot, [&](const std::string& tag) { details.tags.push_back(printable(tag)); });
  for (const auto& table : state.tables) {
    const void* row = table ? table->find(slot, Version::published) : nullptr;
    if (row != nullptr) details.components.push_back(text_of({table->type(), row}, world));
  }
  std::ranges::sort(details.components, {}, &RecordText::name);
  details.vars = text_of(object.data, world);
  if (object.agenda) add_agenda(details, *object.agenda, *state.population[slot].kind, world);
  add_if_alive(details.parent, state, dossier.parent);
  state.population.each(state.population.everyone(), [&](Slot other) {
    if (state.dossiers[other].parent == details.ref) add_if_alive(details.children, state, state.population.ref(other));
  });
  if (!dossier.ties) return details;
  for (const Ref watcher : dossier.ties->watchers) add_if_alive(details.watchers, state, watcher);
  return details;
}

Slot find_selected(const Population& population, const Question& question) {
  if (question.selected == 0) return population.find(question.picked);
  const Slot slot = population.everyone().find(question.selected);
  return slot != no_slot && Int(population.birth_of_living(slot)) == question.selected ? slot : no_slot;
}

}  // namespace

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
  State& state = state_of(parts_->world);
  const auto& matches = parts_->matches.update(state, question.search);
  Answer answer{parts_->world.totals(), std::ssize(matches), question.first_row};
  for (Int row = question.first_row; row < std::min(question.first_row + question.rows, answer.matches); ++row) {
    answer.rows.push_back(listed(state, Slot(matches.at(row).slot)));
  }

  const Slot selected = find_selected(state.population, question);
  if (selected != no_slot) answer.selected = details_of(state, selected);
  parts_->mail->follow(answer.selected ? answer.selected->birth : question.selected);
  parts_->mail->report(answer, question.arrows);

  if (!question.costs) parts_->costs.reset();
  if (question.costs && !parts_->costs) state.probes.attach(parts_->costs = std::make_shared<CostLookout>());
  if (parts_->costs) answer.costs = parts_->costs->costs();
  return answer;
}

}  // namespace troupe::tools
