// The system: a tick of physics from end to end. Start reading here.
//
// All of physics uses only the runtime's public interface. The folders below this one each include only those before:
// collision/ is geometry, space/ is what a tick works on, and solver/ moves it.
#pragma once

#include <mutex>

#include "physics/sleep.hpp"
#include "physics/solver/stepper.hpp"

namespace troupe::physics {

/// Every shape of one snapshot.
class Survey {
 public:
  Survey(const Snapshot& world, const Settings& settings, const Sleep& sleep);

  /// Calls visit(part) for each whose bounds are reached.
  template <class Reaches, class Visit>
  void search_where(const Filter& filter, Reaches reaches, Visit visit) const {
    fresh_.search_where(filter, reaches, [&](const StillPart& part, const Bounds& /*bounds*/) { visit(part); });
    resting_.search_where(filter, reaches, [&](const StillPart& part, const auto&... /*rest*/) {
      if (!std::ranges::binary_search(changed_, part.object)) visit(part);
    });
  }

 private:
  const Resting& resting_;
  std::vector<Ref> changed_;  ///< Since physics last ran, so that their resting parts are out of date.
  PartIndex fresh_;           ///< Those, and all that is awake.
};

class PhysicsSystem {
 public:
  explicit PhysicsSystem(Settings settings) : settings_(std::move(settings)) {}

  void operator()(Tables& tables);

  /// These are for any thread. The first to ask of a snapshot makes its survey, and the rest share it.
  std::shared_ptr<const Survey> survey(const Snapshot& world) const;
  const Resting& resting() const { return sleep_.resting(); }

  std::uint64_t digest(const Snapshot& world) const;
  Int bytes() const;

 private:
  /// What carries nothing from tick to tick, and so starts empty in a checkpoint.
  struct Scratch {
    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}
    Scratch& operator=(const Scratch&) = delete;

    Space space;
    Stepper::Workspace workspace;
    std::mutex surveying;
    std::optional<std::pair<Tick, std::size_t>> edition_surveyed;
    std::shared_ptr<const Survey> survey;
  };

  void wake_what_changed(std::span<const Ref> changed, std::vector<Link> links);
  void play(Tables& tables);

  Settings settings_;
  std::vector<Link> links_;
  Sleep sleep_;
  Touches touches_;
  Warnings warnings_;
  mutable Scratch scratch_;
};

}  // namespace troupe::physics
