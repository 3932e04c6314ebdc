// The runtime's UTF-8, JSON and TOML helpers, which the app and the games write their output with.
#include <troupe/document.hpp>
#include <troupe/tools/json.hpp>
#include <troupe/utf8.hpp>

#include "support/catch.hpp"

namespace troupe::app {

TEST_CASE("bad UTF-8 is found, counted and replaced", "[text]") {
  CHECK(is_utf8("aé→\U0001f3ad"));
  for (const char* bad : {"\x80", "\xc0\xaf", "\xe2\x86", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"}) {
    CHECK_FALSE(is_utf8(bad));
    CHECK_FALSE(first_character(bad));
    CHECK(decode_utf8(bad) == U"\ufffd");
  }
  CHECK_FALSE(first_character(""));
  CHECK(first_character("→é\xff")->bytes == 3);
  CHECK(decode_utf8("é\xff→\xe2\x86") == U"é\ufffd→\ufffd");
  CHECK(count_characters("aé→\U0001f3ad") == 4);
  CHECK(count_characters("a\x80\xff") == 2);
}

TEST_CASE("UTF-16 may end in half a character", "[text]") {
  CHECK(utf8_from_utf16(u"aé→\U0001f3ad") == "aé→\U0001f3ad");
  CHECK(utf8_from_utf16({u'a', 0xd83c}) == "a\ufffd");
}

TEST_CASE("a JSON object keeps its order, and the kinds of its numbers", "[text]") {
  tools::Json json = tools::Json::object({{"z", 1}, {"seed", ~std::uint64_t{0}}, {"whole", 2.0}, {"none", {}}});
  json.set_all(tools::Json::object({{"text", "\xff\n"}, {"z", true}}));
  CHECK(json.text() == "{\"z\":true,\"seed\":18446744073709551615,\"whole\":2.0,\"none\":null,\"text\":\"\ufffd\\n\"}");
}

TEST_CASE("a draft is written as TOML, empty tables included", "[text]") {
  const DocumentDraft draft{.entries = {{"version", Int{1}}, {"cards", std::vector<std::string>{"a", "b"}}},
                            .tables = {{"ranks", {}}}};
  CHECK(format_document(draft) == "cards = [ 'a', 'b' ]\nversion = 1\n\n[ranks]\n");
}

}  // namespace troupe::app
