// How to ask for a new object. Plain values: any thread.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <troupe/record.hpp>

namespace troupe {

/// A parameter that takes a kind's name, or a C++ kind's struct holding the newborn's private data. It borrows both.
struct KindChoice {
  KindChoice(std::string_view kind) : name(kind) {}
  KindChoice(const std::string& kind) : name(kind) {}
  KindChoice(const char* kind) : name(kind) {}
  template <class T>
  requires std::is_class_v<T> KindChoice(const T& kind) : key(&detail::type_key<T>), data(&kind) {}

  std::string_view name;
  const void* key = nullptr;
  const void* data = nullptr;
};

/// What sets a newborn apart from its kind's defaults.
///
///     me.spawn(Bullet{.speed = 3}, {.has = {Position{10, 20}}, .linked = true});
///     me.spawn("sentry", {.name = "north", .vars = {{"target", "south"}}});
struct SpawnOptions {
  std::string name;  ///< With none, the object gets a unique one.
  std::vector<std::string> tags;
  std::vector<AnyRecord> has;
  std::vector<std::pair<std::string, Value>> vars;
  bool replace = false;  ///< Take the name from its holder, rather than be refused.
  bool linked = false;   ///< Go when the parent goes.
};

}  // namespace troupe
