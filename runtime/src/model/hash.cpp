// The digest of a world. It goes by names and values, never by layout, and leaves out fields at their defaults, so
// that a record or a kind can gain a field without changing the hashes of old runs.
#include <bit>

#include "model/phases.hpp"
#include "records/fields.hpp"

namespace troupe::detail {
namespace {

std::uint64_t chained(std::uint64_t first, std::uint64_t second) {
  return Random::mix(Random::mix(first) + second + 1);
}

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

/// A sum, so that the order in which fields were declared does not matter.
std::uint64_t digest_record(RecordView record) {
  std::uint64_t sum = 0;
  for (const Field& field : record.type->fields()) {
    visit_field(field, record.data, [&]<class T>(const T& value) {
      if (value != member<T>(field, record.type->defaults())) sum += chained(hash_of(field.name), digest(value));
    });
  }
  return chained(hash_of(record.type->name()), sum);
}

}  // namespace

/// FNV-1a.
std::uint64_t hash_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash;
}

std::uint64_t hash_of(const State& state) {
  std::vector<const Table*> tables;
  for (const auto& table : state.tables) {
    if (table && table->in_use()) tables.push_back(table.get());
  }
  std::uint64_t hash = digest(state.tick);
  state.population.each(state.population.everyone(), [&](Slot slot) {
    std::uint64_t components = 0;
    for (const Table* table : tables) {
      if (const void* row = table->find(slot, Version::published)) components += digest_record({table->type(), row});
    }
    hash = chained(hash, hash_of(state.population.name(slot)));
    hash = chained(hash, digest_record(state.objects[slot].data));
    hash = chained(hash, components);
  });
  return hash;
}

}  // namespace troupe::detail
