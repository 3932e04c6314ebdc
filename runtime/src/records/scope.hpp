// Whose names a name is among. A mod's kind, record or asset keeps its name unless that is taken, and is then
// "MOD:NAME". To the mod's own objects, and to what they spawn, the plain name still means the mod's. Any thread.
#pragma once

#include <string>
#include <string_view>

namespace troupe::detail {

struct Scope {
  std::string qualified(std::string_view name) const { return mod + ':' + std::string(name); }

  /// What find(name) gives, or first what it gives for the mod's own of that name.
  template <class Find>
  auto find(std::string_view name, Find find_exactly) const {
    if (const auto own = mod.empty() ? decltype(find_exactly(name))() : find_exactly(qualified(name))) return own;
    return find_exactly(name);
  }

  /// A name as the mod writes it.
  std::string_view local_name(std::string_view name) const {
    const bool own = !mod.empty() && name.starts_with(mod) && name.substr(mod.size()).starts_with(':');
    return own ? name.substr(mod.size() + 1) : name;
  }

  std::string mod;  ///< Empty for the scene itself.
};

}  // namespace troupe::detail
