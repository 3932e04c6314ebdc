#include "storage/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include "base/fail.hpp"

namespace troupe::detail {
namespace {

constexpr int gzip_window_bits = MAX_WBITS + 16;

using Stream = std::unique_ptr<z_stream, int (*)(z_stream*)>;

void give(z_stream& stream, std::string_view bytes) {
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
}

/// Returns the status with which the coder stopped.
int drain(z_stream& stream, int (*code)(z_stream*, int), int flush, std::string& into, std::size_t most_bytes) {
  std::array<char, 1 << 14> buffer{};
  int status = Z_OK;
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream.avail_out = buffer.size();
    status = code(&stream, flush);
    const std::size_t made = buffer.size() - stream.avail_out;
    if (into.size() + made > most_bytes) fail("this unpacks to more than the limit of {} bytes", most_bytes);
    into.append(buffer.data(), made);
  }
  return status;
}

std::string compressed(std::string_view bytes, int window_bits) {
  z_stream stream{};
  constexpr int usual_memory_level = 8;
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_bits, usual_memory_level, Z_DEFAULT_STRATEGY) !=
      Z_OK) {
    throw std::bad_alloc();
  }
  const Stream closer(&stream, deflateEnd);
  give(stream, bytes);
  std::string packed;
  drain(stream, deflate, Z_FINISH, packed, packed.max_size());
  return packed;
}

}  // namespace

std::string gzip_member(std::string_view text) { return compressed(text, gzip_window_bits); }
std::string deflated(std::string_view bytes) { return compressed(bytes, MAX_WBITS); }

Unzipped gunzip(std::string_view file, std::size_t most_bytes) {
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window_bits) != Z_OK) throw std::bad_alloc();
  const Stream closer(&stream, inflateEnd);
  give(stream, file);
  Unzipped unzipped;
  while (stream.avail_in > 0) {
    const std::size_t intact = unzipped.text.size();
    const int status = drain(stream, inflate, Z_NO_FLUSH, unzipped.text, most_bytes);
    if (status != Z_STREAM_END) {
      unzipped.text.resize(intact);
      unzipped.ending = status == Z_BUF_ERROR ? Replay::Ending::cut_off : Replay::Ending::damaged;
      break;
    }
    inflateReset(&stream);
  }
  return unzipped;
}

std::string inflated(std::string_view packed, std::size_t most_bytes) {
  z_stream stream{};
  constexpr int either_header = MAX_WBITS + 32;
  if (inflateInit2(&stream, either_header) != Z_OK) throw std::bad_alloc();
  const Stream closer(&stream, inflateEnd);
  give(stream, packed);
  std::string bytes;
  if (drain(stream, inflate, Z_NO_FLUSH, bytes, most_bytes) != Z_STREAM_END) fail("the compressed data is damaged");
  return bytes;
}

std::uint32_t crc_of(std::string_view bytes, std::uint32_t so_far) {
  if (bytes.empty()) return so_far;  // Given a null pointer, zlib would start afresh.
  return static_cast<std::uint32_t>(crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

}  // namespace troupe::detail
