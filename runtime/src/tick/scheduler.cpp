#include "tick/scheduler.hpp"

#include "tick/lookahead.hpp"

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

  if (std::exchange(workspace.last_used, store_.tick) != store_.tick) {
    store_.components.each([](const Table& table) { table.fetch_fresh_rows(); });
  }
  const Slot first = packing_->first_slot(host);
  const Slot end = std::min(packing_->first_slot(host + 1), Slot(due_.size()));
  workspace.inboxes.fill(mailroom_, host, first, end - first);
  HeldMail& held = mailroom_.held_by(host);
  const Tick now = store_.tick;
  Tick earliest = forever;
  for (Slot slot = first; slot < end; ++slot) {
    const Inbox inbox = workspace.inboxes.take(slot - first);
    if (turn.vm) look_ahead(slot, first, end, workspace.inboxes);
    if (due_[slot] <= now || !inbox.empty()) {
      due_[slot] = attend(turn, slot, inbox, held, workspace);
    }
    earliest = std::min(earliest, due_[slot]);
  }
  workspace.playing.store(no_slot, std::memory_order_relaxed);
  host_due_[host] = earliest;
  if (turn.vm) scratch_.commons.script_memory.report(*turn.vm);
  mailroom_.each_arriving_bin(host, [](std::vector<Letter>& bin) { bin.clear(); });
  if (notes.host_times) workspace.logs.add(0, HostSpan{host, host_began, Instant::clock::now()});
}

/// Only within the host, as another thread may be changing the objects beyond it.
[[gnu::noinline]] void Scheduler::look_ahead(Slot playing, Slot first, Slot end, const Inboxes& inboxes) const {
  const auto wants_turn = [&](Slot slot) {
    return slot < end && (due_[slot] <= store_.tick || inboxes.has_mail(slot - first));
  };
  if (wants_turn(playing + 3)) prefetch_first_links(store_.objects[playing + 3]);
  if (wants_turn(playing + 2)) prefetch_second_links(store_.objects[playing + 2]);
  if (wants_turn(playing + 1)) prefetch_third_links(store_.objects[playing + 1]);
}

/// The slot may have been due since before its object was paused, or went.
[[gnu::always_inline]] inline Tick Scheduler::attend(Turn& turn, Slot slot, Inbox inbox, HeldMail& held,
                                                     Workspace& workspace) {
  if (store_.population.status(slot) != Status::active) {
    hold(slot, inbox, held, workspace.logs);
    return forever;
  }
  workspace.playing.store(slot, std::memory_order_release);
  prefetch(&store_.objects[slot] + 6);
  const bool timed = scratch_.commons.notes.turn_times;
  const Instant began = timed ? Instant::clock::now() : Instant();
  const Tick due =
      held.empty() || !held.contains(slot) ? play(turn, slot, inbox) : play_after_pause(turn, slot, inbox, held);
  if (timed) workspace.logs.add(0, TurnTime{&turn.kind(), Instant::clock::now() - began});
  return due;
}

inline Tick Scheduler::play(Turn& turn, Slot slot, Inbox inbox) {
  return turn.play(store_.objects[slot], OwnRows(store_.components, slot), inbox);
}

/// Each sender's older mail goes before its newer.
Tick Scheduler::play_after_pause(Turn& turn, Slot slot, Inbox inbox, HeldMail& mail) {
  std::vector<HeldLetter> held = std::move(mail.extract(slot).mapped());
  std::vector<Letter> letters;
  std::vector<const Letter*> merged;
  letters.reserve(held.size());
  merged.reserve(held.size() + inbox.size());
  for (HeldLetter& old : held) {
    const auto type = static_cast<std::uint16_t>(old.message.type().id());
    merged.push_back(
        &letters.emplace_back(Letter{old.order, &old.envelope.from, old.message.data(), slot, type, old.sort}));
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
    if (std::ssize(mailbox) < room || !is_message(letter->order)) {
      mailbox.emplace_back(*letter, store_.schema());
    } else {
      // One past the object's first order, which is for the older letters should it be killed in this tick.
      logs.add(first_order_of(store_.population.birth(slot)) + 1, Bounce::of(*letter, slot, store_.schema()));
    }
  }
}

void Scheduler::reload_script_vms(const KindDeclaration& any_script) {
  for (const auto& host : hosts_) {
    if (!host->vm) continue;
    host->vm->reload(any_script, store_.limits());
    scratch_.commons.script_memory.report(*host->vm);
  }
}

Scheduler::Image Scheduler::save() const {
  Image image{.due = due_, .host_due = host_due_};
  for (HostId host = 0; host < hosts_.size(); ++host) {
    if (hosts_[host]->vm) image.vms.emplace_back(host, hosts_[host]->vm->save());
  }
  return image;
}

std::vector<std::shared_ptr<ScriptVm>> Scheduler::restore(const Image& image) {
  std::vector<std::shared_ptr<ScriptVm>> former;
  for (const auto& host : hosts_) {
    if (host->vm) former.push_back(std::move(host->vm));
  }
  scratch_.commons.script_memory.forget_vms();
  for (const auto& [host, vm] : image.vms) scratch_.commons.script_memory.take_in(*(hosts_[host]->vm = vm->restore()));
  due_ = image.due;
  host_due_ = image.host_due;
  return former;
}

void Scheduler::close_script_vms() {
  for (const auto& host : hosts_) host->vm.reset();
  scratch_.commons.script_memory.forget_vms();
}

}  // namespace troupe::detail
