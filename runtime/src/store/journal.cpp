// Who on the watchlist has changed. Writing a component costs nothing more for this: the tables already mark the
// drafts that are written, and only what those cannot show is kept in a list.
#include "records/fields.hpp"
#include "store/store.hpp"

namespace troupe {
namespace detail {
namespace {

template <class Visit>
void each_watched_table(auto& store, Visit visit) {
  const auto& [members, details] = store.schema().declared().watchlist;
  for (const auto* types : {&members, &details}) {
    for (const RecordType* type : *types) {
      if (auto& table = store.components[*type]; table.in_use()) visit(table);
    }
  }
}

/// Many scripts write the same value in every tick.
bool differs_from_published(const Table& table, Slot slot) {
  const void* draft = table.find(slot, Version::draft);
  const void* published = table.find(slot, Version::published);
  if (draft == nullptr || published == nullptr) return draft != published;
  return std::ranges::any_of(table.type().fields(), [&](const Field& field) {
    return visit_field(field, draft, [&]<class T>(const T& value) { return value != member<T>(field, published); });
  });
}

/// In order, each once.
std::vector<Slot> changed_drafts(const Store& store) {
  std::vector<Slot> found;
  each_watched_table(store, [&](const Table& table) {
    const std::size_t earlier = found.size();
    std::size_t next = 0;
    table.each_unseen([&](Slot slot) {
      while (next < earlier && found[next] < slot) ++next;
      if (next < earlier && found[next] == slot) return;
      if (store.watched(slot) && differs_from_published(table, slot)) found.push_back(slot);
    });
    std::inplace_merge(found.begin(), found.begin() + std::ptrdiff_t(earlier), found.end());
  });
  return found;
}

}  // namespace

[[gnu::noinline]] bool Store::watched(Slot slot) const {
  return std::ranges::any_of(schema().declared().watchlist.members, [&](const RecordType* type) {
    const Table& table = components[*type];
    return table.find(slot, Version::draft) != nullptr || table.find(slot, Version::published) != nullptr;
  });
}

void Store::note_late_changes() {
  each_watched_table(*this, [&](Table& table) {
    table.each_unseen([&](Slot slot) { note_change(slot); });
    table.mark_as_seen();
  });
}

void Store::forget_changes() {
  changed.clear();
  each_watched_table(*this, [](Table& table) { table.mark_as_seen(); });
}

}  // namespace detail

std::vector<Ref> Snapshot::changes() const {
  const std::vector<detail::Slot> drafted = draft_ ? detail::changed_drafts(*store_) : std::vector<detail::Slot>();
  std::vector<Ref> found = store_->changed;
  found.reserve(found.size() + drafted.size());
  for (const detail::Slot slot : drafted) found.push_back(store_->population.ref(slot));
  std::ranges::stable_sort(found);  // It comes in long runs, which suit a merge.
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::optional<std::pair<Tick, std::size_t>> Snapshot::edition() const {
  if (draft_) return {};
  return std::pair(store_->tick, store_->changed.size());
}

}  // namespace troupe
