// A gzip file may be many members end to end, each with its own checksum. So one that is cut off, or damaged, still
// gives all the members before that place. Any thread.
#pragma once

#include <string>
#include <string_view>

#include <troupe/recording.hpp>

namespace troupe::detail {

std::string gzip_member(std::string_view text);

struct Unzipped {
  std::string text;  ///< Of the intact members.
  Replay::Ending ending = Replay::Ending::whole;
};

/// Throws Error if the text would be longer than `most_bytes`.
Unzipped gunzip(std::string_view file, std::size_t most_bytes);

/// Of one stream, zlib's or gzip's. Throws Error if it is damaged, or would be longer than `most_bytes`.
std::string inflated(std::string_view packed, std::size_t most_bytes);

/// The zlib stream that a PNG holds.
std::string deflated(std::string_view bytes);
std::uint32_t crc_of(std::string_view bytes, std::uint32_t so_far = 0);

}  // namespace troupe::detail
