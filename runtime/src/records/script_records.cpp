// The types of the records that scripts declare. One declaration has one type for as long as anything uses it, in
// however many scenes. That is what lets a script go on through a reload, holding the messages and views that it had.
#include <mutex>

#include "base/fail.hpp"
#include "records/fields.hpp"

namespace troupe::detail {
namespace {

/// A letter names its type in 16 bits.
constexpr std::size_t most_record_types = 1 << 16;

bool is_declared_as(const RecordType& type, const std::string& name, const Settings& fields) {
  const auto same = [&](const Field& field, const auto& given) {
    return field.name == given.first && field.get(type.defaults()) == given.second;
  };
  return type.name() == name && std::ranges::equal(type.fields(), fields, same);
}

}  // namespace

std::shared_ptr<const RecordType> script_record(const std::string& name, const Settings& fields) {
  static std::mutex mutex;
  static std::vector<std::weak_ptr<const RecordType>> places;
  const std::scoped_lock lock(mutex);
  for (const auto& place : places) {
    if (auto type = place.lock(); type && is_declared_as(*type, name, fields)) return type;
  }

  const auto free =
      std::size_t(std::ranges::find_if(places, [](const auto& place) { return place.expired(); }) - places.begin());
  const std::size_t id = native_records().size() + free;
  if (id >= most_record_types) fail("there are too many records");
  LayoutBuilder layout;
  std::vector<Field> laid_out;
  for (const auto& [field, value] : fields) laid_out.push_back({field, field_type_of(value), layout.add(value)});
  auto type = layout.build(name, static_cast<std::uint32_t>(id), std::move(laid_out));
  (free < places.size() ? places[free] : places.emplace_back()) = type;
  return type;
}

}  // namespace troupe::detail
