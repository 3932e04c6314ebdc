// The deep digest: the hash, and all else that the runtime keeps which can shape later ticks. Like the hash it is the
// same in every layout. Unlike the hash it is in no file, and so is free to change between releases.
#include "store/hash.hpp"
#include "tick/state.hpp"

namespace troupe::detail {
namespace {

class Digest {
 public:
  template <class... Values>
  Digest& add(const Values&... values) {
    ((bits_ = chained(bits_, bits_of(values))), ...);
    return *this;
  }
  template <class Items>
  Digest& add_each(const Items& items) {
    for (const auto& item : items) add(item);
    return add(items.size());
  }
  std::uint64_t bits() const { return bits_; }

 private:
  static std::uint64_t bits_of(std::integral auto number) { return static_cast<std::uint64_t>(number); }
  static std::uint64_t bits_of(const std::string& text) { return hash_of(text); }
  static std::uint64_t bits_of(Ref ref) { return RefCodec::digest(ref); }
  static std::uint64_t bits_of(Random random) { return random.bits(); }
  static std::uint64_t bits_of(const Envelope& sent) {
    return chained(bits_of(sent.from), bits_of(sent.ticket.number));
  }
  static std::uint64_t bits_of(RecordView record) { return hash_of(record); }
  static std::uint64_t bits_of(const AnyRecord& record) { return record ? hash_of(record) : 0; }

  std::uint64_t bits_ = 0;
};

void add_sequence(Digest& digest, const SequenceState& sequence) {
  digest.add(sequence.due, sequence.conversation ? sequence.conversation->caught.message : AnyRecord());
  if (sequence.successor) add_sequence(digest, *sequence.successor);
  if (sequence.awaited != nullptr) digest.add(sequence.awaited->name());
  if (sequence.routine) digest.add(sequence.waiting_at().where.line);
  if (sequence.conversation) digest.add(sequence.conversation->received.value_or(Envelope()));
  if (const auto* asking = sequence.waits<Asking>()) digest.add(asking->number, asking->asked, asking->settled);
  if (const auto* joining = sequence.waits<Joining>()) digest.add(joining->fork);
  if (const auto* listening = sequence.waits<Listening>()) {
    for (const RecordType* type : listening->types) digest.add(type->name());
    if (listening->from) digest.add(listening->from->ref, listening->from->name);
  }
}

void add_pending(Digest& digest, const Pending& pending) {
  if (pending.timers) {
    digest.add(pending.timers->last_id());
    pending.timers->each(
        [&](const RunningTimer& timer) { digest.add(timer.id, timer.due, timer.period, timer.message); });
  }
  pending.each_sequence([&](const SequenceState& sequence, SequenceId id, std::size_t /*behaviour*/) {
    add_sequence(digest.add(id), sequence);
  });
}

void add_object(Digest& digest, const Store& store, Slot slot) {
  const Object& object = store.objects[slot];
  const Lifecycle& life = store.lifecycles[slot];
  digest.add(store.population.ref(slot), store.population.status(slot) == Status::paused, object.epoch, object.random);
  digest.add(store.beginnings[slot].data, store.beginnings[slot].parent, life.linked, life.scope);
  if (object.pending) add_pending(digest, *object.pending);
  const Links* links = store.links.find(slot);
  if (links == nullptr) return;
  digest.add_each(links->tags).add_each(links->watchers).add_each(links->crash_ticks);
}

/// Sums, since where a letter lies is chance.
void add_mail(Digest& digest, const Store& store, const Mailroom& mailroom) {
  const Population& population = store.population;
  std::uint64_t posted = 0;
  mailroom.each_posted(population, [&](const Letter& letter) {
    posted +=
        Digest().add(letter.order, letter.envelope(), population.ref(letter.to), letter.message(store.schema())).bits();
  });
  std::map<Birth, Digest> mailboxes;
  mailroom.each_held([&](Slot slot, const HeldLetter& letter) {
    mailboxes[population.birth(slot)].add(letter.order, letter.envelope, letter.message);
  });
  digest.add(posted);
  for (const auto& [birth, mailbox] : mailboxes) digest.add(birth, mailbox.bits());
  for (const auto& [to, message] : mailroom.input) digest.add(to, message);
}

}  // namespace

std::uint64_t deep_digest(const State& state) {
  const Store& store = state.store;
  Digest digest;
  digest.add(hash_of(store), store.ended, store.population.births(), store.steps_since_reckoning)
      .add_each(store.tags.paused_tags());
  store.population.each([&](Slot slot) { add_object(digest, store, slot); });
  std::set<Ref> departed;
  for (const Slot slot : store.departed) departed.insert(store.population.ref(slot));
  digest.add_each(departed);
  for (const Casualty& casualty : store.casualties) digest.add(casualty.blueprint.name, casualty.blueprint.data);
  add_mail(digest, store, state.mailroom);
  digest.add(write_store(store.saved.values()));
  for (const Ref object : Snapshot(store).changes()) digest.add(object);
  for (const DeclaredSystem& system : store.systems) {
    if (system.digest != nullptr) digest.add(system.digest(system.function, Snapshot(store)));
  }
  return digest.bits();
}

}  // namespace troupe::detail
