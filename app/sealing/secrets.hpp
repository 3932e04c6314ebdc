// A match's code, and all that is made from it or by chance. Any thread.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace troupe::app {

using KeyBytes = std::array<unsigned char, 32>;

inline constexpr std::size_t token_bytes = 16;

/// Sixteen letters and digits that neither look nor sound alike, in fours: 69 bits.
std::string make_code();
std::string make_token();
/// A token that only those who know the secret could have made for this text.
std::string sign(std::string_view secret, std::string_view text);
/// Takes as long wherever they differ.
bool is_same_secret(std::string_view one, std::string_view other);

struct MatchKey {
  /// Slow on purpose, to make guessing dear. A code that make_code() could have given may be typed in either case, and
  /// with any spaces and dashes. Throws Error if the code is too short.
  explicit MatchKey(std::string_view code);

  KeyBytes key{};
  std::string room;  ///< Names the match in public, and tells nothing of the key.
};

}  // namespace troupe::app
