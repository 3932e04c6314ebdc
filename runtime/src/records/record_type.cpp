// The layout of records, and the registry of those that C++ declares.
#include <cstring>

#include "base/fail.hpp"
#include "records/fields.hpp"

namespace troupe {
namespace {

constexpr std::size_t word_bytes = sizeof(std::uint64_t);

std::size_t padded(std::size_t bytes) { return (bytes + word_bytes - 1) / word_bytes * word_bytes; }

void copy_each(const std::vector<detail::Resource>& resources, std::byte* to, const void* from) {
  for (const auto& resource : resources) {
    resource.copy(to + resource.offset, static_cast<const std::byte*>(from) + resource.offset);
  }
}

std::vector<std::unique_ptr<RecordType>>& registry() {
  static std::vector<std::unique_ptr<RecordType>> types;
  return types;
}

bool can_be_refused(const Field& field) {
  return field.type != FieldType::integer && field.type != FieldType::boolean && field.type != FieldType::ref;
}

std::vector<std::size_t> offsets_of_numbers(const std::vector<Field>& fields) {
  std::vector<std::size_t> offsets;
  for (const Field& field : fields) {
    if (field.type == FieldType::number || field.type == FieldType::vec) offsets.push_back(field.offset);
    if (field.type == FieldType::vec) offsets.push_back(field.offset + offsetof(Vec, y));
  }
  return offsets;
}

}  // namespace

RecordType::RecordType(std::string name, std::uint32_t id, std::vector<Field> fields,
                       const std::vector<detail::Piece>& pieces, detail::Rule rule)
    : Layout(id, pieces, rule, std::ranges::any_of(fields, can_be_refused)),
      name_(std::move(name)),
      fields_(std::move(fields)),
      numbers_(offsets_of_numbers(fields_)) {}

const Field* RecordType::find(std::string_view field) const {
  const auto found = std::ranges::find(fields_, field, &Field::name);
  return found == fields_.end() ? nullptr : &*found;
}

const Field& RecordType::field(std::string_view field) const {
  if (const Field* found = find(field)) return *found;
  detail::fail("{}", unknown(name_ + " field", field, detail::names_of(fields_, &Field::name)));
}

detail::Layout::Layout(std::uint32_t id, const std::vector<Piece>& pieces, Rule rule, bool has_fields_to_check)
    : id_(id), needs_checking_(rule != nullptr || has_fields_to_check), rule_(rule) {
  for (const detail::Piece& piece : pieces) size_ = padded(size_) + piece.size;
  defaults_.resize(size_ / word_bytes + 1);
  std::size_t offset = 0;
  for (const detail::Piece& piece : pieces) {
    std::byte* place = reinterpret_cast<std::byte*>(defaults_.data()) + offset;
    if (piece.size > 0) std::memcpy(place, piece.sample, piece.size);
    copy_each(piece.resources, place, piece.sample);
    for (const auto& resource : piece.resources) {
      resources_.push_back({offset + resource.offset, resource.copy, resource.destroy});
    }
    offset += padded(piece.size);
  }
  plain_ = resources_.empty();
  small_ = plain_ && size_ <= small_words * word_bytes;
  few_words_ = size_ % word_bytes == 0 && size_ <= 8 * word_bytes;
}

detail::Layout::~Layout() { destroy(defaults_.data()); }

void detail::Layout::copy_resources(void* storage, const void* from) const {
  copy_each(resources_, static_cast<std::byte*>(storage), from);
}

void detail::Layout::destroy(void* record) const {
  for (const auto& resource : resources_) resource.destroy(static_cast<std::byte*>(record) + resource.offset);
}

AnyRecord::AnyRecord(const AnyRecord& other) : type_(other.type_), storage_(other.storage_) {
  if (type_ == nullptr || inside()) return;
  // The copy of a C++ kind's struct may throw.
  const auto free = [&](void* memory) { detail::give_back_block(memory, type_->size()); };
  std::unique_ptr<void, decltype(free)> memory(detail::take_block(type_->size()), free);
  type_->construct(memory.get(), other.storage_.heap);
  storage_.heap = memory.release();
}

void AnyRecord::release() {
  type_->destroy(storage_.heap);
  detail::give_back_block(storage_.heap, type_->size());
}

AnyRecord& AnyRecord::set(std::string_view field, Value value) {
  type_->field(field).set(data(), std::move(value));
  return *this;
}

namespace detail {

std::size_t LayoutBuilder::add(const Piece& piece) {
  pieces_.push_back(piece);
  return std::exchange(size_, size_ + padded(piece.size));
}

std::size_t LayoutBuilder::add(const Value& sample) {
  return add(std::visit([](const auto& held) { return piece_of(held); }, sample));
}

std::shared_ptr<const RecordType> LayoutBuilder::build(std::string name, std::uint32_t id,
                                                       std::vector<Field> fields) const {
  return std::make_shared<RecordType>(std::move(name), id, std::move(fields), pieces_);
}

const RecordType& register_record(std::string name, std::vector<Field> fields, const Piece& piece, Rule rule) {
  const auto id = static_cast<std::uint32_t>(registry().size());
  return *registry().emplace_back(
      std::make_unique<RecordType>(std::move(name), id, std::move(fields), std::vector{piece}, rule));
}

const std::vector<std::unique_ptr<RecordType>>& native_records() { return registry(); }

}  // namespace detail
}  // namespace troupe
