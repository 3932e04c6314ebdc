#include "tick/scheduler.hpp"

namespace troupe::detail {

void Scheduler::make_room() {
  if (!packing_) packing_.emplace(objects_per_host_, store_.population.living(), scratch_.threads.size());
  const std::size_t slots = store_.population.slots();
  mailroom_.make_room(*packing_, slots);
  while (hosts_.size() < mailroom_.hosts()) hosts_.push_back(std::make_unique<Host>(store_, scratch_.commons));
  host_due_.resize(hosts_.size(), forever);
  due_.resize(slots, forever);
}

std::span<const HostId> Scheduler::hosts_with_work() {
  for (const Slot slot : store_.woken) due_[slot] = host_due_[packing_->host_of(slot)] = store_.tick;
  store_.woken.clear();
  awake_.clear();
  for (HostId host = 0; host < hosts_.size(); ++host) {
    if (host_due_[host] <= store_.tick || mailroom_.has_arrivals(host)) awake_.push_back(host);
  }
  return awake_;
}

void Scheduler::run_host(HostId host, std::size_t thread) {
  Workspace& workspace = scratch_.threads[thread];
  Turn& turn = hosts_[host]->turn;
  turn.move_to(workspace, mailroom_.outbox(thread));
  const Notes notes = scratch_.commons.notes;
  const Instant host_began = notes.host_times ? Instant::clock::now() : Instant();

  const Slot first = packing_->first_slot(host);
  const Slot end = std::min(packing_->first_slot(host + 1), Slot(due_.size()));
  workspace.inboxes.fill(mailroom_, host, first, end - first);
  HeldMail& held = mailroom_.held_by(host);
  const Tick now = store_.tick;
  Tick earliest = forever;
  for (Slot slot = first; slot < end; ++slot) {
    const Inbox inbox = workspace.inboxes.take(slot - first);
    if (due_[slot] <= now || !inbox.empty()) {
      const Instant began = notes.turn_times ? Instant::clock::now() : Instant();
      workspace.playing.store(store_.population.alive(slot) ? slot : no_slot, std::memory_order_release);
      due_[slot] = attend(turn, slot, inbox, held, workspace.logs);
      if (notes.turn_times && store_.population.status(slot) == Status::active) {
        workspace.logs.add(0, TurnTime{&store_.population.kind(slot), Instant::clock::now() - began});
      }
    }
    earliest = std::min(earliest, due_[slot]);
  }
  workspace.playing.store(no_slot, std::memory_order_relaxed);
  host_due_[host] = earliest;
  mailroom_.each_arriving_bin(host, [](std::vector<Letter>& bin) { bin.clear(); });
  if (notes.host_times) workspace.logs.add(0, HostSpan{host, host_began, Instant::clock::now()});
}

/// The slot may have been due since before its object was paused, or went.
inline Tick Scheduler::attend(Turn& turn, Slot slot, Inbox inbox, HeldMail& held, TurnLogs& logs) {
  if (store_.population.status(slot) != Status::active) {
    hold(slot, inbox, held, logs);
    return forever;
  }
  if (!held.empty() && held.contains(slot)) {
    return play_after_pause(turn, slot, inbox, std::move(held.extract(slot).mapped()));
  }
  return play(turn, slot, inbox);
}

inline Tick Scheduler::play(Turn& turn, Slot slot, Inbox inbox) {
  return turn.play(store_.objects[slot], OwnRows(store_.components, slot), inbox);
}

/// Each sender's older mail goes before its newer.
Tick Scheduler::play_after_pause(Turn& turn, Slot slot, Inbox inbox, std::vector<HeldLetter> held) {
  std::vector<Letter> letters;
  std::vector<const Letter*> merged;
  letters.reserve(held.size());
  merged.reserve(held.size() + inbox.size());
  for (HeldLetter& old : held) {
    const auto type = static_cast<std::uint16_t>(old.message.type().id());
    merged.push_back(&letters.emplace_back(Letter{old.order, &old.from, old.message.data(), slot, type}));
  }
  merged.insert(merged.end(), inbox.begin(), inbox.end());
  sort_by(merged, [](const Letter* letter) { return source_of(letter->order); });
  return play(turn, slot, merged);
}

void Scheduler::hold(Slot slot, Inbox inbox, HeldMail& held, TurnLogs& logs) const {
  if (inbox.empty()) return;
  // All the mailboxes of the paused together hold about as many bytes as a tick may send.
  const Limits& limits = store_.limits();
  const Int room = std::min(limits.mailbox, limits.tick_bytes / price::letter / store_.population.paused() + 1);
  std::vector<HeldLetter>& mailbox = held[slot];
  for (const Letter* letter : inbox) {
    const RecordView message = letter->message(store_.schema());
    if (std::ssize(mailbox) < room || !is_message(letter->order)) {
      mailbox.push_back({letter->order, *letter->from, message});
    } else {
      // One past the object's first order, which is for the older letters should it be killed in this tick.
      logs.add(first_order_of(store_.population.birth(slot)) + 1,
               Bounce{*letter->from, slot, message.type, letter->order});
    }
  }
}

void Scheduler::close_script_vms() {
  for (const auto& host : hosts_) host->vm.reset();
}

}  // namespace troupe::detail
