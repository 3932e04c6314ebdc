// Sequences: coroutines that wait across ticks. One runs only within its object's turn.
#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

#include <troupe/detail/blocks.hpp>

namespace troupe {

namespace detail {

template <class Result>
struct Outcome {
  void return_value(Result value) { result = std::move(value); }
  Result take() { return std::move(*result); }
  std::optional<Result> result;
};

template <>
struct Outcome<void> {
  void return_void() {}
  void take() {}
};

}  // namespace detail

/// A part of a sequence that gives a result. It starts when it is awaited: `const bool hit = co_await aim(me);`
///
/// Take parameters by value, since a reference may not outlive the first wait. g++ 12 frees a temporary that holds a
/// string twice if it stands inside a co_await expression, so give such a value a name first.
template <class Result>
class [[nodiscard]] Task {
 public:
  struct promise_type : detail::Outcome<Result>, detail::InBlock {
    struct BackToCaller : std::suspend_always {
      std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> done) noexcept {
        return done.promise().caller;
      }
    };

    Task get_return_object() { return Task(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    BackToCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() { failure = std::current_exception(); }

    std::coroutine_handle<> caller = std::noop_coroutine();
    std::exception_ptr failure;
  };

  Task(Task&& other) noexcept : frame_(std::exchange(other.frame_, nullptr)) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (frame_) frame_.destroy();
  }

  bool await_ready() const { return frame_.done(); }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) {
    frame_.promise().caller = caller;
    return frame_;
  }
  Result await_resume() {
    if (frame_.promise().failure) std::rethrow_exception(frame_.promise().failure);
    return frame_.promise().take();
  }

 private:
  explicit Task(std::coroutine_handle<promise_type> frame) : frame_(frame) {}

  std::coroutine_handle<promise_type> frame_;
};

/// What a kind's `run` returns. A sequence can await other sequences.
///
///     Sequence run(Self me) {
///       co_await me.wait(30);
///       me.die();
///     }
using Sequence = Task<void>;

}  // namespace troupe
