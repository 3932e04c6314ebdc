// Quoting a line of a source file in an error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Borrows the text.
class Lines {
 public:
  explicit Lines(std::string_view text) {
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
      end = text.find('\n');
      lines_.push_back(text.substr(0, end));
    }
  }

  /// The line, counting from 1, cut to a readable length. "" if there is no such line.
  std::string excerpt(int line) const {
    constexpr std::size_t longest = 160;
    if (line < 1 || line > std::ssize(lines_)) return "";
    const std::string_view text = lines_[static_cast<std::size_t>(line) - 1];
    return std::string(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
  }

 private:
  std::vector<std::string_view> lines_;
};

}  // namespace troupe::detail
