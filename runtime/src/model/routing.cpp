// The last phase of the commit: mail. Turns have already put most letters in their receivers' bins, so what is left
// is the mail that the commit's deaths and births have changed.
#include <troupe/builtins.hpp>

#include "model/phases.hpp"

namespace troupe::detail {
namespace {

/// Between turns no host has a lane, so the world writes in the first.
Lane& world_lane(State& state) { return *state.lanes.front(); }

void put_in_bin(State& state, Letter letter, Slot to) {
  letter.to = to;
  world_lane(state).outbox(state.tick).bin(state.packing->host_of(to)).push_back(letter);
}

void post_from_world(State& state, Ref to, Order group, RecordView message) {
  const Slot slot = state.population.find(to);
  if (slot == no_slot) return;
  put_in_bin(state, world_lane(state).outbox(state.tick).write(group | state.letters_from_world++, nobody, message),
             slot);
}

void return_to_sender(State& state, Ref sender, std::string to, const RecordType& type) {
  ++world_lane(state).totals.dead_letters;
  post_notice(state, sender, undelivered_rank, Undelivered{std::move(to), type.name()});
}

void bounce_unread(State& state) {
  for (const Slot slot : state.departed) {
    const auto& agenda = state.objects[slot].agenda;
    if (!agenda) continue;
    for (const Parcel& parcel : agenda->parcels) {
      if (!is_message(parcel.order)) continue;
      const Order order = first_order_of(state.population[slot].birth);
      world_lane(state).bounces.push_back({order, {parcel.from, slot, &parcel.message.type(), parcel.order}});
    }
  }
  for (const auto* entry : state.gather(&Lane::bounces)) {
    const Bounce& bounce = entry->what;
    return_to_sender(state, bounce.sender, state.population.name(bounce.receiver), *bounce.type);
  }
}

/// Takes back the letters whose receivers have gone. One sent by name may have a new holder to go to.
void recall_from_bin(State& state, std::vector<Letter>& bin, std::vector<Letter>& recalled) {
  const auto misdirected = [&](const Letter& letter) {
    prefetch(&letter + 32);
    return !state.population.alive(letter.to);
  };
  for (auto letter = bin.begin(); (letter = std::find_if(letter, bin.end(), misdirected)) != bin.end();) {
    if (is_message(letter->order)) recalled.push_back(*letter);
    *letter = bin.back();
    const bool was_last = letter + 1 == bin.end();
    bin.pop_back();
    if (was_last) return;
  }
}

void forward(State& state, const Letter& letter) {
  const Slot heir = letter.by_name ? state.population.heir_of(letter.to) : no_slot;
  if (heir != no_slot) return put_in_bin(state, letter, heir);
  --world_lane(state).totals.messages;  // It is counted again with the strays.
  world_lane(state).strays.push_back({letter.order, {letter, Destination(state.population.ref(letter.to))}});
}

void forward_from_departed(State& state) {
  std::vector<bool> searched(state.departed.empty() ? 0 : state.hosts.size());
  std::vector<Letter> recalled;
  for (const Slot slot : state.departed) {
    const HostId host = state.packing->host_of(slot);
    if (searched[host]) continue;
    searched[host] = true;
    for (const auto& lane : state.lanes) recall_from_bin(state, lane->outbox(state.tick).bin(host), recalled);
  }
  each_with_prefetch(
      recalled, [&](const Letter& letter) { forward(state, letter); },
      [&](const Letter& letter) { prefetch(&state.population[letter.to].name); });
}

void settle_strays(State& state) {
  for (const auto* entry : state.gather(&Lane::strays)) {
    const auto& [letter, to] = entry->what;
    ++world_lane(state).totals.messages;
    if (const Slot slot = state.population.find(to.address()); slot != no_slot) {
      put_in_bin(state, letter, slot);
      continue;
    }
    const std::string name = to.by_name ? to.name : Snapshot(state).name(to.ref);
    return_to_sender(state, *letter.from, name, *state.schema->types()[letter.type]);
  }
}

/// Senders have paid for the members that they could see. Newborns could still make a storm of it, so it is cut off.
void spread_broadcasts(State& state) {
  Int room = (2 * state.limits.tick_bytes + state.bytes.share() * state.population.living()) / price::letter;
  for (auto* entry : state.gather(&Lane::broadcasts)) {
    Letter& letter = entry->what.letter;
    const Roster* members = state.tags.members(entry->what.tag);
    if (members == nullptr) continue;
    if ((room -= std::ssize(members->entries())) < 0) {
      state.output.warnings.push_back(fmt::format("broadcasts of tick {} were dropped; the limit (tick_bytes) is {}",
                                                  state.tick, state.limits.tick_bytes));
      return;
    }
    if (letter.storage == Letter::Storage::outside) letter.storage = Letter::Storage::shared;
    state.population.each(*members, [&](Slot slot) {
      put_in_bin(state, letter, slot);
      ++world_lane(state).totals.messages;
    });
  }
}

}  // namespace

void make_room_for_mail(State& state) {
  const auto slots = static_cast<Slot>(state.population.slots());
  const std::size_t hosts = slots == 0 ? 0 : state.packing->host_of(slots - 1) + 1;
  if (hosts == state.hosts.size()) return;
  while (state.hosts.size() < hosts) state.hosts.push_back(std::make_unique<Host>(state));
  state.host_due.resize(hosts, forever);
  for (const auto& lane : state.lanes) {
    for (Outbox& outbox : lane->outboxes) outbox.grow_to(hosts);
  }
}

void post_input(State& state) {
  for (const auto& [to, message] : state.input) post_from_world(state, to, input_class, message);
  state.input.clear();
}

void post_notice(State& state, Ref to, int rank, RecordView notice) {
  post_from_world(state, to, notice_class | Order(rank) << notice_rank_shift, notice);
}

void route_mail(State& state) {
  bounce_unread(state);
  forward_from_departed(state);
  settle_strays(state);
  spread_broadcasts(state);
}

}  // namespace troupe::detail
