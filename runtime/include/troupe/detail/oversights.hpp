// Finds the functions of a C++ kind that Troupe will never call, so that their author can be warned. None of this may
// stop a kind from compiling, since any of them may be a helper. Nothing here is for users.
#pragma once

#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <troupe/self.hpp>

namespace troupe::detail {

struct HookNames {
  int start, tick, stop, run;
};

/// In here a hook's name is ambiguous if the kind has it too, since names are looked up before access is checked.
template <class Kind>
struct BesideHookNames : Kind, HookNames {};

/// The hooks that the kind names, but that have no one public address. A final kind keeps its secrets.
template <class Kind>
std::vector<std::string_view> unreachable_hooks() {
  std::vector<std::string_view> found;
  if constexpr (std::is_class_v<Kind> && !std::is_final_v<Kind>) {
    using Both = BesideHookNames<Kind>;
    const auto note = [&](std::string_view hook, bool absent, bool bound, bool enumerator) {
      if (!absent && !bound && !enumerator) found.push_back(hook);
    };
    // clang-format off
    note("start", requires { &Both::start; }, requires { &Kind::start; }, requires { +Kind::start; });
    note("tick", requires { &Both::tick; }, requires { &Kind::tick; }, requires { +Kind::tick; });
    note("stop", requires { &Both::stop; }, requires { &Kind::stop; }, requires { +Kind::stop; });
    note("run", requires { &Both::run; }, requires { &Kind::run; }, requires { +Kind::run; });
    // clang-format on
  }
  return found;
}

// C++ cannot list the overloads of `on`, but to resolve a call it tries the arguments on every one. So we pose a call
// whose message converts to any record. Each conversion that is tried instantiates a variable, and that variable's
// initializer notes the record before main() starts.

/// Unlike type_of, this leaves a record that nothing else uses unregistered.
template <Literal Name, auto... Members>
std::string_view name_in(Record<Name, Members...> /*record*/) {
  return Name.letters.data();
}

template <class Kind>
std::vector<std::string_view>& noted_messages() {
  static std::vector<std::string_view> names;
  return names;
}

template <class Kind, class Message>
inline const bool noted = (noted_messages<Kind>().push_back(detail::name_in(typename Message::record{})), true);

/// To learn what this returns, the compiler must instantiate its body.
template <class Kind, IsRecord Message>
auto note_message() {
  return noted<Kind, Message>;
}

template <class Kind>
struct EveryMessage {
  template <class Message, class = decltype(note_message<Kind, std::remove_cv_t<Message>>())>
  operator Message&() const volatile;
};

class NoSelf {
  operator Self&() const;  // Private, which counts only once an overload has been chosen.
};

/// The names of the records for which the kind has an `on` that is no template.
template <class Kind>
std::vector<std::string_view> messages_with_an_on() {
  // The calls must fail, or a template `on` might be instantiated for a message that it cannot take. So there is no
  // Self to be had, and the message is a volatile rvalue, which `auto&` and `const auto&` refuse.
  using Message = volatile EveryMessage<Kind>;
  std::ignore = requires(Kind & kind) { kind.on(NoSelf{}, std::declval<Message>()); };
  std::ignore = requires(Kind & kind, Ref from) { kind.on(NoSelf{}, std::declval<Message>(), from); };
  return noted_messages<Kind>();
}

}  // namespace troupe::detail
