// Records: the messages and components of a game. Plain values: any thread.
#pragma once

#include <array>
#include <string_view>

#include <troupe/detail/blocks.hpp>
#include <troupe/detail/reflection.hpp>

namespace troupe {

/// Declares a struct to be a record. The fields take their names, types and defaults from the members.
///
///     struct Shot {
///       Int damage = 1;
///       using record = Record<"shot", &Shot::damage>;
///     };
///
/// A member may be a type that wraps a field's, if it says `using stored_as = Number` or the like. If the struct has
/// `void check() const`, that is called wherever the record enters the world, and throws Error to refuse it.
///
/// A record that grows after scripts have come to rely on it says `static constexpr std::size_t original_fields = N`.
/// Scripts may leave the later fields out when they declare it, and while those are at their defaults, do not meet them
/// in `pairs`, in `print` or in a copy to another record.
template <detail::Literal Name, auto... Members>
struct Record {
  template <class T>
  static const RecordType& describe() {
    static_assert(!detail::HasMoreMembersThan<T, Members...>, "a Record must list every member of its struct");
    const T sample{};
    std::vector<Field> fields{detail::field_of<Members>(sample)...};
    if constexpr (requires { T::original_fields; }) {
      for (std::size_t at = T::original_fields; at < fields.size(); ++at) fields[at].added = true;
    }
    return detail::register_record(Name.letters.data(), std::move(fields), detail::piece_of(sample),
                                   detail::rule_of<T>());
  }
};

/// A struct with a `using record = Record<...>`. Nothing else can be sent, or be a component.
template <class T>
concept IsRecord = requires {
  typename T::record;
};

template <IsRecord T>
const RecordType& type_of() {
  const RecordType* type = detail::registered_at_start<T>;
  return type != nullptr ? *type : detail::registered<T>();  // It is null for some of the time before main().
}

/// A parameter that takes any record. It borrows the record, so don't keep one.
struct RecordView {
  template <IsRecord T>
  RecordView(const T& record) : type(&type_of<T>()), data(&record) {}
  RecordView(const RecordType& record_type, const void* record) : type(&record_type), data(record) {}

  const RecordType* type;
  const void* data;
};

/// A record of any type, by value: the way for C++ to use a record that only a script declares.
///
///     me.send("gate", me.world().make("knock").set("times", 3));
class AnyRecord {
 public:
  AnyRecord() = default;
  AnyRecord(RecordView record) : type_(record.type) {
    if (!inside()) storage_.heap = detail::take_block(type_->size());
    type_->construct(data(), record.data);
  }
  template <IsRecord T>
  AnyRecord(const T& record) : AnyRecord(RecordView(record)) {}
  /// A record with every field at its default.
  explicit AnyRecord(const RecordType& type) : AnyRecord(RecordView(type, type.defaults())) {}
  AnyRecord(const AnyRecord& other);
  AnyRecord(AnyRecord&& other) noexcept : type_(std::exchange(other.type_, nullptr)), storage_(other.storage_) {}
  AnyRecord& operator=(AnyRecord other) noexcept {
    std::swap(type_, other.type_);
    std::swap(storage_, other.storage_);
    return *this;
  }
  ~AnyRecord() {
    if (type_ != nullptr && !inside()) release();
  }

  explicit operator bool() const { return type_ != nullptr; }
  operator RecordView() const { return {*type_, data()}; }
  const RecordType& type() const { return *type_; }
  const void* data() const { return inside() ? storage_.words.data() : storage_.heap; }
  void* data() { return inside() ? storage_.words.data() : storage_.heap; }

  /// Both throw Error for an unknown field, and `set` for a value of the wrong type.
  Value get(std::string_view field) const { return type_->field(field).get(data()); }
  AnyRecord& set(std::string_view field, Value value);

  /// The struct inside, or null if this is another type of record.
  template <IsRecord T>
  const T* as() const {
    return type_ == &type_of<T>() ? static_cast<const T*>(data()) : nullptr;
  }

 private:
  union Storage {
    std::array<std::uint64_t, RecordType::small_words> words;
    void* heap;
  };

  bool inside() const { return type_->small(); }
  void release();

  const RecordType* type_ = nullptr;
  Storage storage_{};
};

}  // namespace troupe
