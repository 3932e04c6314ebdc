// Which kinds a reload starts over. The world's thread only.
#pragma once

#include <algorithm>
#include <cctype>
#include <set>

#include "records/schema.hpp"

namespace troupe::detail {

class Restarts {
 public:
  Restarts(const Schema& from, const Schema& to) {
    for (const DeclaredRecord& record : from.declared().records) {
      const DeclaredRecord* now = to.find_record(record.type->name());
      if (now == nullptr || now->type != record.type)
        changed_records_.push_back(Scope{record.mod}.local_name(record.type->name()));
    }
    for (const KindDeclaration& declared : from.declared().kinds) {
      const Kind* old = from.find_kind(declared.name);
      const Kind* now = to.find_kind(declared.name);
      if (now != nullptr && goes_on(*old, *now, to.model())) unchanged_.insert(old);
    }
  }

  /// If not, its objects' data stays where it is, and their scripts and sequences go on.
  bool include(const Kind& old) const { return !unchanged_.contains(&old); }

 private:
  static bool mentions(std::string_view text, std::string_view word) {
    const auto is_letter = [&](std::size_t at) {
      return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
    };
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
      if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
    }
    return false;
  }

  bool uses_changed_record(std::string_view code) const {
    return std::ranges::any_of(changed_records_, [&](std::string_view name) { return mentions(code, name); });
  }

  bool goes_on(const Kind& from, const Kind& to, Model model) const {
    const auto is_cpp = [](const Behaviour& part) { return part.shared == nullptr; };
    if (std::ranges::all_of(from.behaviours, is_cpp) && std::ranges::all_of(to.behaviours, is_cpp)) return true;
    const auto same_code = [&](const Behaviour& old, const Behaviour& now) {
      const std::vector<std::string_view>& code = old.declared->code;
      return old.declared->key == now.declared->key && code == now.declared->code &&
             std::ranges::none_of(code, [&](std::string_view text) { return uses_changed_record(text); });
    };
    return model.reloads_only_changes() && std::ranges::equal(from.behaviours, to.behaviours, same_code);
  }

  std::vector<std::string_view> changed_records_;
  std::set<const Kind*> unchanged_;
};

}  // namespace troupe::detail
