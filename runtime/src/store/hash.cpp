#include "store/hash.hpp"

#include <bit>

#include "records/fields.hpp"

namespace troupe::detail {
namespace {

std::uint64_t digest(Int value) { return static_cast<std::uint64_t>(value); }
std::uint64_t digest(Number value) { return value == 0 ? 0 : std::bit_cast<std::uint64_t>(value); }
std::uint64_t digest(bool value) { return value ? 1 : 0; }
std::uint64_t digest(const std::string& value) { return hash_of(value); }
std::uint64_t digest(Vec value) { return chained(digest(value.x), digest(value.y)); }
std::uint64_t digest(Ref value) { return RefCodec::digest(value); }

template <class T>
std::uint64_t digest(const std::vector<T>& list) {
  std::uint64_t hash = list.size();
  for (const T& item : list) hash = chained(hash, digest(item));
  return hash;
}

}  // namespace

/// A sum, so that the order in which fields were declared does not matter.
std::uint64_t hash_of(RecordView record) {
  std::uint64_t sum = 0;
  for (const Field& field : record.type->fields()) {
    visit_field(field, record.data, [&]<class T>(const T& value) {
      if (value != member<T>(field, record.type->defaults())) sum += chained(hash_of(field.name), digest(value));
    });
  }
  return chained(hash_of(record.type->name()), sum);
}

/// FNV-1a.
std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash;
}

std::uint64_t hash_of(const Store& store) {
  std::vector<const Table*> tables;
  store.components.each([&](const Table& table) { tables.push_back(&table); });
  std::uint64_t hash = digest(store.tick);
  store.population.each([&](Slot slot) {
    std::uint64_t components = 0;
    for (const Table* table : tables) {
      if (const void* row = table->find(slot, Version::published))
        components += hash_of(RecordView(table->type(), row));
    }
    hash = chained(hash, hash_of(store.population.name(slot)));
    hash = chained(hash, hash_of(store.objects[slot].data));
    hash = chained(hash, components);
  });
  return hash;
}

}  // namespace troupe::detail
