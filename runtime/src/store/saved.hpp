// What scripts keep beyond the run, through the module `store`. Turns read it, and the commit writes it.
#pragma once

#include "base/identity.hpp"
#include "data/formats.hpp"

namespace troupe::detail {

class Saved {
 public:
  static constexpr Int most_bytes = 8 << 20;

  Saved() = default;
  explicit Saved(const Datum::Table& values) : values_(values), bytes_(bytes_of(Datum::of(values)) - bytes_of({})) {}

  const Datum::Table& values() const { return values_; }
  Int bytes() const { return bytes_; }
  /// It differs whenever the values may, through restores too. It starts at 0.
  Int edition() const { return edition_; }

  /// Nil removes the key. Returns false, and changes nothing, if there is no room.
  bool set(const Datum::Key& key, Datum value) {
    const auto size = [&](const Datum& datum) { return bytes_of(Datum::of({{key, datum}})) - bytes_of({}); };
    const auto old = values_.find(key);
    const Int growth = (value.is_nil() ? 0 : size(value)) - (old == values_.end() ? 0 : size(old->second));
    if (growth > 0 && bytes_ + growth > most_bytes) return false;
    bytes_ += growth;
    value.is_nil() ? void(values_.erase(key)) : void(values_[key] = std::move(value));
    edition_ = Int(new_identity());
    return true;
  }

 private:
  Datum::Table values_;
  Int bytes_ = 0;
  Int edition_ = 0;
};

}  // namespace troupe::detail
