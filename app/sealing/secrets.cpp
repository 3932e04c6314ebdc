#include "sealing/secrets.hpp"

#include <fmt/format.h>

#include <troupe/error.hpp>
#include <troupe/utf8.hpp>

#include "sealing/sodium.hpp"

namespace troupe::app {
namespace {

constexpr std::string_view code_alphabet = "ACEFHJKLMQRTWXY34679";
constexpr std::size_t code_letters = 16;
constexpr std::size_t shortest_code = 12;

std::string as_meant(std::string_view code) {
  std::string letters;
  for (const unsigned char letter : code) {
    if (letter != '-' && std::isspace(letter) == 0) letters += char(std::toupper(letter));
  }
  const bool is_made = letters.size() == code_letters && letters.find_first_not_of(code_alphabet) == std::string::npos;
  return is_made ? letters : std::string(code);
}

}  // namespace

std::string make_code() {
  start_sodium();
  std::string code;
  for (std::size_t place = 0; place < code_letters; ++place) {
    if (place > 0 && place % 4 == 0) code += '-';
    code += code_alphabet[randombytes_uniform(code_alphabet.size())];
  }
  return code;
}

std::string make_token() {
  start_sodium();
  std::string token(token_bytes, 0);
  randombytes_buf(token.data(), token.size());
  return token;
}

std::string sign(std::string_view secret, std::string_view text) {
  std::string token(token_bytes, 0);
  crypto_generichash(octets(token), token.size(), octets(text), text.size(), octets(secret), secret.size());
  return token;
}

bool is_same_secret(std::string_view one, std::string_view other) {
  return one.size() == other.size() && sodium_memcmp(one.data(), other.data(), one.size()) == 0;
}

MatchKey::MatchKey(std::string_view code) {
  if (decode_utf8(code).size() < shortest_code) {
    throw Error(fmt::format("a code has at least {} characters", shortest_code), {});
  }
  start_sodium();
  constexpr std::string_view salt = "Troupe match key";
  static_assert(salt.size() == crypto_pwhash_SALTBYTES);
  constexpr unsigned passes = 3;
  constexpr std::size_t memory = 16 << 20;
  const std::string meant = as_meant(code);
  if (crypto_pwhash(key.data(), key.size(), meant.data(), meant.size(), octets(salt), passes, memory,
                    crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw std::bad_alloc();
  }
  room = sign(std::string(key.begin(), key.end()), "room");
}

}  // namespace troupe::app
