// What a record looks like at run time, whichever language declared it. Constant once built: any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <troupe/value.hpp>

namespace troupe {

namespace detail {

/// A stretch of a record that owns memory, so that copying its bytes is not enough.
struct Resource {
  std::size_t offset;
  void (*copy)(void* to, const void* from);
  void (*destroy)(void* data);
};

template <class T>
std::vector<Resource> resources_of() {
  if constexpr (std::is_trivially_copyable_v<T>) return {};
  return {{0, [](void* to, const void* from) { new (to) T(*static_cast<const T*>(from)); },
           [](void* data) { static_cast<T*>(data)->~T(); }}};
}

/// The raw material of a RecordType: sample bytes, and the stretches that own memory.
struct Piece {
  const void* sample;
  std::size_t size;
  std::vector<Resource> resources;
};

}  // namespace detail

/// One typed field of a record.
struct Field {
  std::string name;
  FieldType type;
  std::size_t offset;

  Value get(const void* record) const;
  /// Whole numbers convert to integers and integers to numbers. Throws Error for any other mismatch, and for NaN.
  void set(void* record, Value value) const;
};

/// A record's name, fields, defaults and layout. This one description drives checking, scripts, scenes and hashing.
class RecordType {
 public:
  using Rule = void (*)(const void* record);

  /// The pieces are laid end to end, each on an 8-byte boundary.
  RecordType(std::string name, std::uint32_t id, std::vector<Field> fields, const std::vector<detail::Piece>& pieces,
             Rule rule = nullptr);
  RecordType(const RecordType&) = delete;
  RecordType& operator=(const RecordType&) = delete;
  ~RecordType();

  const std::string& name() const { return name_; }
  std::uint32_t id() const { return id_; }
  std::size_t size() const { return size_; }
  const void* defaults() const { return defaults_.data(); }
  const std::vector<Field>& fields() const { return fields_; }
  const Field* find(std::string_view field) const;
  /// Throws Error, naming the nearest match, if there is no such field.
  const Field& field(std::string_view field) const;

  /// True if copying the bytes copies the record.
  bool plain() const { return plain_; }
  /// True if it is one word that needs no checking, which is the quickest kind of message.
  bool bare_word() const { return bare_word_; }
  /// True if a field could hold a value that the world refuses: NaN, an overlong string or list, or what the
  /// record's own check() turns down.
  bool needs_checking() const { return needs_checking_; }
  /// Runs the record's own check(), if it has one.
  void check(const void* record) const {
    if (rule_ != nullptr) rule_(record);
  }
  detail::Piece piece(const void* sample) const { return {sample, size_, resources_}; }
  void construct(void* storage, const void* from) const;
  void assign(void* record, const void* from) const;
  void destroy(void* record) const;

 private:
  std::string name_;
  std::uint32_t id_;
  std::size_t size_ = 0;
  bool plain_ = true;
  bool bare_word_ = false;
  bool needs_checking_ = false;
  Rule rule_;
  std::vector<Field> fields_;
  std::vector<detail::Resource> resources_;
  std::vector<std::uint64_t> defaults_;
};

}  // namespace troupe
