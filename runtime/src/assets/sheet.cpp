#include "sheet.hpp"

#include <fmt/format.h>

#include <troupe/document.hpp>
#include <troupe/files.hpp>

#include "media_files.hpp"

namespace troupe::detail {
namespace {

constexpr Tick longest_frame = 60 * 60 * ticks_per_second;

Vec pair_of(const Node& node) {
  const Vec pair = std::get<Vec>(node.value(FieldType::vec));
  if (!std::isfinite(pair.x) || !std::isfinite(pair.y)) node.fail(fmt::format("'{}' must be finite", node.key()));
  return pair;
}

bool divides(Number side, std::uint32_t whole) {
  return side >= 1 && side == std::floor(side) && std::fmod(whole, side) == 0;
}

void cut_into_frames(Sheet& sheet, const Node& frame) {
  const ImageSize image{sheet.frame_width, sheet.frame_height};
  const Vec size = pair_of(frame);
  if (!divides(size.x, image.width) || !divides(size.y, image.height)) {
    frame.fail(fmt::format("frames of {} by {} do not fill {}, which is {} by {} pixels", size.x, size.y,
                           sheet.image.filename().generic_string(), image.width, image.height));
  }
  sheet.frame_width = static_cast<std::uint32_t>(size.x);
  sheet.frame_height = static_cast<std::uint32_t>(size.y);
  sheet.frame_count = (image.width / sheet.frame_width) * (image.height / sheet.frame_height);
  if (sheet.frame_count > most_frames) frame.fail(fmt::format("a sheet has at most {} frames", most_frames));
}

Animation read_animation(const Node& entry, std::uint32_t frame_count) {
  entry.allow_only({"frames", "ticks", "loop"});
  Animation animation;
  for (const Node& frame : entry.at("frames").items()) {
    const Int number = frame.integer();
    if (number < 0 || number >= frame_count) {
      frame.fail(fmt::format("there is no frame {}; this sheet has frames 0 to {}", number, frame_count - 1));
    }
    animation.frames.push_back(static_cast<std::uint32_t>(number));
  }
  if (animation.frames.empty()) entry.fail(fmt::format("animation '{}' has no frames", entry.key()));
  if (const Node* ticks = entry.find("ticks")) animation.ticks_per_frame = ticks->integer(1, longest_frame);
  if (const Node* loop = entry.find("loop")) animation.loop = loop->boolean();
  return animation;
}

}  // namespace

Sheet load_sheet(Files& files, std::string name, const std::filesystem::path& image,
                 const std::filesystem::path& description) {
  const ImageSize size = measure_png(files.bytes(image), {image.generic_string()});
  Sheet sheet{.name = std::move(name), .image = image, .frame_width = size.width, .frame_height = size.height};

  const Node document = description.empty() ? Node() : read_document(files, description);
  document.allow_only({"frame", "origin", "animations"});
  if (const Node* frame = document.find("frame")) cut_into_frames(sheet, *frame);
  const Node* origin = document.find("origin");
  sheet.has_origin = origin != nullptr;
  sheet.origin = origin != nullptr ? pair_of(*origin) : Vec{sheet.frame_width / 2.0, sheet.frame_height / 2.0};
  if (const Node* animations = document.find("animations")) {
    for (const Node& entry : animations->entries()) {
      sheet.animations[entry.key()] = read_animation(entry, sheet.frame_count);
    }
  }
  return sheet;
}

}  // namespace troupe::detail

std::uint32_t troupe::Animation::frame_at(Tick time) const {
  if (ends.empty()) {
    const auto shown = static_cast<std::size_t>(time / ticks_per_frame);
    return frames[loop ? shown % frames.size() : std::min(shown, frames.size() - 1)];
  }
  // Sixty rounds take a whole number of ticks, and leaving them out keeps the product small.
  const Tick reduced = loop ? time % (ends.back() * ticks_per_second) : std::min(time, ends.back());
  const Int elapsed = reduced * 1000 / ticks_per_second;
  const auto shown = std::upper_bound(ends.begin(), ends.end() - 1, loop ? elapsed % ends.back() : elapsed);
  return frames[static_cast<std::size_t>(shown - ends.begin())];
}
