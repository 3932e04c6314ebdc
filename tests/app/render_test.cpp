#include <numbers>
#include "support/catch.hpp"

#include <troupe/random.hpp>

#include "render/canvas.hpp"
#include "render/painter.hpp"
#include "render/screenshot.hpp"
#include "support/scratch.hpp"
#include "window/overlay.hpp"

namespace troupe::app {
namespace {

using Form = Figure::Form;

/// A small black picture, with one sprite to draw: frame 0 is red, green over blue, clear; frame 1 is white.
class Easel {
 public:
  Easel() : atlas_(make_atlas()) {}

  void draw(const RenderList& list, float scale = 1, float blend = 1) {
    mesh.clear();
    paint(mesh, list, atlas_, {{0, 0}, {side, side}, scale}, blend);
    Canvas canvas;
    canvas.draw(mesh, atlas_, {side, side}, sf::Color::Black);
    image = canvas.image();
  }
  void draw(Figure figure, float scale = 1) { draw(RenderList{.figures = {std::move(figure)}}, scale); }

  /// One letter for each pixel, and a space after each row.
  std::string letters(unsigned width, unsigned height) const {
    const std::map<std::uint32_t, char> names{
        {0xff0000ff, 'r'}, {0x00ff00ff, 'g'}, {0x0000ffff, 'b'}, {0xffffffff, '#'}, {0x000000ff, '.'}};
    std::string text;
    for (unsigned y = 0; y < height; ++y, text += ' ') {
      for (unsigned x = 0; x < width; ++x) {
        const auto name = names.find(image.at(x, y).toInteger());
        text += name != names.end() ? name->second : '?';
      }
    }
    return text;
  }
  /// How many white pixels all the ink adds up to.
  double area() const {
    int sum = 0;
    for (unsigned pixel = 0; pixel < side * side; ++pixel) sum += image.at(pixel % side, pixel / side).r;
    return sum / 255.0;
  }

  static constexpr unsigned side = 64;
  Mesh mesh;
  Image image;

 private:
  static Atlas make_atlas() {
    const testing::Scratch folder;
    Image sheet(4, 2, sf::Color::White);
    sheet.at(0, 0) = sf::Color::Red;
    sheet.at(1, 0) = sf::Color::Green;
    sheet.at(0, 1) = sf::Color::Blue;
    sheet.at(1, 1) = sf::Color(255, 255, 255, 0);
    save_png(sheet, folder.path() / "flag.png");
    folder.write("flag.sheet.toml", "frame = [2, 2]");
    Files files;
    return {files, std::make_shared<Assets>(load_assets(files, {folder.path()})),
            load_font(files, TROUPE_SOURCE "/assets/font/6x9.txt")};
  }

  Atlas atlas_;
};

Figure flag() { return {.at = {1, 1}, .size = {1, 1}, .color = draw::white}; }

Figure shape(Form form, Figure::Point size, float stroke = 0, float angle = 0) {
  return {.form = form, .at = {30.3F, 31.6F}, .size = size, .angle = angle, .stroke = stroke, .color = draw::white};
}

Figure words(std::string text, Figure::Point at = {}) {
  return {.form = Form::text, .at = at, .size = {1, 1}, .color = draw::white, .text = std::move(text)};
}

}  // namespace

TEST_CASE("a sprite is placed, flipped, turned and scaled about its origin", "[render]") {
  Easel easel;
  Figure sprite = flag();
  std::string expected;
  SECTION("plain") { expected = "rg. b.. ... "; }
  SECTION("another frame") { sprite.frame = 1, expected = "##. ##. ... "; }
  SECTION("flipped sideways") { sprite.flip_x = true, expected = "gr. .b. ... "; }
  SECTION("flipped upside down") { sprite.flip_y = true, expected = "b.. rg. ... "; }
  SECTION("turned clockwise") { sprite.angle = std::numbers::pi_v<float> / 2, expected = "br. .g. ... "; }
  SECTION("scaled") { sprite.size = {2, 2}, sprite.at = {2, 2}, expected = "rrg rrg bb. "; }
  SECTION("between pixels") { sprite.at = {1.6F, 1.4F}, expected = ".rg .b. ... "; }
  SECTION("tinted") { sprite.color = 0xff00ff, expected = "r.. b.. ... "; }
  SECTION("flashed") { sprite.flash = 1, expected = "##. #.. ... "; }
  easel.draw(sprite);
  CHECK(easel.letters(3, 3) == expected);
}

TEST_CASE("flash and opacity mix as paint would", "[render]") {
  Easel easel;
  Figure sprite = flag();
  sprite.flash = sprite.opacity = 0.5F;
  easel.draw(RenderList{.figures = {{.form = Form::rectangle, .size = {9, 9}, .color = 0x0000ff}, sprite}});
  const sf::Color mixed = easel.image.at(0, 0);
  CHECK(mixed.r == Approx(128).margin(1));
  CHECK(mixed.g == Approx(64).margin(1));
  CHECK(mixed.b == Approx(192).margin(1));
}

TEST_CASE("the camera moves and scales the world, but not the screen, and only moves text", "[render]") {
  Easel easel;
  const draw::Camera camera{.offset = {10, 20}, .scale = 2};
  Figure far = flag();
  far.at = {12, 21};
  Figure fixed = flag();
  fixed.screen = true;
  easel.draw(RenderList{.camera = camera, .previous_camera = camera, .figures = {far, fixed}});
  CHECK(easel.letters(7, 3) == "rgrrgg. b.rrgg. ..bb... ");
  easel.draw(RenderList{.camera = camera, .previous_camera = camera, .figures = {words("T", {11, 20})}});
  CHECK(easel.letters(8, 2) == "..#####. ....#... ");
}

TEST_CASE("between ticks, figures and the camera are part of the way there", "[render]") {
  Easel easel;
  Figure moving = flag();
  moving.at.x = 5;
  moving.motion.x = 4;
  easel.draw(RenderList{.figures = {moving}}, 1, 0.25F);
  CHECK(easel.letters(6, 1) == ".rg... ");
  easel.draw(RenderList{.camera = {.offset = {-4, 0}}, .figures = {flag()}}, 1, 0.75F);
  CHECK(easel.letters(6, 1) == "...rg. ");
}

TEST_CASE("tiles meet without a seam at any scale", "[render]") {
  Easel easel;
  RenderList tiles;
  for (int tile = 0; tile < 40; ++tile) {
    tiles.figures.push_back(
        {.at = {float(2 * tile) + 0.3F, 1}, .size = {1, 1}, .opacity = 0.5F, .color = draw::white, .frame = 1});
  }
  easel.draw(tiles, GENERATE(1.0F, 1.37F, 2.5F, 3.333F));
  for (unsigned x = 0; x < Easel::side; ++x) REQUIRE(easel.image.at(x, 0).r == 127);
}

TEST_CASE("shapes cover the area that geometry gives them", "[render]") {
  constexpr double pi = std::numbers::pi;
  const auto [figure, area] = GENERATE_COPY(table<Figure, double>({
      {shape(Form::circle, {20, 20}), pi * 400},
      {shape(Form::circle, {20, 20}, 3), pi * (400 - 289)},
      {shape(Form::circle, {20, 20}, 0.5F), pi * (400 - 380.25)},
      {shape(Form::circle, {5, 5}, 9), pi * 25},
      {shape(Form::rectangle, {20, 10}), 200},
      {shape(Form::rectangle, {-20, 10}, 2), 200 - 96},
      {shape(Form::rectangle, {20, 10}, 0, 0.4F), 200},
      {shape(Form::rectangle, {20, 10}, 2, 0.4F), 200 - 96},
      {shape(Form::line, {24, -18}, 2), 60},
      {shape(Form::line, {24, -18}, 0.5F), 15},
      {shape(Form::line, {0, 0}, 2), 0},
  }));
  Easel easel;
  easel.draw(figure);
  CHECK(easel.area() == Approx(area).epsilon(0.04));
}

TEST_CASE("upright rectangles are crisp, and circles smooth", "[render]") {
  Easel easel;
  easel.draw(shape(Form::rectangle, {9.5F, 7}), 1.3F);
  CHECK(easel.letters(Easel::side, Easel::side).find('?') == std::string::npos);
  easel.draw(shape(Form::circle, {9, 9}), 1.3F);
  CHECK(easel.letters(Easel::side, Easel::side).find('?') != std::string::npos);
}

TEST_CASE("text is set in cells, by line, with its alignment and outline", "[render]") {
  Easel easel;
  easel.draw(words("TL\n←"));
  CHECK_THAT(easel.letters(8, 13), Catch::StartsWith("#####.#. ..#...#. ") && Catch::EndsWith("#####... "));
  Figure aligned = words("TT", {12, 0});
  aligned.align = Figure::Align::center;
  easel.draw(aligned);
  CHECK(easel.letters(19, 1) == "......#####.#####.. ");
  aligned.align = Figure::Align::right;
  easel.draw(aligned);
  CHECK(easel.letters(13, 1) == "#####.#####.. ");
  Figure outlined = words("T", {1, 1});
  outlined.stroke = 1;
  easel.draw(outlined);
  CHECK(easel.letters(8, 2) == "???????. ?#####?. ");
}

TEST_CASE("the font has all of ASCII and the Latin-1 letters, each with its own look", "[render]") {
  Files files;
  const Font font = load_font(files, TROUPE_SOURCE "/assets/font/6x9.txt");
  std::set<unsigned long long> looks{0};
  for (char32_t character = '!'; character <= U'ÿ'; character = character == '~' ? U'À' : character + 1) {
    INFO(int(character));
    REQUIRE(looks.insert(font.at(character).ink.to_ullong()).second);
  }
}

TEST_CASE("a crowd of mixed figures is one batch, and what is out of sight costs nothing", "[render]") {
  Easel easel;
  RenderList list;
  for (int round = 0; round < 100; ++round) {
    list.figures.insert(list.figures.end(), {flag(), words("x"), shape(Form::circle, {2, 2})});
  }
  easel.draw(list);
  CHECK(easel.mesh.batches().size() == 1);
  const float far = GENERATE(-500.0F, 1e30F, std::numeric_limits<float>::quiet_NaN());
  for (Figure& figure : list.figures) figure.at.x = far;
  easel.draw(list);
  CHECK(easel.mesh.quads().empty());
}

TEST_CASE("figures of absurd size are drawn or dropped, in bounded work", "[render]") {
  Easel easel;
  Figure figure =
      shape(GENERATE(Form::sprite, Form::text, Form::rectangle, Form::circle, Form::line), {1e30F, 1e30F}, 1e30F, 1);
  figure.text = "big";
  easel.draw(figure, GENERATE(1.0F, 1e10F));
  CHECK(easel.mesh.quads().size() < 1000);
}

TEST_CASE("a sprite of 4,096 pixels needs no larger page, and shapes still find white", "[render]") {
  const testing::Scratch folder;
  Image image(4096, 2, sf::Color::Red);
  save_png(image, folder.path() / "a.png");
  Files files;
  const Atlas atlas(files, std::make_shared<Assets>(load_assets(files, {folder.path()})), {});
  for (std::uint32_t page = 0; page < atlas.glyph_page(); ++page) CHECK(atlas.page(page).size().x <= 4096);
  image = picture_of({.figures = {{.at = {-2040, 1}, .size = {1, 1}, .color = draw::white},
                                  {.form = Form::rectangle, .at = {12, 1}, .size = {2, 2}, .color = 0x00ff00}}},
                     atlas, {.size = {1280, 8}});
  CHECK(image.at(7, 0) == sf::Color::Red);
  CHECK(image.at(12, 0) == sf::Color::Green);
}

TEST_CASE("a jump is not shown on its way, and tiles meet at any zoom", "[render]") {
  Easel easel;
  const auto is_at_its_goal = [&](float motion, Vec camera_was) {
    easel.draw(
        {.previous_camera = {camera_was},
         .figures =
             {{.form = Form::rectangle, .at = {50, 1}, .motion = {motion, 0}, .size = {2, 2}, .color = draw::white}}},
        1, 0.5);
    return easel.image.at(50, 1) == sf::Color::White;
  };
  CHECK_FALSE(is_at_its_goal(10, {}));
  CHECK(is_at_its_goal(90, {}));
  CHECK(is_at_its_goal(0, {500, 0}));

  Random random(3);
  for (int round = 0; round < 200; ++round) {
    RenderList list{.camera = {{Number(random.between(4000, 4040)) / 4, 0}, Number(random.between(20, 60)) / 20}};
    for (int x = 990; x < 1100; x += 2)
      list.figures.push_back({.at = {float(x), 1}, .size = {1, 1}, .color = draw::white, .frame = 1});
    easel.draw(list);
    REQUIRE(easel.letters(Easel::side, 1) == std::string(Easel::side, '#') + ' ');
  }
}

TEST_CASE("art that overflows one page of the atlas goes on to the next", "[render]") {
  const testing::Scratch folder;
  Image image;
  for (const auto& [name, color] : {std::pair{"a.png", sf::Color::Red}, std::pair{"b.png", sf::Color::Blue}}) {
    image = Image(1100, 1100, color);
    save_png(image, folder.path() / name);
  }
  Files files;
  const Atlas atlas(files, std::make_shared<Assets>(load_assets(files, {folder.path()})),
                    {{replacement_character, {}}});
  CHECK(atlas.glyph_page() == 2);
  const RenderList list{.figures = {{.at = {-545, 0}, .size = {1, 1}, .color = draw::white, .sheet = 1},
                                    {.at = {555, 0}, .size = {1, 1}, .color = draw::white, .sheet = 0}}};
  image = picture_of(list, atlas, {.size = {1280, 8}});
  CHECK(image.at(4, 0) == sf::Color::Blue);
  CHECK(image.at(5, 0) == sf::Color::Red);
}

TEST_CASE("the view keeps its shape in any window", "[render]") {
  const Viewport wide = Viewport::fit({320, 180}, {1000, 360});
  CHECK((wide.corner == sf::Vector2f(180, 0) && wide.size == sf::Vector2f(640, 360) && wide.scale == 2));
  const Viewport tall = Viewport::fit({320, 180}, {480, 600});
  CHECK((tall.corner == sf::Vector2f(0, 165) && tall.size == sf::Vector2f(480, 270) && tall.scale == 1.5F));
  CHECK(natural_size({480, 270}) == sf::Vector2u(960, 540));
  CHECK(natural_size({1920, 1080}) == sf::Vector2u(1920, 1080));
}

TEST_CASE("a notice is wrapped to the window, between words or else between characters", "[render]") {
  std::vector<std::string> lines;
  for (const Figure& figure : lay_out({{"one two three\néééééééééééé"}}, {16 + 10 * Glyph::width, 200}).figures) {
    if (figure.form == Form::text) lines.push_back(figure.text);
  }
  CHECK(lines == std::vector<std::string>{"one two", "three", "éééééééééé", "éé"});
}

}  // namespace troupe::app
