// C++ sequences that are written as stages: plain functions, each of which returns the next.
#include "base/fail.hpp"
#include "turn/turn.hpp"

namespace troupe {
namespace detail {

class Stages final : public Routine {
 public:
  explicit Stages(Self::Next first) : next_(std::move(first)) {}

  bool resume(Turn& turn) override {
    if (std::exchange(waiting_, true)) advance(turn);
    while (next_.stage_ && next_.delay_.ticks == 0 && next_.awaited_ == nullptr) advance(turn);
    if (next_.stage_) turn.wait(next_.delay_.ticks, next_.awaited_);
    return bool(next_.stage_);
  }
  Problem waiting_at() const override { return {next_.delay_.site.location()}; }
  std::unique_ptr<Routine> copy(CopyFor /*purpose*/) const override { return std::make_unique<Stages>(*this); }

 private:
  void advance(Turn& turn) { next_ = next_.stage_(Self(turn)); }

  Self::Next next_;
  bool waiting_ = false;
};

std::unique_ptr<Routine> make_routine(Self::Next first) { return std::make_unique<Stages>(std::move(first)); }

void* own_struct(Self me, const void* key) {
  Turn& turn = turn_of(me);
  const Behaviour& behaviour = turn.behaviour();
  if (behaviour.declared->key != key) fail("that stage is not a member of the kind '{}'", behaviour.declared->name);
  return behaviour.state(turn.object().data.data());
}

}  // namespace detail

void Self::switch_to_stage(Next next) const { turn_->switch_to(detail::make_routine(std::move(next))); }

}  // namespace troupe
