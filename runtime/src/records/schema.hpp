// A catalog with every name resolved and every `uses` merged: the form that turns run from. Constant: any thread.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <unordered_map>

#include <troupe/catalog.hpp>

#include "records/revisions.hpp"
#include "records/scope.hpp"

namespace troupe::detail {

class Problems;

/// One declared kind, as a behaviour within a composed one.
struct Behaviour {
  const KindDeclaration* declared;
  void* shared;
  std::size_t offset;  ///< Of its C++ struct in the object's data.
  std::size_t rank;    ///< Its place in the order in which behaviours get a message.
  std::uint16_t scope;

  void* state(void* data) const { return shared != nullptr ? shared : static_cast<std::byte*>(data) + offset; }
};

template <class Function>
struct Call {
  Function function;
  const Behaviour* behaviour;
};

/// A var that two C++ behaviours both hold as a member. The second member is kept equal to the first.
struct Mirror {
  const Behaviour* behaviour;
  Field var;
  Field member;
};

/// A kind with the behaviours that it uses merged in.
struct Kind {
  using Hooks = std::vector<Call<KindDeclaration::Hook>>;
  using Handlers = std::vector<Call<KindDeclaration::Handle>>;

  std::string name;
  std::size_t number = 0;  ///< Its place among those that were declared.
  Location where;
  OnCrash on_crash = OnCrash::restart;
  std::vector<std::string> tags;
  std::vector<AnyRecord> components;
  std::shared_ptr<const RecordType> data;  ///< An object's private data. Its fields are the vars.
  const Field* first_ref = nullptr;        ///< Among those.
  std::vector<Behaviour> behaviours;       ///< Used ones first, and the kind's own last.
  std::vector<Mirror> mirrors;
  Hooks starts;
  Hooks ticks;
  Hooks stops;
  bool has_run = false;
  bool looks_back = false;
  std::vector<Handlers> handlers;  ///< By record id, each list by rank.
  /// By record id too. Null unless the list has just one, and the kind has no `run` that may want the message as well.
  std::vector<KindDeclaration::Handle> only_handlers;
};

/// Everything that a world's objects can be, send and have.
class Schema {
 public:
  /// A schema that has problems is good only for finding more of them.
  Schema(Catalog catalog, Model model, Problems& problems);
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;

  /// Each of these throws Error, naming the nearest match, if there is no such thing.
  const Kind& kind(const KindChoice& choice, const Scope& scope = {}) const;
  const RecordType& message(std::string_view name) const;
  const RecordType& component(std::string_view name) const;
  const RecordType& record(std::string_view name) const;

  /// By number.
  const std::vector<const Kind*>& kinds() const { return kinds_by_number_; }
  const Kind* find_kind(std::string_view name) const;
  const DeclaredRecord* find_record(std::string_view name) const;
  const RecordType* find_component(std::string_view name) const;
  std::vector<std::string> component_names() const;
  /// The name of the record that the scope means by this one.
  std::string_view record_name(std::string_view name, const Scope& scope) const;
  /// True if that differs between scopes.
  bool is_contested(std::string_view record) const;

  /// Every type that can be sent, by id, with gaps. C++ records work unlisted, unless another has taken their name.
  const std::vector<const RecordType*>& types() const { return types_; }
  bool admits(const RecordType& type) const { return type.id() < type_count_ && types_[type.id()] == &type; }
  void require(const RecordType& type) const {
    if (!admits(type)) refuse(type);
  }

  [[noreturn]] static void refuse(const RecordType& type);

  /// The scene's is the first.
  const std::vector<Scope>& scopes() const { return scopes_; }
  /// The scene's, for a mod that has no kinds here.
  std::uint16_t scope_of(std::string_view mod) const;
  Model model() const { return model_; }
  const Catalog& catalog() const { return catalog_; }
  const Declarations& declared() const { return declared_; }
  const Assets& assets() const { return catalog_.assets(); }

 private:
  void index_records();
  const RecordType& record_in_role(std::string_view name, std::string_view role, bool DeclaredRecord::*plays) const;

  Catalog catalog_;
  const Declarations& declared_ = declarations_of(catalog_);
  Model model_;
  std::vector<const RecordType*> types_;
  std::uint32_t type_count_ = 0;
  std::vector<Scope> scopes_{1};
  std::map<std::string_view, const DeclaredRecord*> records_;
  std::map<std::string_view, Kind> kinds_;
  std::vector<const Kind*> kinds_by_number_;
  std::unordered_map<const void*, const Kind*> kinds_by_key_;
};

/// Merges the kind with all that it uses.
Kind compose(const KindDeclaration& declared, const Schema& schema, Problems& problems);

/// The kind's vars, every component, and these: the candidates for a misspelt key.
std::vector<std::string> settable_keys(const Schema& schema, const Kind& kind, const std::vector<std::string>& others);

/// The keys that `self`, refs, spawns and scenes use, which no component or var can have.
const std::vector<std::string>& reserved_keys();
void refuse_reserved(std::string_view name, std::string_view what, const Location& where);

}  // namespace troupe::detail
