#include "store/blueprint.hpp"

#include "base/fail.hpp"
#include "records/fields.hpp"

namespace troupe::detail {

Blueprint::Blueprint(const Schema& schema, const KindChoice& choice, SpawnOptions&& options, const Scope& names)
    : kind(&schema.kind(choice, names)),
      data(*kind->data),
      name(std::move(options.name)),
      tags(std::move(options.tags)),
      components(std::move(options.has)),
      replace(options.replace),
      linked(options.linked) {
  if (choice.data != nullptr) {
    const Behaviour& own = kind->behaviours.back();
    own.declared->members->assign(own.state(data.data()), choice.data);
    for (const Mirror& mirror : kind->mirrors) {
      if (mirror.behaviour == &own) mirror.var.set(data.data(), mirror.member.get(data.data()));
    }
  }
  lay_over(options.vars, data);
}

AnyRecord& Blueprint::component(const RecordType& type) {
  const auto of_type = [&](const AnyRecord& record) { return &record.type() == &type; };
  if (const auto own = std::ranges::find_if(components, of_type); own != components.end()) return *own;
  const auto inherited = std::ranges::find_if(kind->components, of_type);
  return components.emplace_back(inherited != kind->components.end() ? *inherited : AnyRecord(type));
}

void Blueprint::check(const Schema& schema, const Limits& limits) const {
  check_label(name, limits);
  if (std::ssize(tags) > limits.list_items) fail("too many tags; the limit (list_items) is {}", limits.list_items);
  for (const std::string& tag : tags) check_label(tag, limits);
  check_fields(data, limits);
  for (const AnyRecord& component : components) {
    if (!component) fail("a spawn was given an empty component");
    schema.require(component.type());
    check_fields(component, limits);
  }
}

Int Blueprint::footprint() const {
  Int bytes = std::ssize(name) + detail::footprint(data);
  for (const std::string& tag : tags) bytes += Int{sizeof(std::string)} + std::ssize(tag);
  for (const AnyRecord& component : components) bytes += detail::footprint(component);
  return bytes;
}

void check_label(std::string_view label, const Limits& limits) {
  if (std::ssize(label) > limits.string_bytes) {
    fail("a name or tag has {} bytes; the limit (string_bytes) is {}", label.size(), limits.string_bytes);
  }
}

}  // namespace troupe::detail
