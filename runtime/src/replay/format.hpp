// What the writer and the reader of recordings agree on. docs/recordings.md describes it, and it must never change
// for a version that has been released. Any thread.
#pragma once

#include <filesystem>
#include <functional>

#include <troupe/world.hpp>

#include "data/json.hpp"

namespace troupe::detail {

inline constexpr std::string_view format_name = "troupe recording";
inline constexpr Int format_version = 1;

inline constexpr std::size_t largest_recording_bytes = 64 << 20;
inline constexpr std::size_t largest_unpacked_bytes = 256 << 20;

/// It names a folder of the player's, and only after_tick hooks may act on it, so recordings leave it out.
inline constexpr const char* saves_launch_key = "saves";

/// Each tick's check takes this many hexadecimal digits, or as many dashes if none was made.
inline constexpr std::size_t check_digits = 4;
inline constexpr std::string_view no_check = "----";

/// Follows a run, to sum up each tick in a few digits.
class Checker {
 public:
  void add_input(const Json& entry);
  void after_tick(World& world);
  std::string check(const World& world, std::uint64_t hash) const;

 private:
  std::uint32_t crc_ = 0;  ///< Of all that has come in, and all that was printed.
};

std::string hash_text(std::uint64_t hash);

// Nothing is lost in these. Each decoder throws Error, or a Json::exception, for what its encoder could not have made.
Json encode_bytes(std::string_view bytes);
std::string decode_bytes(const Json& json);
Json encode_path(const std::filesystem::path& path, const std::filesystem::path& data_folder);
std::filesystem::path decode_path(const Json& json, const std::filesystem::path& data_folder);
Int decode_integer(const Json& json, Int low, Int high);

/// A decoded ref lacks its slot, which differs from run to run. This gives it the one that it has in this run.
using PlaceRef = std::function<Ref(Ref without_slot)>;
Ref without_slot(Ref ref);
Json encode_ref(Ref ref);
/// The two things that a recording and a trace write differently. The defaults lose nothing.
struct FieldStyle {
  std::function<Json(std::string_view)> text = encode_bytes;
  std::function<Json(Ref)> ref = encode_ref;  ///< Never given a null ref.
};
Json encode_fields(RecordView record, const FieldStyle& style = {});
void decode_fields(const Json& json, const RecordType& type, void* record, const PlaceRef& place);
/// Finds the refs among encoded fields, for which no type is needed.
std::vector<Ref> refs_among(const Json& fields);

/// The path within the data folder, or an empty one if it leads elsewhere.
std::filesystem::path shipped_part(const std::filesystem::path& path, const std::filesystem::path& data_folder);

}  // namespace troupe::detail
