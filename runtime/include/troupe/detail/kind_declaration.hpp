// A kind as either language declares it, before `uses` is resolved. Nothing here is for users.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <troupe/detail/oversights.hpp>
#include <troupe/error.hpp>
#include <troupe/self.hpp>

namespace troupe {

class Catalog;

/// What follows a crash: a successor is spawned, the object stays dead, or the run ends.
enum class OnCrash : std::uint8_t { restart, stop, halt };

namespace detail {

/// A copy for a checkpoint is only ever copied again. One for a restore comes to life with the rest of its world.
enum class CopyFor : std::uint8_t { checkpoint, restore };

/// A sequence in either language.
class Routine : public InBlock {
 public:
  virtual ~Routine() = default;
  /// Runs to the next wait. Returns false once it has ended.
  virtual bool resume(Turn& turn) = 0;
  /// The line at which it waits, and the calls that led there, as far as they are known.
  virtual Problem waiting_at() const = 0;
  /// Null if it cannot be copied.
  virtual std::unique_ptr<Routine> copy(CopyFor purpose) const = 0;
};

std::unique_ptr<Routine> make_routine(Sequence sequence);
std::unique_ptr<Routine> make_routine(Self::Next first);

/// Names and values, to be laid over a record's defaults.
using Settings = std::vector<std::pair<std::string, Value>>;

/// In each of the calls, `state` is the object's own struct for a C++ kind, and `shared` for a script.
struct KindDeclaration {
  using Hook = void (*)(Self me, void* state);
  using Run = std::unique_ptr<Routine> (*)(Self me, void* state);
  using Handle = bool (*)(Self me, void* state, const RecordType& type, void* message);
  struct Handler {
    std::string message;
    Handle handle;
    Location where;
  };
  struct Component {
    std::string name;
    Settings fields;
  };
  struct Check {
    std::string var;
    std::function<void(const void* state, const Catalog&)> test;
  };

  std::string name;
  Location where;
  std::vector<std::string> tags;
  std::vector<std::string> uses;
  std::vector<Component> has;
  Settings vars;
  OnCrash on_crash = OnCrash::restart;

  Hook start = nullptr;
  Hook tick = nullptr;
  Hook stop = nullptr;
  Run run = nullptr;
  bool runs_a_coroutine = false;  ///< Of C++, which no checkpoint can copy.
  std::vector<Handler> handlers;
  std::vector<Check> checks;
  std::vector<std::string_view> unreachable_hooks;    ///< Of a C++ kind, as is the next.
  std::vector<std::string_view> messages_with_an_on;  ///< Whether or not `handlers` has them.

  const void* key = nullptr;
  std::shared_ptr<const RecordType> members;  ///< The layout and defaults of a C++ kind's struct.
  std::vector<Field> member_vars;
  std::shared_ptr<void> shared;
  std::function<void(void* state, const void* prototype)> refresh;  ///< In a reload.
  std::vector<std::string_view> code;  ///< Of a script: all the text that goes into it. `shared` keeps that alive.
  bool looks_back = false;             ///< Of a script: it may look through the inbox once the handlers have had it.
  std::string mod;                     ///< That declared it, if any did.
};

/// Calls whichever `on` the kind has for this message: with or without the sender, returning bool or nothing.
template <class Kind, class Message>
bool call_handler(Kind& kind, Self me, Message& message) {
  const auto call = [&] {
    if constexpr (requires { kind.on(me, message); }) {
      return kind.on(me, message);
    } else {
      return kind.on(me, message, sender_to(me));
    }
  };
  if constexpr (std::is_void_v<decltype(call())>) {
    call();
    return false;
  } else {
    return call();
  }
}

/// For a `run` that takes its Self by reference, which must then outlast every wait.
template <class Kind>
Sequence run_with_lasting_self(Self me, Kind* kind) {
  co_await kind->run(me);
}

template <class Kind>
Sequence begin_run(Self me, Kind* kind) {
  using Run = decltype(&Kind::run);
  if constexpr (std::is_convertible_v<Run, Sequence (*)(Self)> ||
                std::is_convertible_v<Run, Sequence (Kind::*)(Self)> ||
                std::is_convertible_v<Run, Sequence (Kind::*)(Self) const>) {
    return kind->run(me);
  } else {
    return run_with_lasting_self(me, kind);
  }
}

template <class Kind>
concept HasStages = requires(Kind& kind, Self me) {
  &Kind::run;
  { kind.run(me) } -> std::same_as<Self::Next>;
};

template <class Kind>
Self::Next first_stage(Self me) {
  return static_cast<Kind*>(own_struct(me, &type_key<Kind>))->run(me);
}

template <class Kind>
void bind_hooks(KindDeclaration& declared) {
  if constexpr (requires { &Kind::start; }) {
    declared.start = [](Self me, void* state) { static_cast<Kind*>(state)->start(me); };
  }
  if constexpr (requires { &Kind::tick; }) {
    declared.tick = [](Self me, void* state) { static_cast<Kind*>(state)->tick(me); };
  }
  if constexpr (requires { &Kind::stop; }) {
    declared.stop = [](Self me, void* state) { static_cast<Kind*>(state)->stop(me); };
  }
  if constexpr (HasStages<Kind>) {
    declared.run = [](Self me, void* /*state*/) { return make_routine(me.then(0, &first_stage<Kind>)); };
  } else if constexpr (requires { &Kind::run; }) {
    declared.runs_a_coroutine = true;
    declared.run = [](Self me, void* state) { return make_routine(begin_run(me, static_cast<Kind*>(state))); };
  }
  declared.unreachable_hooks = unreachable_hooks<Kind>();
  declared.messages_with_an_on = messages_with_an_on<Kind>();
}

}  // namespace detail
}  // namespace troupe
