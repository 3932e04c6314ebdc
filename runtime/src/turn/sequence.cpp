// C++ coroutines as sequences, and the calls with which they wait.
#include "turn/turn.hpp"

namespace troupe {
namespace detail {
namespace {

/// From its first wait on, the turn resumes it by way of its SequenceState.
class Coroutine final : public Routine {
 public:
  explicit Coroutine(Sequence sequence) : sequence_(std::move(sequence)) {}

  bool resume(Turn& /*turn*/) override {
    sequence_.await_suspend(std::noop_coroutine()).resume();
    return goes_on();
  }
  /// Throws what it ended with, if anything.
  [[gnu::noinline]] bool goes_on() {
    if (!sequence_.await_ready()) return true;
    sequence_.await_resume();
    return false;
  }

  Problem waiting_at() const override { return {CallSite().location()}; }
  std::unique_ptr<Routine> copy(CopyFor /*purpose*/) const override { return nullptr; }

 private:
  Sequence sequence_;
};

}  // namespace

std::unique_ptr<Routine> make_routine(Sequence sequence) { return std::make_unique<Coroutine>(std::move(sequence)); }

bool Turn::resume_coroutine(SequenceState& sequence) {
  suspended_ = false;
  sequence.innermost.resume();
  return suspended_ || static_cast<Coroutine&>(*sequence.routine).goes_on();
}

void Turn::warn_of_unawaited() {
  log(Warned{fmt::format("{}:{}: this wait does nothing without co_await", unawaited_.file, unawaited_.line)});
  awaited();
}

}  // namespace detail

void Self::expect_await(detail::CallSite site) const { turn_->expect_await(site); }
void Self::awaited() const { turn_->awaited(); }

void Self::Suspend::await_suspend(std::coroutine_handle<> waiting) const { turn->suspend_coroutine(waiting, site); }

[[gnu::flatten]] void Self::begin_wait(detail::Turn& turn, Tick ticks, const RecordType* awaited,
                                       std::coroutine_handle<> waiting, const char* file, Int line) {
  turn.awaited();
  turn.suspend_coroutine(waiting, {file, line});
  turn.wait(ticks, awaited);
}

Received<AnyRecord> Self::Wait::caught() const { return turn->sequence().take_caught(); }

Task<Self::Answer<AnyRecord>> Self::converse(Self me, Address to, RecordView question, const RecordType* expected,
                                             Tick timeout, detail::CallSite site) {
  me.awaited();
  me.turn_->ask(to, question, timeout);
  co_await Suspend{{}, me.turn_, site};
  Answer<AnyRecord> answer = me.turn_->answer();
  if (answer && expected != nullptr && &answer.message.type() != expected) {
    detail::fail_at(site.location(), "'{}' answered with '{}', not '{}'", me.world().name(answer.from),
                    answer.message.type().name(), expected->name());
  }
  co_return answer;
}

Task<Received<AnyRecord>> Self::listen(Self me, std::vector<const RecordType*> types, Filter filter,
                                       std::function<bool(const AnyRecord&)> passes, detail::CallSite site) {
  detail::Turn& turn = *me.turn_;
  turn.awaited();
  turn.listen(std::move(types), filter.from, filter.timeout);
  for (;; co_await Suspend{{}, &turn, site}) {
    detail::Heard* heard = turn.consider();
    while (heard != nullptr && !passes(heard->message)) heard = turn.consider();
    if (heard == nullptr && turn.sequence().due > turn.age()) continue;
    turn.stop_listening(heard);
    co_return heard == nullptr ? Received<AnyRecord>()
                               : Received<AnyRecord>{heard->message, turn.envelope_of(*heard).from};
  }
}

void Self::reply(RecordView message) const { turn_->reply(message); }
Int Self::start_fork(Sequence sequence) const { return turn_->fork(detail::make_routine(std::move(sequence))); }
bool Self::must_wait_for(Int fork) const { return turn_->join(fork); }
void Self::cancel_fork(Int fork) const { turn_->cancel_fork(fork); }
void Self::switch_to(Sequence next) const { turn_->switch_to(detail::make_routine(std::move(next))); }

}  // namespace troupe
