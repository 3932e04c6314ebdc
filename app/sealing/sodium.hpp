// libsodium, made ready, and the casts that its bytes need.
#pragma once

#include <sodium.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace troupe::app {

inline void start_sodium() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
}

inline const unsigned char* octets(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}
inline unsigned char* octets(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

}  // namespace troupe::app
