#include "tick/scheduler.hpp"

#include "tick/lookahead.hpp"

namespace troupe::detail {
namespace {

/// It is weighed lightly, since between ticks the other threads are most likely asleep.
std::size_t load_of_copying(const ScriptMemory& memory) { return std::size_t(memory.bytes()) / 256; }

}  // namespace

void Scheduler::make_room() {
  if (!packing_) packing_.emplace(objects_per_host_, store_.population.living(), scratch_.threads.size());
  const std::size_t slots = store_.population.slots();
  mailroom_.make_room(*packing_, slots);
  while (hosts_.size() < mailroom_.hosts()) hosts_.push_back(std::make_unique<Host>(store_, scratch_.commons));
  host_due_.resize(hosts_.size(), forever);
  due_.resize(slots, forever);
}

std::span<const HostId> Scheduler::hosts_with_work() {
  const Tick now = store_.tick;
  const auto wake = [&](HostId host) { host_due_[host] = now; };
  for (const Slot slot : store_.woken) due_[slot] = now;
  packing_->each_host_of(store_.woken, wake);
  if (store_.woken.size() > due_.size() / 2) store_.woken = std::vector<Slot>();  // The room that a crowd took.
  store_.woken.clear();
  mailroom_.take_hosts_with_arrivals(wake);
  awake_.clear();
  for (HostId host = 0; host < hosts_.size(); ++host) {
    if (host_due_[host] <= now) awake_.push_back(host);
  }
  return awake_;
}

void Scheduler::run_host(HostId host, std::size_t thread) {
  Workspace& workspace = scratch_.threads[thread];
  Turn& turn = hosts_[host]->turn;
  turn.move_to(workspace, mailroom_.outbox(thread));
  const Notes notes = scratch_.commons.notes;
  const Instant host_began = notes.host_times ? Instant::clock::now() : Instant();

  if (!std::exchange(workspace.begun, true)) {
    workspace.rows.begin(store_.components);
    store_.components.each([](const Table& table) { table.fetch_fresh_rows(); });
  }
  const Slot first = packing_->first_slot(host);
  const Slot end = std::min(packing_->first_slot(host + 1), Slot(due_.size()));
  const Tick next_of_the_rest = workspace.agenda.fill(mailroom_, host, store_.objects, first,
                                                      std::span(due_).subspan(first, end - first), store_.tick);
  give_turns(turn, workspace, mailroom_.held_by(host));
  host_due_[host] = earliest_due(workspace.agenda, next_of_the_rest);
  workspace.playing.store(no_slot, std::memory_order_relaxed);
  if (turn.vm) scratch_.commons.script_memory.report(*turn.vm);
  mailroom_.clear_arrivals(host, thread);
  if (notes.host_times) workspace.logs.add(0, HostSpan{host, host_began, Instant::clock::now()});
}

/// It is flattened, and what is rare is marked to stay out, so an ordinary turn makes no calls but those into its
/// object.
[[gnu::noinline, gnu::flatten]] void Scheduler::give_turns(Turn& turn, Workspace& workspace, HeldMail& held) {
  const bool ordinary = held.empty() && !scratch_.commons.notes.turn_times;
  const std::span due(due_);
  const std::span statuses = store_.population.statuses();
  const Postcard** mail = workspace.agenda.mail();
  for (const Agenda::Entry& entry : workspace.agenda.entries()) {
    const std::span inbox(std::exchange(mail, mail + entry.letters), entry.letters);
    if (inbox.size() > 1) Agenda::put_in_order(inbox);
    if (ordinary && statuses[entry.slot] == Status::active) [[likely]] {
      look_ahead(store_, &entry);
      due[entry.slot] = turn.play(*entry.object, entry.slot, inbox);
    } else {
      due[entry.slot] = give_odd_turn(turn, entry, inbox, workspace.logs, held);
    }
  }
}

[[gnu::noinline]] Tick Scheduler::give_odd_turn(Turn& turn, const Agenda::Entry& entry, Inbox inbox, TurnLogs& logs,
                                                HeldMail& held) const {
  // The slot may have been due since before its object was paused, or went.
  if (store_.population.status(entry.slot) != Status::active) {
    hold(entry.slot, inbox, held, logs);
    return forever;
  }
  look_ahead(store_, &entry);
  MergedMail after_pause;
  inbox = after_pause.merge(held, inbox, entry.slot);
  if (!scratch_.commons.notes.turn_times) return turn.play(*entry.object, entry.slot, inbox);
  const Instant began = Instant::clock::now();
  const Tick due = turn.play(*entry.object, entry.slot, inbox);
  logs.add(0, TurnTime{&turn.kind(), Instant::clock::now() - began});
  return due;
}

Tick Scheduler::earliest_due(const Agenda& played, Tick of_the_rest) const {
  Tick earliest = of_the_rest;
  for (const Agenda::Entry& entry : played.entries()) {
    if (earliest == store_.tick + 1) break;
    earliest = std::min(earliest, due_[entry.slot]);
  }
  return earliest;
}

void Scheduler::hold(Slot slot, Inbox inbox, HeldMail& held, TurnLogs& logs) const {
  if (inbox.empty()) return;
  // All the mailboxes of the paused together hold about as many bytes as a tick may send.
  const Limits& limits = store_.limits();
  const Int room = std::min(limits.mailbox, limits.tick_bytes / price::letter / store_.population.paused() + 1);
  std::vector<HeldLetter>& mailbox = held[slot];
  for (const Postcard* card : inbox) {
    const Letter letter = card->open(store_.population);
    if (std::ssize(mailbox) < room || !is_message(letter.order)) {
      mailbox.emplace_back(letter, store_.schema());
    } else {
      // One past the object's first order, which is for the older letters should it be killed in this tick.
      logs.add(first_order_of(store_.population.birth(slot)) + 1, Bounce::of(letter, slot, store_.schema()));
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

Scheduler::Image Scheduler::save(const Crew& crew) const {
  Image image{.due = due_, .host_due = host_due_};
  for (HostId host = 0; host < hosts_.size(); ++host) {
    if (hosts_[host]->vm) image.vms.emplace_back(host, nullptr);
  }
  crew.share(image.vms, load_of_copying(scratch_.commons.script_memory), [&](auto some, std::size_t /*thread*/) {
    for (auto& [host, vm] : some) vm = hosts_[host]->vm->save();
  });
  return image;
}

std::vector<std::shared_ptr<ScriptVm>> Scheduler::restore(const Image& image, const Crew& crew) {
  std::vector<std::shared_ptr<ScriptVm>> former;
  for (const auto& host : hosts_) {
    if (host->vm) former.push_back(std::move(host->vm));
  }
  ScriptMemory& memory = scratch_.commons.script_memory;
  crew.share(image.vms, load_of_copying(memory), [&](auto some, std::size_t /*thread*/) {
    for (const auto& [host, vm] : some) hosts_[host]->vm = vm->restore();
  });
  memory.forget_vms();
  for (const auto& [host, vm] : image.vms) memory.take_in(*hosts_[host]->vm);
  due_ = image.due;
  host_due_ = image.host_due;
  return former;
}

void Scheduler::close_script_vms() {
  for (const auto& host : hosts_) host->vm.reset();
  scratch_.commons.script_memory.forget_vms();
}

}  // namespace troupe::detail
