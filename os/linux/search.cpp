#include "os/search.hpp"

#include <cstring>

namespace troupe::os {

std::size_t find_bytes(std::string_view text, std::string_view needle, std::size_t start) {
  const void* found = memmem(text.data() + start, text.size() - start, needle.data(), needle.size());
  return found == nullptr ? std::string_view::npos : std::size_t(static_cast<const char*>(found) - text.data());
}

}  // namespace troupe::os
