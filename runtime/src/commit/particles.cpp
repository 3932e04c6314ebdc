#include "commit/particles.hpp"

#include <troupe/random.hpp>
#include <troupe/trig.hpp>

#include "turn/logs.hpp"

namespace troupe::detail {

void ParticleCloud::add(Figure speck, const draw::Particles& particles, Tick now) {
  if (particles.count == 0) return;
  speck.owner = {};
  bursts_.push_back({std::move(speck), particles, now, ++bursts_made_});
  for (count_ += particles.count; count_ > most_particles; bursts_.pop_front())
    count_ -= bursts_.front().particles.count;
}

void ParticleCloud::show(Tick now, std::vector<Figure>& figures) {
  std::erase_if(bursts_, [&](const Burst& burst) {
    const bool is_over = now - burst.born >= burst.particles.life;
    if (is_over) count_ -= burst.particles.count;
    return is_over;
  });
  for (const auto& [speck, particles, born, seed] : bursts_) {
    Random random(Random::mix(seed));
    const auto age = Number(now - born);
    for (Int each = 0; each < particles.count; ++each) {
      const Number angle = particles.angle + particles.spread * (random.fraction() - 0.5);
      const Vec velocity =
          Vec{trig::cos(angle), trig::sin(angle)} * (particles.speed * (0.3 + 0.7 * random.fraction()));
      const Vec start = Vec{speck.at.x, speck.at.y} - Vec{speck.motion.x, speck.motion.y} * random.fraction();
      const Number spent = age / (Number(particles.life) * (1 - random.fraction() / 2));
      if (spent >= 1) continue;
      Figure& figure = figures.emplace_back(speck);
      figure.at = to_point(start + velocity * age + particles.gravity * (age * age / 2));
      figure.motion = to_point(age == 0 ? Vec() : velocity + particles.gravity * (age - 0.5));
      figure.opacity *= float(std::min(1.0, 3 * (1 - spent)));
      figure.frame = std::uint32_t(spent * speck.frame);
      if (speck.form == Figure::Form::rectangle) figure.size.x = figure.size.y *= float(1 - spent / 2);
    }
  }
}

}  // namespace troupe::detail
