// Moves attached objects, each after whatever it hangs from, so that no link of a chain lags.
#include <bit>

#include <fmt/format.h>

#include "commit/phases.hpp"

namespace troupe::detail {
namespace {

class Placing {
 public:
  Placing(Store& store, std::vector<std::string>* warnings)
      : store_(store),
        world_(store, true),
        warnings_(warnings),
        attached_(world_.with<AttachedTo>()),
        carriers_(attached_.size()),
        reached_(attached_.size()) {}

  std::vector<Attachment> place_all() {
    for (const Ref object : attached_) {
      if (world_.find<Position>(object) == nullptr) store_.give(RefCodec::slot(object), Position{});
    }
    store_.components[type_of<Position>()].put_roster_in_order();
    std::vector<Attachment> placed;
    for (std::size_t link = 0; link < attached_.size(); ++link) {
      place_chain_from(link);
      if (carriers_[link]) placed.push_back({attached_[link], carriers_[link]});
    }
    return placed;
  }

 private:
  const AttachedTo& attachment(std::size_t link) const { return world_.read<AttachedTo>(attached_[link]); }

  /// Past the end, if what it hangs from is not itself attached.
  std::size_t next_link(std::size_t link) const {
    const Ref anchor = attachment(link).object;
    if (world_.find<AttachedTo>(anchor) == nullptr) return attached_.size();
    return std::size_t(std::ranges::lower_bound(attached_, anchor) - attached_.begin());
  }

  void place_chain_from(std::size_t link) {
    chain_.clear();
    for (; link < attached_.size() && !reached_[link]; link = next_link(link)) {
      reached_[link] = true;
      chain_.push_back(link);
    }
    const auto ring = std::ranges::find(chain_, link);
    if (ring != chain_.end() && store_.schema().model().holds_rings_still()) {
      report_if_new({ring, chain_.end()});
      chain_.erase(ring, chain_.end());
    }
    std::for_each(chain_.rbegin(), chain_.rend(), [&](std::size_t each) { place(each); });
  }

  void place(std::size_t link) {
    const auto& [object, offset] = attachment(link);
    const auto* anchor = world_.find<Position>(object);
    if (anchor == nullptr) return;
    const std::size_t next = next_link(link);
    carriers_[link] = next < attached_.size() && carriers_[next] ? carriers_[next] : object;
    const Position place = Position::at(anchor->vec() + offset);
    if (std::isnan(place.x) || std::isnan(place.y)) return;
    // What is left unwritten can sleep.
    using Bits = std::array<std::uint64_t, 2>;
    if (std::bit_cast<Bits>(place) == std::bit_cast<Bits>(world_.read<Position>(attached_[link]))) return;
    store_.give(RefCodec::slot(attached_[link]), place);
  }

  void report_if_new(std::span<const std::size_t> ring) const {
    const auto is_new = [&](std::size_t link) {
      const auto* before = Snapshot(store_).find<AttachedTo>(attached_[link]);
      return store_.tick == 1 || before == nullptr || before->object != attachment(link).object;
    };
    if (warnings_ == nullptr || std::ranges::none_of(ring, is_new)) return;
    constexpr std::size_t most_named = 8;
    std::string names;
    for (const std::size_t link : ring.first(std::min(ring.size(), most_named)))
      names += fmt::format("'{}' to ", world_.name(attached_[link]));
    warnings_->push_back(fmt::format("attached in a ring, so none of them follows: {}{}'{}'", names,
                                     ring.size() > most_named ? "... to " : "", world_.name(attached_[ring.front()])));
  }

  Store& store_;
  Snapshot world_;
  std::vector<std::string>* warnings_;
  std::vector<Ref> attached_;  ///< A link is known by its place here.
  std::vector<Ref> carriers_;  ///< Empty for one that hangs from nothing.
  std::vector<bool> reached_;
  std::vector<std::size_t> chain_;
};

}  // namespace

std::vector<Attachment> place_attached(Store& store, std::vector<std::string>* warnings) {
  if (!store.components[type_of<AttachedTo>()].in_use()) return {};
  return Placing(store, warnings).place_all();
}

}  // namespace troupe::detail
