// The particles that are in the air. They are only ever drawn, so no object can tell anything from them.
#pragma once

#include <deque>

#include <troupe/render_list.hpp>

namespace troupe::detail {

class ParticleCloud {
 public:
  /// Beyond this, the oldest bursts go.
  static constexpr Int most_particles = 20'000;

  /// `speck` is placed where they start, and its motion is the stretch of the way along which they are strewn.
  void add(Figure speck, const draw::Particles& particles, Tick now);
  /// Adds a figure for each that is alive, and forgets the rest.
  void show(Tick now, std::vector<Figure>& figures);

 private:
  /// Each particle's flight follows from this and its number, so nothing is kept for it.
  struct Burst {
    Figure speck;
    draw::Particles particles;
    Tick born;
    std::uint64_t seed;
  };

  std::deque<Burst> bursts_;
  Int count_ = 0;
  std::uint64_t bursts_made_ = 0;
};

}  // namespace troupe::detail
