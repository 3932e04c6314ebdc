// The kinds, records and systems that a world is made from. Fill it on one thread, before the world starts.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <troupe/assets.hpp>
#include <troupe/detail/declarations.hpp>
#include <troupe/system.hpp>

namespace troupe {

template <class Kind>
class KindBuilder;

/// A C++ kind is a struct, which is copied for each spawn and restart. Its members are its private data, and it may
/// have any of these public functions:
///
///     void start(Self me);  void tick(Self me);  void stop(Self me);
///     Sequence run(Self me);                         // or, in stages: Self::Next run(Self me);
///     void on(Self me, const Shot& shot, Ref from);  // `from` is optional
///     bool on(Self me, Shot& shot);                  // may edit it; true keeps it from the behaviours that I use
///
///     catalog.kind<Sentry>("sentry").tags("enemy").has(Armour{.plates = 2}).vars<&Sentry::target>().handles<Shot>();
class Catalog {
 public:
  /// Starts with the built-in records.
  Catalog();

  /// An object spawned by the kind's name starts as a copy of `prototype`: the place for shared, constant tables.
  template <class Kind>
  KindBuilder<Kind> kind(std::string name, const Kind& prototype = {}, Location where = Location::here()) {
    auto& declared = declared_.add({.name = std::move(name), .where = std::move(where)});
    declared.key = &detail::type_key<Kind>;
    declared.members =
        std::make_shared<RecordType>(declared.name, 0, std::vector<Field>{}, std::vector{detail::piece_of(prototype)});
    detail::bind_hooks<Kind>(declared);
    return {*this, declared};
  }

  /// Makes records known by name to scripts and scenes. `has` and `handles` do this too.
  template <IsRecord... Ts>
  void messages(const Location& where = Location::here()) {
    (declared_.add(type_of<Ts>(), detail::Role::message, where), ...);
  }
  template <IsRecord... Ts>
  void components(const Location& where = Location::here()) {
    (declared_.add(type_of<Ts>(), detail::Role::component, where), ...);
  }

  /// Systems run in the order in which they are added.
  void system(std::string name, System function, Location where = Location::here());
  /// For a kind or system whose copies would share something that changes, such as an open file. No checkpoint that
  /// holds one can be restored. Throws Error unless one of that name has been added.
  void uncopyable(std::string kind_or_system, const Location& where = Location::here());
  void assets(Assets assets);

  /// What has been declared so far.
  std::vector<std::string> kind_names() const;
  const Assets& assets() const { return *declared_.assets; }

 private:
  friend detail::Declarations& detail::declarations_of(Catalog& catalog);
  friend const detail::Declarations& detail::declarations_of(const Catalog& catalog);

  detail::Declarations declared_;
};

/// Finishes the declaration that Catalog::kind began.
template <class Kind>
class KindBuilder {
 public:
  KindBuilder(Catalog& catalog, detail::KindDeclaration& declared) : catalog_(catalog), declared_(declared) {}

  template <class... Names>
  KindBuilder& tags(const Names&... names) {
    (declared_.tags.emplace_back(names), ...);
    return *this;
  }
  /// Other kinds, in either language, as behaviours of this one.
  template <class... Names>
  KindBuilder& uses(const Names&... kinds) {
    (declared_.uses.emplace_back(kinds), ...);
    return *this;
  }
  template <IsRecord... Ts>
  KindBuilder& has(const Ts&... components) {
    catalog_.components<Ts...>(declared_.where);
    (add_component(components), ...);
    return *this;
  }
  /// Members that scenes, spawns and scripts can set by name, and that count in the world's hash.
  template <auto... Members>
  KindBuilder& vars() {
    const auto& prototype = *static_cast<const Kind*>(declared_.members->defaults());
    (add_var(detail::field_of<Members>(prototype)), ...);
    return *this;
  }
  /// Members that a reload sets from the new prototype, in living objects too: the shared tables that config fills.
  template <auto... Members>
  KindBuilder& refreshes() {
    declared_.refresh = [](void* state, const void* prototype) {
      ((static_cast<Kind*>(state)->*Members = static_cast<const Kind*>(prototype)->*Members), ...);
    };
    return *this;
  }

  /// A var that is no member, or a new default for a var of a behaviour that I use.
  KindBuilder& var(std::string name, Value initial) {
    declared_.vars.emplace_back(std::move(name), std::move(initial));
    return *this;
  }
  /// Has `test(const Kind&, const Catalog&)` look at each such object that a scene lists. An Error that it throws
  /// refuses the scene, at the line that sets `var`, and spares the object the checks that follow.
  template <class Test>
  KindBuilder& check(std::string var, Test test) {
    declared_.checks.push_back({std::move(var), [test](const void* state, const Catalog& catalog) {
                                  test(*static_cast<const Kind*>(state), catalog);
                                }});
    return *this;
  }
  template <IsRecord... Ts>
  KindBuilder& handles() {
    catalog_.messages<Ts...>(declared_.where);
    (declared_.handlers.push_back({type_of<Ts>().name(), &handle<Ts>, declared_.where}), ...);
    return *this;
  }
  /// For a message that only a script declares. It goes to `on(Self, const AnyRecord&)`.
  KindBuilder& handles(std::string message) {
    declared_.handlers.push_back({std::move(message), &handle_any, declared_.where});
    return *this;
  }
  KindBuilder& on_crash(OnCrash policy) {
    declared_.on_crash = policy;
    return *this;
  }

 private:
  template <class T>
  static bool handle(Self me, void* state, const RecordType& /*type*/, void* message) {
    return detail::call_handler(*static_cast<Kind*>(state), me, *static_cast<T*>(message));
  }
  static bool handle_any(Self me, void* state, const RecordType& type, void* message) {
    AnyRecord copy(RecordView(type, message));
    const bool kept = detail::call_handler(*static_cast<Kind*>(state), me, copy);
    type.assign(message, copy.data());
    return kept;
  }

  void add_component(RecordView component) {
    auto& added = declared_.has.emplace_back();
    added.name = component.type->name();
    for (const Field& field : component.type->fields())
      added.fields.emplace_back(field.name, field.get(component.data));
  }
  void add_var(const Field& member) {
    declared_.member_vars.push_back(member);
    var(member.name, member.get(declared_.members->defaults()));
  }

  Catalog& catalog_;
  detail::KindDeclaration& declared_;
};

}  // namespace troupe
