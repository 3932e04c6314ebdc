#include "aseprite.hpp"

#include <troupe/files.hpp>

#include "foreign_json.hpp"
#include "media_files.hpp"

namespace troupe::detail {
namespace {

using nlohmann::json;

constexpr Int longest_duration = 3'600'000;
constexpr Int most_repeats = 100;

Sheet::Cut read_cut(const json& frame, ImageSize image) {
  if (frame.value("rotated", false)) fail("a frame is rotated; export the sheet with no rotation");
  const json& area = frame.at("frame");
  Sheet::Cut cut{std::uint32_t(whole_in(area, "x", 0, image.width - 1)),
                 std::uint32_t(whole_in(area, "y", 0, image.height - 1))};
  cut.width = std::uint32_t(whole_in(area, "w", 1, image.width - cut.x));
  cut.height = std::uint32_t(whole_in(area, "h", 1, image.height - cut.y));
  const json placed = frame.value("spriteSourceSize", json::object());
  cut.offset = {Number(whole_in(placed, "x", -UINT16_MAX, UINT16_MAX, 0)),
                Number(whole_in(placed, "y", -UINT16_MAX, UINT16_MAX, 0))};
  return cut;
}

Animation read_tag(const json& tag, const std::vector<Int>& durations) {
  const Int from = whole_in(tag, "from", 0, std::ssize(durations) - 1);
  const Int to = whole_in(tag, "to", from, std::ssize(durations) - 1);
  const std::string direction = tag.value("direction", "forward");
  // It is written as text, and counts each way of a ping-pong.
  const json repeat = tag.value("repeat", json("0"));
  const Int passes = std::clamp<Int>(
      std::strtoll((repeat.is_string() ? repeat.get<std::string>() : repeat.dump()).c_str(), nullptr, 10), 0,
      most_repeats);
  const bool bounces = direction.starts_with("pingpong") && to > from;

  Animation animation{.loop = passes == 0};
  bool backwards = direction.ends_with("reverse");
  for (Int pass = 0; pass < (passes > 0 ? passes : bounces ? 2 : 1); ++pass, backwards ^= bounces) {
    for (Int step = bounces && pass > 0 ? 1 : 0; step <= to - from; ++step) {
      animation.frames.push_back(std::uint32_t(backwards ? to - step : from + step));
    }
  }
  if (bounces && animation.loop) animation.frames.pop_back();
  Int elapsed = 0;
  for (const std::uint32_t frame : animation.frames) animation.ends.push_back(elapsed += durations[frame]);
  return animation;
}

std::optional<Vec> pivot_in(const json& meta) {
  for (const json& slice : meta.value("slices", json::array())) {
    const json& key = slice.at("keys").at(0);
    if (!key.contains("pivot")) continue;
    const auto sum = [&](const char* axis) {
      return key.at("bounds").at(axis).get<Number>() + key.at("pivot").at(axis).get<Number>();
    };
    return Vec{sum("x"), sum("y")};
  }
  return std::nullopt;
}

/// In the layout "hash", only their order in the file tells the frames' numbers.
json frames_in_order(const json& frames, const std::string& text) {
  if (!frames.is_object()) return frames;
  json listed = json::array();
  bool is_in_frames = false;
  const auto note_key = [&](int depth, json::parse_event_t event, const json& key) {
    if (event == json::parse_event_t::key && depth == 1) is_in_frames = key == "frames";
    if (event == json::parse_event_t::key && depth == 2 && is_in_frames)
      listed.push_back(frames.at(key.get<std::string>()));
    return true;
  };
  std::ignore = json::parse(text, note_key, true, true);
  return listed;
}

Sheet as_exported(Sheet sheet, const json& frames, const json& meta) {
  const ImageSize image{sheet.frame_width, sheet.frame_height};
  if (frames.empty() || frames.size() > most_frames) fail("a sheet has from 1 to {} frames", most_frames);
  std::vector<Int> durations;
  sheet.frame_width = sheet.frame_height = 1;
  for (const json& frame : frames) {
    sheet.cuts.push_back(read_cut(frame, image));
    durations.push_back(whole_in(frame, "duration", 1, longest_duration, 100));
    const json whole = frame.value("sourceSize", frame.at("frame"));
    sheet.frame_width = std::max(sheet.frame_width, std::uint32_t(whole_in(whole, "w", 1, UINT16_MAX)));
    sheet.frame_height = std::max(sheet.frame_height, std::uint32_t(whole_in(whole, "h", 1, UINT16_MAX)));
  }
  sheet.frame_count = std::uint32_t(sheet.cuts.size());
  const std::optional<Vec> pivot = pivot_in(meta);
  sheet.has_origin = pivot.has_value();
  sheet.origin = pivot.value_or(Vec{sheet.frame_width / 2.0, sheet.frame_height / 2.0});
  std::size_t frames_in_tags = 0;
  for (const json& tag : meta.value("frameTags", json::array())) {
    frames_in_tags += (sheet.animations[tag.at("name").get<std::string>()] = read_tag(tag, durations)).frames.size();
    if (frames_in_tags > 16 * most_frames) fail("the tags have over {} frames in all", 16 * most_frames);
  }
  if (sheet.animations.empty())
    sheet.animations["play"] = read_tag({{"from", 0}, {"to", durations.size() - 1}}, durations);
  return sheet;
}

}  // namespace

void cut_as_aseprite_says(Sheet& sheet, Files& files, const std::filesystem::path& file) {
  const std::string text = files.text(file);
  if (text.find("\"frames\"") == std::string::npos) return;
  const json exported = parse_json(text, file.generic_string(), deepest_foreign_json);
  if (!exported.contains("meta")) return;
  sheet = blaming(
      file, [&] { return as_exported(sheet, frames_in_order(exported.at("frames"), text), exported.at("meta")); });
}

}  // namespace troupe::detail
