// A host's share of a tick: it sorts its mail into inboxes, and gives a turn to each object that needs one. Hosts run
// on any threads at once.
#include <numeric>

#include "model/phases.hpp"

namespace troupe::detail {
namespace {

/// There are as many lanes as threads, so one is always free. A thread tries the one that it had last.
class BorrowedLane {
 public:
  explicit BorrowedLane(State& state) {
    thread_local std::size_t favourite = 0;
    for (;; ++favourite) {
      lane_ = state.lanes[favourite % state.lanes.size()].get();
      if (!lane_->borrowed.exchange(true, std::memory_order_acquire)) return;
    }
  }
  BorrowedLane(const BorrowedLane&) = delete;
  BorrowedLane& operator=(const BorrowedLane&) = delete;
  ~BorrowedLane() { lane_->borrowed.store(false, std::memory_order_release); }

  Lane& operator*() const { return *lane_; }

 private:
  Lane* lane_ = nullptr;
};

[[gnu::always_inline]] inline void put_in_order(std::span<Letter*> inbox) {
  constexpr std::size_t short_inbox = 8;
  if (inbox.size() > short_inbox) return sort_by(inbox, [](const Letter* letter) { return letter->order; });
  // Each comparison is a coin toss, so it is better to make a few too many than to branch on them.
  for (std::size_t next = 1; next < inbox.size(); ++next) {
    for (std::size_t at = next; at > 0; --at) {
      const std::array pair{inbox[at - 1], inbox[at]};
      const bool crossed = pair[1]->order < pair[0]->order;
      inbox[at - 1] = pair[crossed ? 1 : 0];
      inbox[at] = pair[crossed ? 0 : 1];
    }
  }
}

/// A counting sort by receiver. Afterwards the inbox of the host's nth slot ends at inbox_ends[n].
void sort_into_inboxes(State& state, HostId host, Slot first, Slot count, Lane& mine) {
  auto& ends = mine.inbox_ends;
  ends.assign(count + 1, 0);
  for (const auto& lane : state.lanes) {
    for (const Letter& letter : lane->outbox(state.tick - 1).bin(host)) {
      prefetch(&letter + 32);
      ++ends[letter.to - first + 1];
    }
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  mine.inboxes.resize(ends.back());
  for (const auto& lane : state.lanes) {
    for (Letter& letter : lane->outbox(state.tick - 1).bin(host)) mine.inboxes[ends[letter.to - first]++] = &letter;
  }
}

/// What the commit wrote lies in another core's cache. It comes many times sooner in order than one read at a time.
void fetch_snapshot(const State& state) {
  for (const auto& table : state.tables) {
    if (table) table->fetch_fresh_rows();
  }
}

/// All the mailboxes of the paused together hold about as many bytes as a tick may send.
Int room_in_mailbox(const State& state) {
  return std::min(state.limits.mailbox, state.limits.tick_bytes / price::letter / state.population.paused() + 1);
}

[[gnu::noinline]] void hold_for_paused(State& state, Slot slot, std::span<Letter*> inbox, Lane& lane) {
  auto& parcels = state.objects[slot].open_agenda().parcels;
  for (Letter* letter : inbox) {
    const RecordType& type = *state.schema->types()[letter->type];
    if (std::ssize(parcels) < room_in_mailbox(state) || !is_message(letter->order)) {
      parcels.push_back({letter->order, *letter->from, RecordView(type, letter->message())});
    } else {
      // One past the object's first order, which is for the older parcels should it be killed in this tick.
      lane.bounces.push_back(
          {first_order_of(state.population[slot].birth) + 1, {*letter->from, slot, &type, letter->order}});
    }
  }
}

/// The first turn after a pause. Each sender's older mail goes before its newer.
[[gnu::noinline]] Tick play_with_parcels(Turn& turn, Slot slot, std::span<Letter*> inbox) {
  std::vector<Parcel> parcels = std::exchange(turn.state.objects[slot].agenda->parcels, {});
  std::vector<Letter> letters;
  std::vector<Letter*> merged;
  letters.reserve(parcels.size());
  merged.reserve(parcels.size() + inbox.size());
  for (Parcel& parcel : parcels) {
    merged.push_back(&letters.emplace_back(Letter{.order = parcel.order,
                                                  .from = &parcel.from,
                                                  .payload = {.outside = parcel.message.data()},
                                                  .type = static_cast<std::uint16_t>(parcel.message.type().id()),
                                                  .storage = Letter::Storage::outside}));
  }
  merged.insert(merged.end(), inbox.begin(), inbox.end());
  std::ranges::stable_sort(merged, {}, [](const Letter* letter) { return source_of(letter->order); });
  return turn.play(slot, turn.state.objects[slot], merged);
}

[[gnu::always_inline]] inline void attend(Turn& turn, Slot slot, std::span<Letter*> inbox) {
  State& state = turn.state;
  turn.lane->playing.store(slot, std::memory_order_release);
  if (inbox.size() > 1) put_in_order(inbox);
  if (state.population.status(slot) == Status::paused) return hold_for_paused(state, slot, inbox, *turn.lane);
  Object& object = state.objects[slot];
  prefetch(&object + 6);
  const bool has_parcels = object.agenda && !object.agenda->parcels.empty();
  state.due[slot] = has_parcels ? play_with_parcels(turn, slot, inbox) : turn.play(slot, object, inbox);
}

/// `end` is where the host's own slots end. Beyond it, another thread may be at work.
[[gnu::noinline]] void fetch_scripts_ahead(const State& state, Slot slot, Slot end) {
  if (slot + 2 < end) prefetch(state.objects[slot + 2].script.get(), 3 * cache_line);
  if (slot + 1 < end && state.objects[slot + 1].script) state.objects[slot + 1].script->fetch_ahead();
}

void attend_and_time(Turn& turn, Slot slot, std::span<Letter*> inbox) {
  const Instant began = Instant::clock::now();
  attend(turn, slot, inbox);
  turn.lane->turn_times.push_back({turn.state.population[slot].kind, Instant::clock::now() - began});
}

}  // namespace

void run_host(State& state, HostId host) {
  const BorrowedLane borrowed(state);
  Lane& lane = *borrowed;
  Turn& turn = state.hosts[host]->turn;
  turn.lane = &lane;
  turn.outbox = &lane.outbox(state.tick);
  const Notes notes = state.probes.notes();
  if (notes.host_times) lane.host_times.push_back({host, Instant::clock::now()});

  if (std::exchange(lane.last_used, state.tick) != state.tick) fetch_snapshot(state);
  const Slot first = state.packing->first_slot(host);
  const Slot count = std::min(state.packing->first_slot(host + 1), Slot(state.population.slots())) - first;
  sort_into_inboxes(state, host, first, count, lane);

  Tick earliest = forever;
  std::uint32_t start = 0;
  for (Slot slot = first; slot < first + count; ++slot) {
    const std::uint32_t end = lane.inbox_ends[slot - first];
    if (state.due[slot] <= state.tick || end > start) {
      const std::span inbox(lane.inboxes.data() + start, end - start);
      if (end < lane.inboxes.size()) prefetch(lane.inboxes[end]);
      if (turn.script_machine) fetch_scripts_ahead(state, slot, first + count);
      notes.turn_times ? attend_and_time(turn, slot, inbox) : attend(turn, slot, inbox);
    }
    earliest = std::min(earliest, state.due[slot]);
    start = end;
  }
  lane.playing.store(no_slot, std::memory_order_relaxed);
  state.host_due[host] = earliest;
  for (const auto& sender : state.lanes) sender->outbox(state.tick - 1).bin(host).clear();
  if (notes.host_times) lane.host_times.back().ended = Instant::clock::now();
}

}  // namespace troupe::detail
