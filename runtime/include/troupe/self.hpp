// Everything that an object can do in its turn. A Self works only within that object's turns.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <troupe/draw.hpp>
#include <troupe/random.hpp>
#include <troupe/sequence.hpp>
#include <troupe/snapshot.hpp>
#include <troupe/spawn.hpp>

namespace troupe {

class Self;

/// Names a timer, for cancel(). No timer is 0.
using Timer = Int;

namespace detail {
class Turn;
inline Turn& turn_of(Self me);
Ref sender_to(Self me);

/// A place in C++ source. Unlike a Location, it costs nothing to pass.
struct CallSite {
  static constexpr CallSite here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    return {file, line};
  }

  const char* file = "";
  int line = 0;
};
}  // namespace detail

/// A message that a sequence waited for.
template <class T>
struct Received {
  T message;
  Ref from;
};

/// An object's handle on itself and its world; pass it by value. A call that breaks a rule throws, which is a crash.
class Self {
 public:
  explicit Self(detail::Turn& turn) : turn_(&turn) {}

  Ref ref() const;
  Ref parent() const;
  std::string name() const;
  std::string_view kind() const;
  /// How many turns I have had, counting this one.
  Tick age() const;
  Snapshot world() const;
  Random& random() const;

  /// My components, with my writes of this turn. References last until the end of the turn: look again after a wait.
  template <IsRecord T>
  const T* find() const {
    return static_cast<const T*>(find(type_of<T>()));
  }
  template <IsRecord T>
  const T& read() const {
    return *static_cast<const T*>(read(type_of<T>()));
  }
  template <IsRecord T>
  T& edit() const {
    return *static_cast<T*>(edit(type_of<T>()));
  }
  /// Adds the component, or overwrites it.
  void set(RecordView component) const;
  template <IsRecord T>
  void remove() const {
    remove(type_of<T>());
  }

  /// For what only a script declares: a copy of my component (empty if absent), and the vars of behaviours that I use.
  AnyRecord find(std::string_view component) const;
  Value var(std::string_view name) const;
  void set_var(std::string_view name, Value value) const;

  void send(const Address& to, RecordView message) const;
  void broadcast(std::string_view tag, RecordView message) const;
  /// Mail to myself, `ticks` from now, and for `every` again at that interval.
  Timer after(Tick ticks, RecordView message) const;
  Timer every(Tick ticks, RecordView message) const;
  void cancel(Timer timer) const;

  /// The newborn's ref is good at once, though it is born only when the tick commits.
  Ref spawn(KindChoice kind, SpawnOptions options = {}) const;
  /// The calling function goes on until it returns or waits; then the turn jumps to `stop`.
  void die() const;
  void kill(const Address& who) const;
  void watch(const Address& who) const;
  void pause(std::string_view tag) const;
  void resume(std::string_view tag) const;
  void quit() const;

  /// For sequences, each after co_await.
  auto wait(Tick ticks, detail::CallSite site = detail::CallSite::here()) const {
    return Wait{{}, turn_, ticks, nullptr, site};
  }
  /// Tries the test now and in each later turn. Gives false if the time ran out first.
  template <class Test>
  Task<bool> wait_until(Test test, Tick timeout = forever, detail::CallSite site = detail::CallSite::here()) const {
    return poll(*this, std::move(test), timeout, site);
  }
  /// Gives the first such message of a later turn, or nothing if the time ran out first.
  template <IsRecord T>
  auto receive(Tick timeout = forever, detail::CallSite site = detail::CallSite::here()) const {
    return Receive<T>{{{}, turn_, timeout, &type_of<T>(), site}};
  }
  /// Drops this behaviour's sequence, and starts `next` in its place when sequences next run. From within the
  /// sequence, write `co_return me.switch_to(flee(me));`
  void switch_to(Sequence next) const;

  void draw(const draw::Sprite& sprite) const;
  void draw(const draw::Text& text) const;
  void draw(const draw::Rectangle& rectangle) const;
  void draw(const draw::Circle& circle) const;
  void draw(const draw::Line& line) const;
  void draw(const draw::Camera& camera) const;
  void sound(std::string_view name) const;
  /// Prints one line.
  void print(std::string_view line) const;

 private:
  friend detail::Turn& detail::turn_of(Self me);

  const void* find(const RecordType& component) const;
  const void* read(const RecordType& component) const;
  void* edit(const RecordType& component) const;
  void remove(const RecordType& component) const;

  struct Wait : std::suspend_always {
    void await_suspend(std::coroutine_handle<> waiting) const;
    Received<AnyRecord> caught() const;

    detail::Turn* turn;
    Tick ticks;
    const RecordType* awaited;
    detail::CallSite site;
  };

  template <class T>
  struct Receive : Wait {
    std::optional<Received<T>> await_resume() const {
      const auto [message, from] = caught();
      if (!message) return std::nullopt;
      return Received<T>{*message.template as<T>(), from};
    }
  };

  template <class Test>
  static Task<bool> poll(Self me, Test test, Tick timeout, detail::CallSite site) {
    for (Tick waited = 0; !test(); ++waited) {
      if (waited >= timeout) co_return false;
      co_await me.wait(1, site);
    }
    co_return true;
  }

  detail::Turn* turn_;
};

inline detail::Turn& detail::turn_of(Self me) { return *me.turn_; }

}  // namespace troupe
