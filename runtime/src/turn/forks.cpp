// The further sequences of a behaviour: starting them, their turns, joining and ending them.
#include "turn/turn.hpp"

namespace troupe::detail {

/// A new sequence reads on from where its maker had got to, and can answer what its maker could.
std::unique_ptr<Conversation> Turn::inheritance() const {
  if (running_ != nullptr && !running_->conversation) return nullptr;
  const Bookmark taken = running_ != nullptr ? running_->conversation->taken : Bookmark(age(), deliveries());
  return std::make_unique<Conversation>(Conversation{answerable(), taken});
}

SequenceId Turn::fork(std::unique_ptr<Routine> routine) {
  sequences();
  Forks& forks = opened(object_->pending->forks);
  const Int limit = store.limits().timers;
  const auto is_running = [](const auto& fork) { return !fork->ended; };
  if (std::ssize(forks.all) >= limit && std::ranges::count_if(forks.all, is_running) >= limit) {
    throw LimitError(fmt::format("too many forks at once; the limit (timers) is {}", limit));
  }
  weigh(price::spawn);
  SequenceState state{.routine = std::move(routine), .conversation = inheritance()};
  forks.all.push_back(std::make_unique<Fork>(Fork{++forks.last_number, behaviour_index(), std::move(state)}));
  return forks.last_number;
}

Fork* Turn::find_fork(SequenceId id) const {
  Fork* fork = object_->pending && object_->pending->forks ? object_->pending->forks->find(id) : nullptr;
  if (fork != nullptr && fork->behaviour != behaviour_index()) fail("that fork belongs to another behaviour");
  return fork;
}

bool Turn::join(SequenceId id) {
  Fork* fork = find_fork(id);
  if (fork == nullptr) return false;
  if (id == running_id_) fail("a fork cannot join itself");
  fork->joiners.push_back(running_id_);
  wait(forever, nullptr);
  opened(running_->conversation).wait = Joining{id};
  return true;
}

void Turn::cancel_fork(SequenceId id) {
  if (Fork* fork = find_fork(id)) end_fork(*fork);
}

void Turn::end_fork(Fork& fork) {
  fork.ended = true;
  for (auto id = fork.joiners.rbegin(); id != fork.joiners.rend(); ++id) {
    SequenceState* joiner = object_->pending->find(*id);
    const Joining* joining = joiner != nullptr ? joiner->waits<Joining>() : nullptr;
    if (joining == nullptr || joining->fork != fork.id) continue;
    joiner->conversation->wait = {};
    joiner->due = 0;
    if (step_ == Step::run) workspace_->joiners.push_back(*id);
  }
}

void Turn::switch_to(std::unique_ptr<Routine> routine) {
  SequenceState& own = sequences()[behaviour_index()];
  std::unique_ptr<Conversation> inherited = inheritance();
  own.successor = std::make_unique<SequenceState>(
      SequenceState{.routine = std::move(routine), .conversation = std::move(inherited)});
  if (!object_->pending->forks) return;
  for (const auto& fork : object_->pending->forks->all) fork->ended |= fork->behaviour == behaviour_index();
}

[[gnu::noinline]] void Turn::run_forks() {
  Forks& forks = *object_->pending->forks;
  std::vector<SequenceId>& joiners = workspace_->joiners;
  // The list grows as it is read. Whoever has joined a fork goes on straight after its end, and so out of order.
  for (std::size_t next = 0; !progress_.dying && (next < forks.all.size() || !joiners.empty());) {
    SequenceId id = 0;
    if (!joiners.empty()) {
      id = joiners.back();
      joiners.pop_back();
    } else if (const Fork& fork = *forks.all[next++]; fork.behaviour == behaviour_index() && is_due(fork.state)) {
      id = fork.id;
    }
    SequenceState* sequence = id != 0 ? object_->pending->find(id) : nullptr;
    if (sequence == nullptr || resume(*sequence, id)) continue;
    id > 0 ? cancel_fork(id) : sequence->end();
  }
  joiners.clear();
  std::erase_if(forks.all, [](const auto& fork) { return fork->ended; });
}

}  // namespace troupe::detail
