#include "scene/scene_objects.hpp"

#include "base/fail.hpp"
#include "population/ids.hpp"
#include "records/fields.hpp"

namespace troupe::detail {
namespace {

/// Shares a crowd out among the tables that have a `count`, in proportion and with none left over.
class Rescaler {
 public:
  Rescaler(const std::vector<Node>& tables, Int crowd) : crowd_(crowd) {
    for (const Node& table : tables) {
      if (const Node* count = table.find("count")) listed_ += count->integer(0, slot_mask);
    }
    if (listed_ == 0) fail("to change the number of objects, at least one [[object]] needs a `count`");
  }

  Int next(Int count) {
    const Int before = passed_ * crowd_ / listed_;
    return (passed_ += count) * crowd_ / listed_ - before;
  }

 private:
  Int crowd_;
  Int listed_ = 0;
  Int passed_ = 0;
};

class ObjectReader {
 public:
  ObjectReader(const Schema& schema, const Limits& limits, std::optional<Rescaler> rescaler)
      : schema_(schema), limits_(limits), rescaler_(rescaler) {}

  /// Names come first, so that a ref field can name an object that is listed later.
  std::vector<Blueprint> read(const std::vector<Node>& tables) {
    std::vector<std::vector<std::string>> names(tables.size());
    for (std::size_t index = 0; index < tables.size(); ++index) {
      problems_.attempt(tables[index].where(), [&] { names[index] = enrol(tables[index]); });
    }
    std::vector<Blueprint> blueprints;
    for (std::size_t index = 0; index < tables.size(); ++index) {
      problems_.attempt(tables[index].where(), [&] {
        const Blueprint shared = blueprint_of(tables[index]);
        for (std::string& name : names[index]) blueprints.emplace_back(shared).name = std::move(name);
      });
    }
    problems_.throw_if_any();
    return blueprints;
  }

 private:
  struct Holder {
    Birth birth;
    int line;
  };

  std::vector<std::string> enrol(const Node& table) {
    const Node* name = table.find("name");
    const Node* count = table.find("count");
    const Int copies = count == nullptr ? 1 : rescaler_ ? rescaler_->next(count->integer(0)) : count->integer(0);
    if (copies > limits_.population - Int(births_)) {
      (count == nullptr ? table : *count)
          .fail(fmt::format("too many objects; the limit (population) is {}", limits_.population));
    }
    if (name != nullptr && name->text().empty())
      name->fail("a name cannot be empty; leave it out for an automatic one");
    std::vector<std::string> names(static_cast<std::size_t>(copies));
    for (std::size_t copy = 0; copy < names.size(); ++copy) {
      ++births_;
      if (name == nullptr) continue;
      names[copy] = count == nullptr ? name->text() : name->text() + std::to_string(copy + 1);
      check_label(names[copy], limits_);
      const auto [holder, fresh] = holders_.emplace(names[copy], Holder{births_, name->where().line});
      if (!fresh)
        name->fail(fmt::format("duplicate name '{}': it is taken on line {}", names[copy], holder->second.line));
    }
    return names;
  }

  /// A new world gives its first objects its first slots, so their refs are known ahead.
  Ref ref_by_name(const Node& name) const {
    const auto holder = holders_.find(name.text());
    if (holder == holders_.end()) {
      name.fail(unknown("object", name.text(), names_of(holders_, [](const auto& entry) { return entry.first; })));
    }
    return RefCodec::make(0, Origin::outside, holder->second.birth, 0, Slot(holder->second.birth - 1));
  }

  Blueprint blueprint_of(const Node& table) {
    const auto kinds = schema_.catalog().kind_names();
    const Kind* kind = schema_.find_kind(table.at("kind").one_of(kinds));
    if (kind == nullptr) table.at("kind").fail("this kind has a problem of its own");
    Blueprint blueprint(*kind);
    for (const Node& entry : table.entries()) problems_.attempt(entry.where(), [&] { read_entry(entry, blueprint); });
    blueprint.check(schema_, limits_);
    run_checks(table, blueprint);
    return blueprint;
  }

  void run_checks(const Node& table, Blueprint& blueprint) const {
    for (const Behaviour& behaviour : blueprint.kind->behaviours) {
      for (const KindDeclaration::Check& check : behaviour.declared->checks) {
        try {
          check.test(behaviour.state(blueprint.data.data()), schema_.catalog());
        } catch (const Error& error) {
          const Node* setting = table.find(check.var);
          (setting != nullptr ? *setting : table).fail(error.problems().front().message);
        }
      }
    }
  }

  void read_entry(const Node& entry, Blueprint& blueprint) const {
    const std::string& key = entry.key();
    const Node::RefByName refs = [this](const Node& name) { return ref_by_name(name); };
    if (key == "name" || key == "kind" || key == "count") return;
    if (key == "tags") {
      blueprint.tags = std::get<std::vector<std::string>>(entry.value(FieldType::string_list));
    } else if (const Field* var = blueprint.data.type().find(key)) {
      var->set(blueprint.data.data(), entry.value(var->type, refs));
    } else if (const RecordType* component = schema_.find_component(key)) {
      entry.fill(*component, blueprint.component(*component).data(), refs);
    } else {
      entry.fail(unknown("var or component", key, settable_keys(schema_, *blueprint.kind, {"name", "count", "tags"})));
    }
  }

  const Schema& schema_;
  const Limits& limits_;
  std::optional<Rescaler> rescaler_;
  Problems problems_;
  std::map<std::string, Holder> holders_;
  Birth births_ = 0;
};

}  // namespace

SceneObjects read_objects(const std::vector<Node>& tables, const std::shared_ptr<const Schema>& schema,
                          const Limits& limits, std::optional<Int> crowd) {
  ObjectReader reader(*schema, limits, crowd ? std::optional(Rescaler(tables, *crowd)) : std::nullopt);
  return {schema, reader.read(tables)};
}

}  // namespace troupe::detail
