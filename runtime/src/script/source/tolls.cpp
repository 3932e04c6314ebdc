#include "script/source/tolls.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "script/source/tokens.hpp"

namespace troupe::detail::script {
namespace {

using Tokens = std::vector<std::string_view>;

/// A branch up to this long is paid for whether or not it is taken, which is quicker than to count it.
constexpr std::size_t longest_free_branch = 64;

/// After an expression, this is how the next statement shows.
bool starts_statement(std::string_view before, std::string_view token) {
  const auto joins = [](std::string_view word) { return word == "and" || word == "or"; };
  const bool ends_operand = is_word(before) ? !joins(before) && before != "not" && before != "until"
                                            : std::string_view(")]}'\"").find(before.back()) != std::string_view::npos;
  return ends_operand && is_word(token) && !joins(token);
}

class TollFinder {
 public:
  explicit TollFinder(std::string_view source) : tolls_{{source.data()}} {}

  std::vector<Toll> find(const Tokens& tokens) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const std::string_view before = at > 0 ? tokens[at - 1] : ";";
      pay_for(before, tokens[at]);
      follow_blocks(tokens[at]);
      follow_jumps(before, tokens[at], at);
    }
    std::erase_if(tolls_, [](const Toll& toll) { return toll.place == nullptr; });
    std::ranges::stable_sort(tolls_, {}, &Toll::place);
    return tolls_;
  }

 private:
  /// What an `until` tests is paid for by its loop, though it stands after it.
  struct Test {
    std::size_t toll;
    int brackets = 0;
  };
  struct Block {
    std::string_view keyword;
    std::string_view head_ends_with;  ///< Until that token has come. The block's toll goes after it.
    std::size_t toll = 0;
    std::size_t payer = 0;  ///< In the head it may be the toll of the block around.
    std::optional<Test> test;
    std::map<std::string_view, std::size_t> labels;
  };

  void pay_for(std::string_view before, std::string_view token) {
    std::optional<Test>& test = blocks_.back().test;
    if (test && test->brackets == 0 && (token == ";" || starts_statement(before, token))) test.reset();
    ++tolls_[test ? test->toll : blocks_.back().payer].tokens;
    if (test && (token == "(" || token == "[" || token == "{")) ++test->brackets;
    if (test && (token == ")" || token == "]" || token == "}")) --test->brackets;
  }

  void follow_blocks(std::string_view token) {
    static const std::map<std::string_view, std::string_view> ends_of_heads{
        {"function", ")"},  {"for", "do"}, {"while", "do"}, {"if", "then"},
        {"elseif", "then"}, {"else", ""},  {"repeat", ""},  {"do", ""}};
    if (token == blocks_.back().head_ends_with) return begin_body(token);
    if (token == "end" || token == "until" || token == "else" || token == "elseif") end_block();
    const auto opening = ends_of_heads.find(token);
    if (opening == ends_of_heads.end()) return;
    const std::size_t toll = tolls_.size();
    tolls_.emplace_back();
    blocks_.push_back({token, opening->second, toll, token == "while" ? toll : blocks_.back().payer});
    if (opening->second.empty()) begin_body(token);
  }

  void begin_body(std::string_view after) {
    Block& block = blocks_.back();
    block.head_ends_with = {};
    block.payer = block.toll;
    tolls_[block.toll].place = after.data() + after.size();
  }

  void end_block() {
    const std::string_view keyword = blocks_.back().keyword;
    const std::size_t toll = blocks_.back().toll;
    blocks_.pop_back();
    if (keyword == "repeat") blocks_.back().test = Test{toll};
    const bool recurs = keyword == "function" || keyword == "for" || keyword == "while" || keyword == "repeat";
    if (recurs || tolls_[toll].tokens > longest_free_branch) return;
    tolls_[blocks_.back().payer].tokens += std::exchange(tolls_[toll], {}).tokens;
  }

  /// Only a jump to a label that has already been passed can make a loop.
  void follow_jumps(std::string_view before, std::string_view name, std::size_t at) {
    if (before == "::") in_label_ = !in_label_;
    if (before == "::" && in_label_) blocks_.back().labels[name] = at;
    if (before != "goto") return;
    for (auto block = blocks_.rbegin(); block != blocks_.rend(); ++block) {
      const auto label = block->labels.find(name);
      if (label != block->labels.end()) return tolls_.push_back({before.data(), at - label->second});
      if (block->keyword == "function") return;
    }
  }

  std::vector<Toll> tolls_;
  std::vector<Block> blocks_{1};
  bool in_label_ = false;
};

}  // namespace

std::vector<Toll> tolls_of(std::string_view source) { return TollFinder(source).find(pieces_of(source)); }

}  // namespace troupe::detail::script
