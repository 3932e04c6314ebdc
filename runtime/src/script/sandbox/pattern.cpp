#include "script/sandbox/pattern.hpp"

namespace troupe::detail::script {
namespace {

constexpr int deepest_match = 200;

/// The classes are those of ASCII, whatever the locale. A letter that names no class stands for itself.
bool in_class(lua_State* lua, unsigned char letter, char name) {
  const bool lower = letter >= 'a' && letter <= 'z';
  const bool upper = letter >= 'A' && letter <= 'Z';
  const bool digit = letter >= '0' && letter <= '9';
  const bool visible = letter > ' ' && letter < 0x7f;
  const bool negated = name >= 'A' && name <= 'Z';
  switch (negated ? name - 'A' + 'a' : name) {
    case 'a': return (lower || upper) != negated;
    case 'c': return (letter < ' ' || letter == 0x7f) != negated;
    case 'd': return digit != negated;
    case 'g': return visible != negated;
    case 'l': return lower != negated;
    case 'p': return (visible && !lower && !upper && !digit) != negated;
    case 's': return (letter == ' ' || (letter >= '\t' && letter <= '\r')) != negated;
    case 'u': return upper != negated;
    case 'w': return (lower || upper || digit) != negated;
    case 'x': return (digit || ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'f')) != negated;
    case 'z': return has_ordinary_lua(lua) ? (letter == 0) != negated : letter == static_cast<unsigned char>(name);
    default: return letter == static_cast<unsigned char>(name);
  }
}

/// `set` includes its brackets.
bool in_set(lua_State* lua, unsigned char letter, std::string_view set) {
  const bool negated = set[1] == '^';
  std::string_view members = set.substr(negated ? 2 : 1);
  members.remove_suffix(1);
  while (!members.empty()) {
    const auto first = static_cast<unsigned char>(members[0]);
    const std::size_t width = first == '%' && members.size() > 1 ? 2 : members.size() > 2 && members[1] == '-' ? 3 : 1;
    const auto last = static_cast<unsigned char>(members[width - 1]);
    if (width == 2 ? in_class(lua, letter, members[1]) : letter >= first && letter <= last) return !negated;
    members.remove_prefix(width);
  }
  return negated;
}

}  // namespace

bool Matcher::take_anchor() {
  const bool anchored = pattern_.starts_with('^');
  if (anchored) pattern_.remove_prefix(1);
  return anchored;
}

std::size_t Matcher::match_at(std::size_t start) {
  count_ = 0;
  const std::size_t end = match(start, 0, 0);
  whole_ = {start, end - start};
  return end;
}

Matcher::Item Matcher::item_at(std::size_t step) const {
  std::size_t end = step + 1;
  if (pattern_[step] == '%' && end++ == pattern_.size()) fail("malformed pattern (ends with '%')");
  if (pattern_[step] != '[') return pattern_.substr(step, end - step);
  if (end < pattern_.size() && pattern_[end] == '^') ++end;
  // The first member may be a ], and so may an escaped one.
  for (const std::size_t first = end; end < pattern_.size(); end += pattern_[end] == '%' ? 2 : 1) {
    if (pattern_[end] == ']' && end > first) return pattern_.substr(step, end + 1 - step);
  }
  fail("malformed pattern (missing ']')");
}

bool Matcher::fits(std::size_t at, Item item) {
  charge(lua_, 1 + std::ssize(item) / Budget::bytes_per_step);
  if (at >= subject_.size()) return false;
  const auto letter = static_cast<unsigned char>(subject_[at]);
  if (item.size() == 1) return item[0] == '.' || item[0] == subject_[at];
  return item[0] == '%' ? in_class(lua_, letter, item[1]) : in_set(lua_, letter, item);
}

std::size_t Matcher::match(std::size_t at, std::size_t step, int depth) {
  if (depth > deepest_match) fail("pattern too complex");
  while (at != no_match && step < pattern_.size()) {
    if (pattern_[step] == '(') return open_capture(at, step + 1, depth);
    if (pattern_[step] == ')') return close_capture(at, step + 1, depth);
    if (pattern_.substr(step) == "$") return at == subject_.size() ? at : no_match;
    if (const std::optional<std::size_t> end = match_special(at, step)) {
      at = *end;
      continue;
    }
    const Item item = item_at(step);
    step += item.size();
    const char how = step < pattern_.size() ? pattern_[step] : ' ';
    const bool fitting = fits(at, item);
    if (how != '*' && how != '+' && how != '-' && how != '?') {
      at = fitting ? at + 1 : no_match;
    } else if (fitting) {
      return repeat(at, item, how, step + 1, depth);
    } else {
      at = how == '+' ? no_match : at;
      ++step;
    }
  }
  return at;
}

/// The item is known to fit at `at`.
std::size_t Matcher::repeat(std::size_t at, Item item, char how, std::size_t rest, int depth) {
  if (how == '-') {
    for (;; ++at) {
      const std::size_t end = match(at, rest, depth + 1);
      if (end != no_match || !fits(at, item)) return end;
    }
  }
  std::size_t longest = 1;
  while (how != '?' && fits(at + longest, item)) ++longest;
  for (std::size_t taken = longest;; --taken) {
    const std::size_t end = match(at + taken, rest, depth + 1);
    if (end != no_match || taken == (how == '+' ? 1 : 0)) return end;
  }
}

std::size_t Matcher::open_capture(std::size_t at, std::size_t step, int depth) {
  if (count_ == captures_.size()) fail("too many captures");
  charge(lua_, 1);
  const bool position = pattern_.substr(step).starts_with(')');
  captures_[count_++] = {at, position ? position_only : open};
  const std::size_t end = match(at, position ? step + 1 : step, depth + 1);
  if (end == no_match) --count_;
  return end;
}

std::size_t Matcher::close_capture(std::size_t at, std::size_t step, int depth) {
  std::size_t number = count_;
  while (number > 0 && captures_[number - 1].length != open) --number;
  if (number == 0) fail("invalid pattern capture");
  Capture& capture = captures_[number - 1];
  capture.length = at - capture.start;
  const std::size_t end = match(at, step, depth + 1);
  if (end == no_match) capture.length = open;
  return end;
}

std::optional<std::size_t> Matcher::match_special(std::size_t at, std::size_t& step) {
  if (pattern_[step] != '%' || step + 1 == pattern_.size()) return std::nullopt;
  const char name = pattern_[step + 1];
  if (name == 'b') {
    if (step + 3 >= pattern_.size()) fail("malformed pattern (missing arguments to '%b')");
    step += 4;
    return match_balanced(at, pattern_[step - 2], pattern_[step - 1]);
  }
  if (name == 'f') {
    if (!pattern_.substr(step + 2).starts_with('[')) fail("missing '[' after '%f' in pattern");
    const Item set = item_at(step + 2);
    step += 2 + set.size();
    charge(lua_, std::ssize(set));
    const auto inside = [&](std::size_t index) {
      return in_set(lua_, index < subject_.size() ? subject_[index] : 0, set);
    };
    return !inside(at - 1) && inside(at) ? at : no_match;
  }
  if (name < '0' || name > '9') return std::nullopt;
  step += 2;
  const auto number = static_cast<std::size_t>(name - '0');
  if (number == 0 || number > count_ || captures_[number - 1].length == open)
    fail("invalid capture index %{} in pattern", name);
  const auto [start, length] = captures_[number - 1];
  if (length == position_only) return no_match;
  charge(lua_, 1 + static_cast<Int>(length) / Budget::bytes_per_step);
  return subject_.substr(at).starts_with(subject_.substr(start, length)) ? at + length : no_match;
}

std::size_t Matcher::match_balanced(std::size_t at, char opener, char closer) {
  charge(lua_, 1);
  if (at >= subject_.size() || subject_[at] != opener) return no_match;
  for (std::size_t unclosed = 1; ++at < subject_.size();) {
    charge(lua_, 1);
    if (subject_[at] == closer) {
      if (--unclosed == 0) return at + 1;
    } else if (subject_[at] == opener) {
      ++unclosed;
    }
  }
  return no_match;
}

void Matcher::push_capture(std::size_t number) const {
  if (number > std::max<std::size_t>(count_, 1)) fail("invalid capture index %{} in replacement string", number);
  const auto [start, length] = number == 0 || count_ == 0 ? whole_ : captures_[number - 1];
  if (length == open) fail("unfinished capture");
  length == position_only ? lua_pushinteger(lua_, lua_Integer(start) + 1)
                          : push_text(lua_, subject_.substr(start, length));
}

int Matcher::push_captures() const {
  const std::size_t values = std::max<std::size_t>(count_, 1);
  luaL_checkstack(lua_, static_cast<int>(values), "too many captures");
  for (std::size_t number = 1; number <= values; ++number) push_capture(number);
  return static_cast<int>(values);
}

}  // namespace troupe::detail::script
