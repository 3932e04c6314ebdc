// Frames a second for 50,000 small sprites: through Troupe's painter and renderer, and with one SFML draw call each.
// The two take turns in one window. It prints a line of JSON.
#include <chrono>

#include <fmt/format.h>
#include <SFML/Graphics.hpp>

#include <troupe/random.hpp>

#include "render/painter.hpp"
#include "render/renderer.hpp"
#include "sfml/versions.hpp"

namespace {

using namespace troupe;

constexpr int sprite_count = 50'000;
constexpr int rounds = 7;
constexpr int frames_in_a_round = 3;
constexpr Vec view{1280, 720};

RenderList scatter(std::uint32_t sheet) {
  RenderList list;
  Random random(1);
  for (int count = 0; count < sprite_count; ++count) {
    const Figure::Point at{float(random.between(0, Int(view.x))), float(random.between(0, Int(view.y)))};
    list.figures.push_back({.at = at, .size = {1, 1}, .color = draw::white, .sheet = sheet});
  }
  return list;
}

template <class Draw>
double frame_rate(sf::RenderWindow& window, Draw draw) {
  const auto began = std::chrono::steady_clock::now();
  for (int frame = 0; frame < frames_in_a_round; ++frame) {
    draw();
    window.display();
  }
  return frames_in_a_round / std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace

int main() {
  Files files;
  const Assets assets = load_assets(files, {TROUPE_SOURCE "/assets/stress/swarm"});
  const auto sheet = std::ranges::find(assets.sheets, "swift", &Sheet::name);
  const app::Atlas atlas(files, std::make_shared<Assets>(assets),
                         app::load_font(files, TROUPE_SOURCE "/assets/font/6x9.txt"));
  const RenderList list = scatter(static_cast<std::uint32_t>(sheet - assets.sheets.begin()));

  sf::RenderWindow window(app::sfml::video_mode({unsigned(view.x), unsigned(view.y)}), "sprites");
  app::Renderer renderer;
  renderer.upload(atlas);
  app::Mesh mesh;
  const auto batched = [&] {
    mesh.clear();
    paint(mesh, list, atlas, app::Viewport::fit(view, window.getSize()));
    renderer.draw(mesh, atlas, sf::Color::Black, window);
  };

  sf::Texture texture;
  if (!texture.loadFromFile(sheet->image.string())) return 1;
  sf::Sprite sprite(texture);
  const auto one_by_one = [&] {
    window.clear();
    for (const Figure& figure : list.figures) {
      sprite.setPosition({figure.at.x, figure.at.y});
      window.draw(sprite);
    }
  };

  std::vector<double> ours(rounds);
  std::vector<double> theirs(rounds);
  for (std::size_t round = 0; round < rounds; ++round) {
    ours[round] = frame_rate(window, batched);
    theirs[round] = frame_rate(window, one_by_one);
  }
  fmt::print("{{\"troupe\":{:.2f},\"one_call_each\":{:.2f}}}\n", median(ours), median(theirs));
}
