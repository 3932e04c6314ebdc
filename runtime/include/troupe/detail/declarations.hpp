// What a Catalog holds: scripts add to it, and a world reads it back. Nothing here is for users.
#pragma once

#include <deque>

#include <optional>

#include <troupe/assets.hpp>
#include <troupe/detail/kind_declaration.hpp>
#include <troupe/system.hpp>

namespace troupe::detail {

enum class Role : std::uint8_t { message, component };

struct DeclaredRecord {
  const RecordType* type;
  Location where;
  bool is_message = false;
  bool is_component = false;
  std::shared_ptr<const RecordType> owner;  ///< Null for a C++ record.
  bool own = false;                         ///< The scene or a mod declared it first, and not a package.
  std::string mod;
};

struct DeclaredSystem {
  std::string name;
  System function;
  Location where;
  /// Of whatever the function remembers from tick to tick, if it can say.
  std::uint64_t (*digest)(const System& function, const Snapshot& world) = nullptr;
  Int (*bytes)(const System& function) = nullptr;  ///< Likewise.
};

struct Declarations {
  /// Each throws Error if the name is already declared otherwise.
  KindDeclaration& add(KindDeclaration kind);
  void add(const RecordType& type, Role role, const Location& where);
  /// `by` is a mod, or "" for the scene. Where they disagree with each other, a mod's record is "MOD:NAME".
  void add(std::string name, const Settings& fields, Role role, const Location& where,
           const std::optional<std::string>& by = {});

  std::deque<KindDeclaration> kinds;
  std::vector<DeclaredRecord> records;
  std::vector<DeclaredSystem> systems;
  Watchlist watchlist;
  std::vector<std::string> uncopyable;  ///< Kinds and systems.
  std::shared_ptr<const Assets> assets = std::make_shared<Assets>();
};

Declarations& declarations_of(Catalog& catalog);
const Declarations& declarations_of(const Catalog& catalog);

}  // namespace troupe::detail
