#include "probes/facts.hpp"

#include <bit>
#include <map>

#include <fmt/format.h>

#include <troupe/tools/tracer.hpp>

#include "records/fields.hpp"
#include "store/hash.hpp"

namespace troupe::detail {
namespace {

std::uint64_t bits_of(const Figure& figure) {
  std::uint64_t bits = chained(hash_of(figure.text), RefCodec::digest(figure.owner));
  for (const float number : {figure.at.x, figure.at.y, figure.motion.x, figure.motion.y, figure.size.x, figure.size.y,
                             figure.angle, figure.stroke, figure.flash, figure.opacity}) {
    bits = chained(bits, std::bit_cast<std::uint32_t>(number));
  }
  for (const Int whole :
       std::initializer_list<Int>{Int(figure.form), Int(figure.align), Int(figure.screen), Int(figure.flip_x),
                                  Int(figure.flip_y), figure.layer, figure.color, figure.sheet, figure.frame}) {
    bits = chained(bits, std::uint64_t(whole));
  }
  return bits;
}

/// Visits (field, value).
template <class Visit>
void each_fact_of_the_world(const State& state, Visit visit) {
  const TickOutput& output = state.output.last_tick;
  for (const Crash& crash : output.crashes) visit("crash", to_string(crash));
  visit("printed text", output.printed);
  for (const std::string& warning : output.warnings) visit("warning", warning);
  for (const std::uint32_t sound : output.sounds) visit("sound", state.store.schema().assets().sounds[sound].name);
  visit("camera", tools::to_text(output.render.camera, Snapshot(state.store)));
  const Totals& totals = state.store.totals;
  visit("count of mail", fmt::format("{} sent, {} handled, {} skipped, {} dead", totals.messages, totals.handled,
                                     totals.skipped, totals.dead_letters));
}

class FactFinder {
 public:
  explicit FactFinder(const State& state) : store_(state.store), world_(state.store) {
    store_.population.each([&](Slot slot) { add_fields(slot); });
    for (const Letter& letter : state.mailroom.posted_in_order(store_.population)) {
      const RecordView message = letter.message(store_.schema());
      const std::string to = store_.population.name(letter.to);
      add_record(*letter.from, fmt::format("mail to '{}', {}.", to, message.type->name()), message);
    }
    store_.population.each([&](Slot slot) { add_the_rest(slot); });
    for (const Figure& figure : state.output.last_tick.render.figures) {
      const std::string words = fmt::format("at {}, {} in #{:06x}", figure.at.x, figure.at.y, figure.color);
      add(figure.owner, "drawing", figure.text.empty() ? words : '"' + figure.text + "\" " + words, bits_of(figure));
    }
    each_fact_of_the_world(state, [&](const char* field, const std::string& value) { add({}, field, value); });
    add({}, "store", write_store(store_.saved.values()));
  }

  std::vector<Fact> facts;

 private:
  void add(Ref owner, std::string field, const std::string& value, std::uint64_t bits = 0) {
    facts.push_back({owner ? fmt::format("'{}' ({})", world_.name(owner), world_.kind(owner)) : "the world",
                     std::move(field), value, chained(hash_of(value), bits)});
  }

  void add_record(Ref owner, const std::string& prefix, RecordView record) {
    for (const Field& field : record.type->fields()) {
      AnyRecord alone(*record.type);
      visit_field(field, record.data, [&]<class T>(const T& value) { member<T>(field, alone.data()) = value; });
      add(owner, prefix + field.name, tools::to_text(field.get(record.data), world_), hash_of(alone));
    }
    if (!prefix.empty()) add(owner, prefix.substr(0, prefix.size() - 1), "there");
  }

  void add_fields(Slot slot) {
    const Ref object = store_.population.ref(slot);
    add(object, "life", store_.population.status(slot) == Status::paused ? "paused" : "alive");
    add_record(object, "", store_.objects[slot].data);
    store_.components.each_of(slot, [&](RecordView row) { add_record(object, row.type->name() + '.', row); });
  }

  void add_the_rest(Slot slot) {
    const Ref ref = store_.population.ref(slot);
    const Object& object = store_.objects[slot];
    add(ref, "random stream", fmt::format("{:x}", Random(object.random).bits()));
    if (!object.pending) return;
    object.pending->each_sequence([&](const SequenceState& sequence, SequenceId /*id*/, std::size_t /*behaviour*/) {
      if (!sequence.routine) return;
      const std::string until = sequence.due == forever ? "" : fmt::format(" until the age of {}", sequence.due);
      add(ref, "sequence", fmt::format("waiting at line {}{}", sequence.waiting_at().where.line, until));
    });
    if (object.timers() == nullptr) return;
    object.timers()->each([&](const RunningTimer& timer) {
      const std::string message = tools::to_text(timer.message, world_);
      add(ref, "timer", fmt::format("{} at the age of {}", message, timer.due), hash_of(timer.message));
    });
  }

  const Store& store_;
  const Snapshot world_;
};

/// The first of the facts that the others lack or contradict, with what they have in its place; or two nulls.
std::pair<const Fact*, const Fact*> first_unmatched(const std::vector<Fact>& facts, const std::vector<Fact>& others) {
  std::multimap<std::pair<std::string_view, std::string_view>, const Fact*> left;
  for (const Fact& other : others) left.insert({{other.owner, other.field}, &other});
  for (const Fact& fact : facts) {
    const auto [match, beyond] = left.equal_range({fact.owner, fact.field});
    if (match == beyond) return {&fact, nullptr};
    if (match->second->bits != fact.bits) return {&fact, match->second};
    left.erase(match);
  }
  return {};
}

}  // namespace

std::uint64_t observable_digest(const State& state) {
  std::uint64_t bits = deep_digest(state);
  for (const Figure& figure : state.output.last_tick.render.figures) bits = chained(bits, bits_of(figure));
  each_fact_of_the_world(state, [&](const char*, const std::string& value) { bits = chained(bits, hash_of(value)); });
  return bits;
}

std::vector<Fact> facts_of(const State& state) { return FactFinder(state).facts; }

std::string first_difference(const std::vector<Fact>& first_time, const std::vector<Fact>& second_time) {
  auto [first, second] = first_unmatched(first_time, second_time);
  // What only the second time has may be the cause of what both have, such as the count of mail.
  const auto [extra, rival] = first_unmatched(second_time, first_time);
  if (extra != nullptr && rival == nullptr && (first == nullptr || first->owner == "the world")) {
    first = nullptr;
    second = extra;
  }
  if (first == nullptr && second == nullptr) return "a watch, a pause, held mail or a system's memory is not the same";
  const auto words = [](const Fact* fact) {
    return fact == nullptr || fact->value.empty() ? "absent"
                                                  : fact->value.substr(0, fact->value.find_last_not_of('\n') + 1);
  };
  const Fact& either = first != nullptr ? *first : *second;
  return fmt::format("{}: {} was {} the first time, and {} the second", either.owner, either.field, words(first),
                     words(second));
}

}  // namespace troupe::detail
