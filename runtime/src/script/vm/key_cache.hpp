// What a Lua string has been found to name, in one VM.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <troupe/record_type.hpp>

namespace troupe::detail::script {

/// The keys that `self` and refs have built in.
enum class Key : std::uint8_t { none, name, kind, ref, parent, age, alive };

/// At most one of these is set.
struct Meaning {
  const Field* field = nullptr;
  const RecordType* record = nullptr;
  Key key = Key::none;
};

/// Lua keeps one copy of each short string. So while that copy lives its address stands for it, and a look-up compares
/// no text. The scope is the address of whatever the word was asked of.
class KeyCache {
 public:
  const Meaning* find(const void* scope, const void* word) const {
    const Entry& entry = entries_[place_of(scope, word)];
    return entry.word != nullptr ? &entry.meaning : nullptr;
  }

  void add(const void* scope, const void* word, const Meaning& meaning) {
    if (++count_ * 3 > entries_.size()) grow();
    entries_[place_of(scope, word)] = {scope, word, meaning};
  }

  std::size_t bytes() const { return entries_.size() * sizeof(Entry); }

 private:
  struct Entry {
    const void* scope = nullptr;
    const void* word = nullptr;
    Meaning meaning;
  };

  std::size_t place_of(const void* scope, const void* word) const {
    const auto bits = reinterpret_cast<std::uintptr_t>(scope) + reinterpret_cast<std::uintptr_t>(word);
    for (std::size_t at = bits * 0x9e3779b97f4a7c15 >> 40;; ++at) {
      const Entry& entry = entries_[at & mask_];
      if ((entry.word == word && entry.scope == scope) || entry.word == nullptr) return at & mask_;
    }
  }

  void grow() {
    const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(entries_.size() * 2));
    mask_ = entries_.size() - 1;
    for (const Entry& entry : old) {
      if (entry.word != nullptr) entries_[place_of(entry.scope, entry.word)] = entry;
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(16);
  std::size_t mask_ = 15;
  std::size_t count_ = 0;
};

}  // namespace troupe::detail::script
