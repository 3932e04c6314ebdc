// Everything that an object can do in its turn. A Self works only within that object's turns.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <functional>
#include <memory>
#include <tuple>
#include <variant>

#include <troupe/audio.hpp>
#include <troupe/draw.hpp>
#include <troupe/error.hpp>
#include <troupe/random.hpp>
#include <troupe/sequence.hpp>
#include <troupe/snapshot.hpp>
#include <troupe/spawn.hpp>
#include <troupe/window_request.hpp>

namespace troupe {

class Self;

/// Names a timer, for cancel(). No timer is 0.
using Timer = Int;

namespace detail {
class Turn;
inline Turn& turn_of(Self me);
Ref sender_to(Self me);

struct Anything {
  bool operator()(const auto& /*message*/) const { return true; }
};

/// A place in C++ source. Unlike a Location, it costs nothing to pass.
struct CallSite {
  static constexpr CallSite here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    return {file, line};
  }
  Location location() const { return {file, static_cast<int>(line)}; }

  const char* file = "";
  Int line = 0;  ///< A whole word, as it is copied as one: to read more than was just written stalls the processor.
};

/// A number of ticks, and the line that gave it.
struct Delay {
  Delay(Tick length, CallSite where = CallSite::here()) : ticks(length), site(where) {}

  Tick ticks;
  CallSite site;
};

class Stages;

/// Set before main() for each type that it is used with. Only such mail needs keeping for sequences to look through.
template <class T>
inline const bool listened_for = type_of<T>().note_listener();

/// The struct of the behaviour that is running. Throws Error unless its type has this key.
void* own_struct(Self me, const void* key);

template <class Kind, class Function, class... Arguments>
auto call_stage(Function Kind::*stage, Arguments&&... arguments);
template <class Function, class... Arguments>
auto call_stage(Function* stage, Arguments&&... arguments) {
  return stage(std::forward<Arguments>(arguments)...);
}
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
  /// What came of a question. It is true if there was an answer.
  template <class T>
  struct Answer {
    explicit operator bool() const { return failure.empty(); }
    const T* operator->() const { return &message; }

    T message{};
    Ref from;
    std::string_view failure;  ///< "gone" or "timeout".
  };

  /// Narrows a receive_any. With a timeout of 0, it looks only at this turn's inbox.
  struct Filter {
    Tick timeout = forever;
    std::optional<Address> from;
  };

  /// Names a sequence that was forked. One that was never given a value counts as cancelled.
  template <class Result = void>
  class Fork {
    friend class Self;
    using Outcome = std::conditional_t<std::is_void_v<Result>, bool, std::optional<Result>>;
    Int id_ = 0;
    std::shared_ptr<Outcome> outcome_;
  };

  /// What a stage returns: the stage that follows it, and when. `{}` ends the sequence. Unlike a coroutine, a sequence
  /// that is written in stages can be copied into a checkpoint.
  ///
  ///     Self::Next run(Self me) { return me.then(30, &Bomb::burst, 3); }
  ///     Self::Next burst(Self me, Int radius) { ...; return {}; }
  class Next {
    friend class Self;
    friend class detail::Stages;

    std::function<Next(Self)> stage_;
    detail::Delay delay_ = 0;
    const RecordType* awaited_ = nullptr;
  };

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
  /// Answers the message that is being handled, or the one that this sequence last received.
  void reply(RecordView message) const;
  /// Mail to myself, `ticks` from now, and for `every` again at that interval.
  Timer after(Tick ticks, RecordView message) const;
  Timer every(Tick ticks, RecordView message) const;
  void cancel(Timer timer) const;

  /// The newborn's ref is good at once, though it is born only when the tick commits.
  Ref spawn(KindChoice kind, SpawnOptions options = {}) const;
  /// The calling function goes on until it returns or waits; then the turn jumps to `stop`.
  void die() const;
  void kill(const Address& who) const;
  void kill_tagged(std::string_view tag) const;
  void watch(const Address& who) const;
  void pause(std::string_view tag) const;
  void resume(std::string_view tag) const;
  void quit() const;

  /// For sequences, each after co_await.
  [[nodiscard("a wait needs co_await")]] auto wait(Tick ticks, detail::CallSite site = detail::CallSite::here()) const {
    expect_await(site);
    return Wait{{}, turn_, ticks, nullptr, site};
  }
  /// Tries the test now and in each later turn. Gives false if the time ran out first.
  template <class Test>
  Task<bool> wait_until(Test test, Tick timeout = forever, detail::CallSite site = detail::CallSite::here()) const {
    expect_await(site);
    return poll(*this, std::move(test), timeout, site);
  }
  /// Gives the first such message of a later turn, or nothing if the time ran out first.
  template <IsRecord T>
  [[nodiscard("a receive needs co_await")]] auto receive(Tick timeout = forever,
                                                         detail::CallSite site = detail::CallSite::here()) const {
    expect_await(site);
    return Receive<T>{{{}, turn_, timeout, &type_of<T>(), site}};
  }
  /// Gives the next message of any of these types for which where(message) holds, starting with this turn's inbox; or
  /// nothing if the time ran out first. Of several types, the message is a std::variant.
  template <IsRecord... Ts, class Where = detail::Anything>
  auto receive_any(Filter filter = {forever, std::nullopt}, Where where = {},
                   detail::CallSite site = detail::CallSite::here()) const {
    expect_await(site);
    return select<Ts...>(*this, filter, std::move(where), site);
  }
  /// Sends the question, and waits for the reply, which no handler sees. One of another type than T is a crash, unless
  /// T is AnyRecord.
  template <class T>
  Task<Answer<T>> ask(const Address& to, RecordView question, Tick timeout = forever,
                      detail::CallSite site = detail::CallSite::here()) const {
    expect_await(site);
    if constexpr (std::is_same_v<T, AnyRecord>) {
      return converse(*this, to, question, nullptr, timeout, site);
    } else {
      return typed<T>(converse(*this, to, question, &type_of<T>(), timeout, site));
    }
  }

  /// Starts another sequence of this behaviour, later in this turn.
  template <class Result>
  Fork<Result> fork(Task<Result> task) const {
    Fork<Result> forked;
    forked.outcome_ = std::make_shared<typename Fork<Result>::Outcome>();
    forked.id_ = start_fork(keep_result(std::move(task), forked));
    return forked;
  }
  /// Waits for its end. Gives its result, or nothing if it was cancelled; for a Sequence, true or false.
  template <class Result>
  auto join(const Fork<Result>& forked, detail::CallSite site = detail::CallSite::here()) const {
    expect_await(site);
    return await_end(*this, forked, site);
  }
  /// A fork that cancels itself goes on until it next waits.
  template <class Result>
  void cancel(const Fork<Result>& forked) const {
    cancel_fork(forked.id_);
  }

  /// Drops this behaviour's sequence and forks, and starts `next` in their place when sequences next run. From within
  /// a sequence, write `co_return me.switch_to(flee(me));`
  void switch_to(Sequence next) const;

  /// For a stage to return: after so many ticks, or with 0 at once, stage(me, arguments...) is called. It is a member
  /// function of my kind, or a plain function. The arguments are copied.
  template <class Stage, class... Arguments>
  Next then(detail::Delay ticks, Stage stage, Arguments... arguments) const {
    Next next;
    next.stage_ = [=](Self me) { return detail::call_stage(stage, me, arguments...); };
    next.delay_ = ticks;
    return next;
  }
  /// The same, once receive<T> would return. What that gives is the stage's first argument after `me`.
  template <IsRecord T, class Stage, class... Arguments>
  Next then_receive(detail::Delay timeout, Stage stage, Arguments... arguments) const {
    Next next;
    next.stage_ = [=](Self me) {
      return detail::call_stage(stage, me, Receive<T>{{{}, me.turn_}}.await_resume(), arguments...);
    };
    next.delay_ = timeout;
    next.awaited_ = &type_of<T>();
    return next;
  }
  void switch_to_stage(Next next) const;

  void draw(const draw::Sprite& sprite) const;
  void draw(const draw::Text& text) const;
  void draw(const draw::Rectangle& rectangle) const;
  void draw(const draw::Circle& circle) const;
  void draw(const draw::Line& line) const;
  void draw(const draw::Camera& camera) const;
  void draw_map(const draw::Map& map) const;
  void emit(const draw::Particles& particles) const;
  /// The width and height that the text takes, in view pixels. They are the same on every machine.
  Vec measure(const draw::Text& text) const;
  void sound(std::string_view name) const;
  void sound(std::string_view name, const audio::Manner& manner) const;
  /// Takes the place of whatever is playing; if that is the same piece, and loops, it plays on.
  void play_music(std::string_view name, const audio::Playing& playing = {}) const;
  void stop_music(Tick fade = 0) const;
  /// Nothing of it enters the world, and the window may refuse.
  void ask_window(WindowRequest request) const;
  /// Prints one line.
  void print(std::string_view line) const;

 private:
  friend detail::Turn& detail::turn_of(Self me);

  const void* find(const RecordType& component) const;
  const void* read(const RecordType& component) const;
  void* edit(const RecordType& component) const;
  void remove(const RecordType& component) const;

  void expect_await(detail::CallSite site) const;
  void awaited() const;
  Int start_fork(Sequence sequence) const;
  bool must_wait_for(Int fork) const;
  void cancel_fork(Int fork) const;

  /// For once the turn knows what the sequence waits for.
  struct Suspend : std::suspend_always {
    void await_suspend(std::coroutine_handle<> waiting) const;

    detail::Turn* turn;
    detail::CallSite site;
  };

  static void begin_wait(detail::Turn& turn, Tick ticks, const RecordType* awaited, std::coroutine_handle<> waiting,
                         const char* file, Int line);

  struct Wait : std::suspend_always {
    void await_suspend(std::coroutine_handle<> waiting) const {
      begin_wait(*turn, ticks, awaited, waiting, site.file, site.line);
    }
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
    me.awaited();
    for (Tick waited = 0; !test(); ++waited) {
      if (waited >= timeout) co_return false;
      co_await me.wait(1, site);
    }
    co_return true;
  }

  static Task<Answer<AnyRecord>> converse(Self me, Address to, RecordView question, const RecordType* expected,
                                          Tick timeout, detail::CallSite site);
  static Task<Received<AnyRecord>> listen(Self me, std::vector<const RecordType*> types, Filter filter,
                                          std::function<bool(const AnyRecord&)> passes, detail::CallSite site);

  template <class T>
  static Task<Answer<T>> typed(Task<Answer<AnyRecord>> asking) {
    const Answer<AnyRecord> answer = co_await asking;
    co_return Answer<T>{answer ? *answer.message.as<T>() : T{}, answer.from, answer.failure};
  }

  template <class... Ts>
  using OneOf = std::conditional_t<sizeof...(Ts) == 1, std::tuple_element_t<0, std::tuple<Ts...>>, std::variant<Ts...>>;

  template <class... Ts, class Where>
  static Task<std::optional<Received<OneOf<Ts...>>>> select(Self me, Filter filter, Where where,
                                                            detail::CallSite site) {
    (static_cast<void>(&detail::listened_for<Ts>), ...);
    const auto passes = [&](const AnyRecord& any) {
      return ((any.as<Ts>() != nullptr && where(*any.as<Ts>())) || ...);
    };
    auto listening = listen(me, {&type_of<Ts>()...}, filter, passes, site);
    const Received<AnyRecord> heard = co_await listening;
    std::optional<Received<OneOf<Ts...>>> found;
    ((heard.message.as<Ts>() != nullptr ? void(found = {*heard.message.as<Ts>(), heard.from}) : void()), ...);
    co_return found;
  }

  template <class Result>
  static Sequence keep_result(Task<Result> task, Fork<Result> forked) {
    if constexpr (std::is_void_v<Result>) {
      co_await task;
      *forked.outcome_ = true;
    } else {
      forked.outcome_->emplace(co_await task);
    }
  }

  template <class Result>
  static Task<typename Fork<Result>::Outcome> await_end(Self me, Fork<Result> forked, detail::CallSite site) {
    me.awaited();
    if (me.must_wait_for(forked.id_)) co_await Suspend{{}, me.turn_, site};
    co_return forked.outcome_ ? *forked.outcome_ : typename Fork<Result>::Outcome();
  }

  detail::Turn* turn_;
};

inline detail::Turn& detail::turn_of(Self me) { return *me.turn_; }

template <class Kind, class Function, class... Arguments>
auto detail::call_stage(Function Kind::*stage, Arguments&&... arguments) {
  // A restore may move the struct, so a stage keeps no pointer to it.
  auto* own = static_cast<Kind*>(own_struct(std::get<0>(std::tie(arguments...)), &type_key<Kind>));
  return (own->*stage)(std::forward<Arguments>(arguments)...);
}

}  // namespace troupe
