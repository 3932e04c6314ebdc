#include "support/catch.hpp"

#include "audio/clip.hpp"
#include "render/screenshot.hpp"
#include "support/scratch.hpp"

namespace troupe::app {
namespace {

struct ArtFolder {
  void paint(const std::string& name, unsigned width, unsigned height) const {
    const Image image(width, height, sf::Color::Cyan);
    save_png(image, folder.path() / name);
  }
  Assets load() { return load_assets(files, {folder.path()}); }

  testing::Scratch folder;
  Files files;
};

std::string shipped_sound() { return Files().bytes(TROUPE_SOURCE "/assets/duel/hit.wav"); }

}  // namespace

TEST_CASE("assets are named by their path, and sheets are cut into frames", "[assets]") {
  ArtFolder art;
  art.paint("cast/imp.png", 12, 8);
  art.paint("é b.PNG", 5, 3);
  art.folder.write("cast/imp.sheet.toml",
                   "frame = [4.0, 4]\norigin = [2, 4]\n[animations]\nidle = { frames = [0, 5], ticks = 8 }\n"
                   "fall = { frames = [1], loop = false }");
  art.folder.write("cast/imp.wav", shipped_sound());
  art.folder.write("notes.txt", "not an asset");
  const Assets assets = load_assets(art.files, {art.folder.path() / GENERATE("", ".", "cast/..")});

  REQUIRE(assets.sheets.size() == 2);
  const Sheet& imp = assets.sheets[assets.sheet_index("cast/imp")];
  CHECK((imp.frame_width == 4 && imp.frame_height == 4 && imp.frame_count == 6 && imp.origin == Vec{2, 4}));
  CHECK(imp.animations.at("idle").frames == std::vector<std::uint32_t>{0, 5});
  CHECK((imp.animations.at("idle").ticks_per_frame == 8 && imp.animations.at("idle").loop));
  CHECK_FALSE(imp.animations.at("fall").loop);
  const Sheet& plain = assets.sheets[assets.sheet_index("é b")];
  CHECK((plain.frame_count == 1 && plain.origin == Vec{2.5, 1.5}));

  CHECK(assets.sounds.at(assets.sound_index("cast/imp")).file.filename() == "imp.wav");
  CHECK_THROWS_WITH(assets.sheet_index("cast/ipm"), Catch::Contains("did you mean 'cast/imp'?"));
  CHECK_THROWS_WITH(assets.sound_index("cast/ipm"), Catch::Contains("unknown sound"));
}

TEST_CASE("a later folder's asset replaces an earlier one's", "[assets]") {
  ArtFolder art;
  art.paint("shipped/imp.png", 4, 4);
  art.paint("mine/imp.png", 9, 9);
  const Assets assets = load_assets(art.files, {art.folder.path() / "shipped", art.folder.path() / "mine"});
  REQUIRE(assets.sheets.size() == 1);
  CHECK(assets.sheets[0].frame_width == 9);
}

TEST_CASE("a mistake in a sheet names its line", "[assets]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"\nframe = [5, 4]", ":2: frames of 5 by 4 do not fill imp.png, which is 12 by 8 pixels"},
      {"frame = [0, 4]", ":1: frames of 0 by 4"},
      {"frame = [1.5, 4]", ":1: frames of 1.5 by 4"},
      {"origin = [inf, 4]", "imp.sheet.toml:1:"},
      {"orign = [1, 4]", "did you mean 'origin'?"},
      {"[animations]\nidle = { frames = [1] }", ":2: there is no frame 1; this sheet has frames 0 to 0"},
      {"[animations]\nidle = { frames = [] }", ":2: animation 'idle' has no frames"},
      {"[animations]\nidle = { frames = [0], ticks = 0 }", "imp.sheet.toml:2:"},
      {"[animations]\nidle = { frames = [0], tick = 2 }", "did you mean 'ticks'?"},
  }));
  ArtFolder art;
  art.paint("imp.png", 12, 8);
  art.folder.write("imp.sheet.toml", text);
  CHECK_THROWS_WITH(art.load(), Catch::Contains(message));
}

TEST_CASE("every broken asset is reported at once", "[assets]") {
  ArtFolder art;
  art.paint("imp.png", 4096, 1);
  art.paint("long.png", 4097, 1);
  art.folder.write("ipm.sheet.toml", "");
  art.folder.write("photo.png", "\xff\xd8\xff");
  art.folder.write("tune.wav", "MThd");
  CHECK_THROWS_WITH(art.load(), Catch::Contains("long.png: this image is 4097 by 1") && !Catch::Contains("imp.png") &&
                                    Catch::Contains("did you mean 'imp'?") &&
                                    Catch::Contains("photo.png: this is not a PNG") &&
                                    Catch::Contains("tune.wav: this is not a WAV"));
}

TEST_CASE("two sounds cannot share a name", "[assets]") {
  ArtFolder art;
  art.folder.write("hit.wav", shipped_sound());
  art.folder.write("hit.ogg", "OggS");
  CHECK_THROWS_WITH(art.load(), Catch::Contains("is also named 'hit'"));
}

TEST_CASE("an image cut off at any byte is refused", "[assets]") {
  ArtFolder art;
  art.paint("imp.png", 4, 4);
  const std::string whole = art.files.bytes(art.folder.path() / "imp.png");
  for (std::size_t length = 0; length < whole.size(); ++length) {
    art.folder.write("imp.png", whole.substr(0, length));
    REQUIRE_THROWS_WITH(art.load(), Catch::Contains("imp.png"));
  }
}

TEST_CASE("files that only decoding shows to be bad are named", "[assets]") {
  ArtFolder art;
  art.paint("imp.png", 4, 4);
  std::string image = art.files.bytes(art.folder.path() / "imp.png");
  art.folder.write("imp.png", image.replace(image.find("IDAT") + 4, 4, "oops"));
  art.folder.write("hit.ogg", "OggS, and then nothing");
  const Assets assets = art.load();
  CHECK_THROWS_WITH(Atlas(art.files, std::make_shared<Assets>(assets), {}),
                    Catch::Contains("imp.png: this image is damaged"));
  std::vector<Problem> warnings;
  CHECK_THROWS_WITH(load_clips(art.files, assets, warnings), Catch::Contains("hit.ogg: this sound cannot be decoded"));
}

}  // namespace troupe::app
