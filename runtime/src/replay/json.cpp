// It is here because it writes fields as a recording does.
#include <troupe/tools/json.hpp>

#include "replay/format.hpp"

namespace troupe::tools {

struct Json::Tree {
  detail::Json root;
};

Json::Json(Tree tree) : tree_(std::make_unique<Tree>(std::move(tree))) {}
Json::Json() : Json(Tree{}) {}
Json::Json(bool value) : Json(Tree{value}) {}
Json::Json(std::int64_t value) : Json(Tree{value}) {}
Json::Json(std::uint64_t value) : Json(Tree{value}) {}
Json::Json(double value) : Json(Tree{value}) {}
Json::Json(std::string_view text) : Json(Tree{text}) {}
Json::Json(const Json& other) : Json(*other.tree_) {}
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
  tree_ = std::move(other.tree_);
  return *this;
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
  Json json(Tree{detail::Json::object()});
  for (const auto& [key, value] : members) json.tree_->root[std::string(key)] = value.tree_->root;
  return json;
}

Json Json::fields(RecordView record, const Snapshot& world) {
  const detail::FieldStyle for_reading{.text = [](std::string_view text) { return detail::Json(text); },
                                       .ref = [&](Ref ref) { return detail::Json(world.name(ref)); }};
  return Json(Tree{detail::encode_fields(record, for_reading)});
}

void Json::set(std::string_view key, Json value) { tree_->root[std::string(key)] = std::move(value.tree_->root); }
void Json::set_all(const Json& object) { tree_->root.update(object.tree_->root); }

std::string Json::text() const { return tree_->root.dump(-1, ' ', false, detail::Json::error_handler_t::replace); }

}  // namespace troupe::tools
