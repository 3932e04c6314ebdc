// C++ coroutines as sequences.
#include "turn/turn.hpp"

namespace troupe {
namespace detail {
namespace {

class Coroutine final : public Routine {
 public:
  explicit Coroutine(Sequence sequence) : sequence_(std::move(sequence)) {}

  bool resume(Turn& /*turn*/) override {
    (innermost_ ? innermost_ : sequence_.await_suspend(std::noop_coroutine())).resume();
    if (!sequence_.await_ready()) return true;
    sequence_.await_resume();
    return false;
  }
  Problem waiting_at() const override { return {{site_.file, site_.line}}; }

  void suspend_at(std::coroutine_handle<> innermost, CallSite site) {
    innermost_ = innermost;
    site_ = site;
  }

 private:
  Sequence sequence_;
  std::coroutine_handle<> innermost_;  ///< Where it goes on from.
  CallSite site_;                      ///< The same, in the source.
};

}  // namespace

std::unique_ptr<Routine> make_routine(Sequence sequence) { return std::make_unique<Coroutine>(std::move(sequence)); }

}  // namespace detail

void Self::Wait::await_suspend(std::coroutine_handle<> waiting) const {
  turn->wait(ticks, awaited);
  static_cast<detail::Coroutine&>(*turn->sequence().routine).suspend_at(waiting, site);
}

Received<AnyRecord> Self::Wait::caught() const { return std::move(turn->sequence().caught); }

void Self::switch_to(Sequence next) const { turn_->sequence().successor = detail::make_routine(std::move(next)); }

}  // namespace troupe
