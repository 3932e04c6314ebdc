// C++ coroutines as sequences.
#include "model/turn.hpp"

namespace troupe {
namespace detail {
namespace {

class Coroutine final : public Routine {
 public:
  explicit Coroutine(Sequence sequence) : sequence_(std::move(sequence)) {}

  bool resume(Turn& turn) override {
    const std::coroutine_handle<> waiting = turn.strand().innermost;
    (waiting ? waiting : sequence_.await_suspend(std::noop_coroutine())).resume();
    site_ = turn.strand().site;
    if (!sequence_.await_ready()) return true;
    sequence_.await_resume();
    return false;
  }

  Problem waiting_at() const override { return {{site_.file, site_.line}}; }

 private:
  Sequence sequence_;
  CallSite site_;
};

}  // namespace

std::unique_ptr<Routine> make_routine(Sequence sequence) { return std::make_unique<Coroutine>(std::move(sequence)); }

}  // namespace detail

void Self::Wait::await_suspend(std::coroutine_handle<> waiting) const {
  turn->wait(ticks, awaited);
  turn->strand().innermost = waiting;
  turn->strand().site = site;
}

Received<AnyRecord> Self::Wait::caught() const { return std::move(turn->strand().caught); }

void Self::switch_to(Sequence next) const { turn_->strand().successor = detail::make_routine(std::move(next)); }

}  // namespace troupe
