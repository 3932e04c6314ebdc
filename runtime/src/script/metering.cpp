#include "script/metering.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "script/tokens.hpp"

namespace troupe::detail::script {
namespace {

using Tokens = std::vector<std::string_view>;

/// A place that pays for some tokens.
struct Toll {
  const char* place = nullptr;
  std::size_t tokens = 0;
};

class TollFinder {
 public:
  explicit TollFinder(std::string_view source) : tolls_{{source.data()}} {}

  std::vector<Toll> find(const Tokens& tokens) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      pay_for(tokens[at]);
      follow_blocks(tokens[at]);
      if (at > 0) follow_jumps(tokens[at - 1], tokens[at], at);
    }
    std::ranges::stable_sort(tolls_, {}, &Toll::place);
    return tolls_;
  }

 private:
  /// What a block's `until` has to test is paid for by the loop, though it stands after it.
  struct Test {
    std::size_t toll;
    int brackets = 0;
  };
  struct Block {
    std::size_t payer = 0;
    std::string_view head_ends_with;  ///< Until that token has come; the block's toll goes after it.
    std::size_t toll = 0;
    std::optional<Test> test;
    std::map<std::string_view, std::size_t> labels;
  };

  void pay_for(std::string_view token) {
    static const std::set<std::string_view> past_a_test{"=",      ";",      "::",     "break",    "do",   "else",
                                                        "elseif", "end",    "for",    "function", "goto", "if",
                                                        "local",  "repeat", "return", "until",    "while"};
    std::optional<Test>& test = blocks_.back().test;
    if (test && test->brackets == 0 && past_a_test.contains(token)) test.reset();
    ++tolls_[test ? test->toll : blocks_.back().payer].tokens;
    if (test && (token == "(" || token == "[" || token == "{")) ++test->brackets;
    if (test && (token == ")" || token == "]" || token == "}")) --test->brackets;
  }

  void follow_blocks(std::string_view token) {
    const std::size_t outer = blocks_.back().payer;
    if (token == blocks_.back().head_ends_with) {
      begin_body(token);
    } else if (token == "if" || token == "do") {
      blocks_.push_back({outer});
    } else if (token == "function" || token == "for") {
      blocks_.push_back({outer, token == "for" ? "do" : ")", new_toll()});
    } else if (token == "while" || token == "repeat") {
      const std::size_t toll = new_toll();
      blocks_.push_back({toll, "do", toll});
      if (token == "repeat") begin_body(token);
    } else if (token == "end" || token == "until") {
      blocks_.pop_back();
      if (token == "until") blocks_.back().test = Test{outer};
    }
  }

  void begin_body(std::string_view after) {
    Block& block = blocks_.back();
    block.head_ends_with = {};
    block.payer = block.toll;
    tolls_[block.toll].place = after.data() + after.size();
  }

  /// Only a jump to a label that has already been passed can make a loop.
  void follow_jumps(std::string_view before, std::string_view name, std::size_t at) {
    if (before == "::") in_label_ = !in_label_;
    if (before == "::" && in_label_) blocks_.back().labels[name] = at;
    if (before != "goto") return;
    for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) {
      const auto label = block->labels.find(name);
      if (label != block->labels.end()) return tolls_.push_back({before.data(), at - label->second});
    }
  }

  std::size_t new_toll() {
    tolls_.emplace_back();
    return tolls_.size() - 1;
  }

  std::vector<Toll> tolls_;
  std::vector<Block> blocks_{1};
  bool in_label_ = false;
};

std::string unused_name(const std::string& stem, const std::set<std::string_view>& used) {
  for (std::size_t number = 0;; ++number) {
    if (std::string name = stem + std::to_string(number); !used.contains(name)) return name;
  }
}

}  // namespace

std::string metered_chunk(std::string_view source) {
  const Tokens tokens = tokens_of(source);
  const std::set<std::string_view> used(tokens.begin(), tokens.end());
  const std::string left = unused_name("left", used);
  const std::string refill = unused_name("refill", used);
  std::string chunk = fmt::format("local {}, {} return function(_ENV, ...)", left, refill);
  const char* copied = source.data();
  for (const Toll& toll : TollFinder(source).find(tokens)) {
    chunk.append(std::exchange(copied, toll.place), toll.place);
    chunk += fmt::format(" {0} = {0} - {2} if {0} < 0 then {0} = {1}({0}) end ", left, refill, (toll.tokens + 1) / 2);
  }
  return chunk.append(copied, source.data() + source.size()) + "\nend";
}

}  // namespace troupe::detail::script
