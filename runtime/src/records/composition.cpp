// Merges a kind with the behaviours that it uses.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/fail.hpp"
#include "records/fields.hpp"
#include "records/schema.hpp"

namespace troupe::detail {
namespace {

using Lineage = std::vector<const KindDeclaration*>;

const KindDeclaration& used_by(const KindDeclaration& user, const std::string& name, const Schema& schema) {
  const auto& all = schema.declared().kinds;
  const auto found = std::ranges::find(all, name, &KindDeclaration::name);
  if (found == all.end()) fail_at(user.where, "{}", unknown("kind", name, schema.catalog().kind_names()));
  return *found;
}

/// Lists each kind once, after all that it uses.
void trace_uses(const KindDeclaration& kind, const Schema& schema, bool backwards, Lineage& path, Lineage& found) {
  if (const auto again = std::ranges::find(path, &kind); again != path.end()) {
    const auto circle = names_of(Lineage(again, path.end()), &KindDeclaration::name);
    fail_at(kind.where, "`uses` goes round in a cycle: {} uses {}", fmt::join(circle, " uses "), kind.name);
  }
  if (std::ranges::find(found, &kind) != found.end()) return;
  path.push_back(&kind);
  std::vector<std::string> uses = kind.uses;
  if (backwards) std::ranges::reverse(uses);
  for (const std::string& name : uses) trace_uses(used_by(kind, name, schema), schema, backwards, path, found);
  path.pop_back();
  found.push_back(&kind);
}

std::vector<Behaviour> behaviours_of(const KindDeclaration& kind, const Schema& schema) {
  Lineage path;
  Lineage used_first;
  Lineage users_first;
  trace_uses(kind, schema, false, path, used_first);
  // Reversing a backwards trace puts each kind before all that it uses, and keeps `uses` lists in their order.
  trace_uses(kind, schema, true, path, users_first);
  std::ranges::reverse(users_first);

  std::vector<Behaviour> behaviours;
  for (const KindDeclaration* declared : used_first) {
    const auto rank = std::size_t(std::ranges::find(users_first, declared) - users_first.begin());
    behaviours.push_back({declared, declared->shared.get(), 0, rank, schema.scope_of(declared->mod)});
  }
  return behaviours;
}

void merge_components(Kind& kind, const KindDeclaration& declared, const Schema& schema, Problems& problems) {
  for (const KindDeclaration::Component& component : declared.has) {
    problems.attempt(declared.where, [&] {
      const RecordType& type = schema.component(component.name);
      auto merged = std::ranges::find_if(kind.components, [&](const AnyRecord& had) { return &had.type() == &type; });
      if (merged == kind.components.end()) merged = kind.components.emplace(merged, type);
      lay_over(component.fields, *merged);
    });
  }
}

void lay_out_members(Kind& kind, LayoutBuilder& layout, std::vector<Field>& vars) {
  for (Behaviour& behaviour : kind.behaviours) {
    const auto& members = behaviour.declared->members;
    if (!members) continue;
    behaviour.offset = layout.add(members->piece(members->defaults()));
    for (Field member : behaviour.declared->member_vars) {
      member.offset += behaviour.offset;
      const auto first = std::ranges::find(vars, member.name, &Field::name);
      if (first == vars.end()) {
        vars.push_back(member);
      } else {
        kind.mirrors.push_back({&behaviour, *first, member});
      }
    }
  }
}

/// A mod cannot know what the scene and other mods will call theirs.
bool hides_component(const std::string& var, const KindDeclaration& kind, const Schema& schema) {
  const DeclaredRecord* record = schema.find_record(var);
  return record != nullptr && record->is_component && (!record->own || record->mod == kind.mod);
}

void merge_vars(Kind& kind, const Schema& schema, Problems& problems) {
  LayoutBuilder layout;
  std::vector<Field> vars;
  lay_out_members(kind, layout, vars);
  for (const Behaviour& behaviour : kind.behaviours) {
    for (const auto& [name, value] : behaviour.declared->vars) {
      if (std::ranges::find(vars, name, &Field::name) != vars.end()) continue;
      vars.push_back({name, field_type_of(value), layout.add(value)});
    }
  }
  const auto draft = layout.build(kind.name, 0, vars);
  AnyRecord defaults(*draft);
  for (const Behaviour& behaviour : kind.behaviours) {
    const Location& where = behaviour.declared->where;
    for (const auto& var : behaviour.declared->vars) {
      problems.attempt(where, [&] {
        refuse_reserved(var.first, "var", where);
        if (hides_component(var.first, *behaviour.declared, schema))
          fail("the var '{}' has the name of a component", var.first);
        defaults.set(var.first, var.second);
      });
    }
  }
  kind.data = std::make_shared<RecordType>(kind.name, 0, vars, std::vector{draft->piece(defaults.data())});
  const auto ref = std::ranges::find(kind.data->fields(), FieldType::ref, &Field::type);
  if (ref != kind.data->fields().end()) kind.first_ref = &*ref;
}

void bind_calls(Kind& kind, const Behaviour& behaviour, const Schema& schema, Problems& problems) {
  const KindDeclaration& declared = *behaviour.declared;
  if (declared.start != nullptr) kind.starts.push_back({declared.start, &behaviour});
  if (declared.tick != nullptr) kind.ticks.push_back({declared.tick, &behaviour});
  if (declared.stop != nullptr) kind.stops.push_back({declared.stop, &behaviour});
  kind.has_run = kind.has_run || declared.run != nullptr;
  kind.looks_back = kind.looks_back || declared.looks_back;
  for (const KindDeclaration::Handler& handler : declared.handlers) {
    problems.attempt(handler.where, [&] {
      Kind::Handlers& chain = kind.handlers[schema.message(handler.message).id()];
      chain.push_back({handler.handle, &behaviour});
      std::ranges::sort(chain, {}, [](const auto& call) { return call.behaviour->rank; });
    });
  }
}

}  // namespace

Kind compose(const KindDeclaration& declared, const Schema& schema, Problems& problems) {
  Kind kind{.name = declared.name, .where = declared.where, .on_crash = declared.on_crash};
  kind.behaviours = behaviours_of(declared, schema);
  kind.handlers.resize(schema.types().size());
  merge_vars(kind, schema, problems);
  for (const Behaviour& behaviour : kind.behaviours) {
    for (const std::string& tag : behaviour.declared->tags) {
      if (std::ranges::find(kind.tags, tag) == kind.tags.end()) kind.tags.push_back(tag);
    }
    merge_components(kind, *behaviour.declared, schema, problems);
    bind_calls(kind, behaviour, schema, problems);
  }
  for (const Kind::Handlers& chain : kind.handlers) {
    kind.only_handlers.push_back(chain.size() == 1 && !kind.has_run ? chain.front().function : nullptr);
  }
  for (const AnyRecord& component : kind.components) {
    problems.attempt(declared.where, [&] { component.type().check(component.data()); });
  }
  return kind;
}

}  // namespace troupe::detail
