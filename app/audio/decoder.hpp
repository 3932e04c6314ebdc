// Reads the frames of a sound file that is in memory, a few at a time. Use a Decoder from one thread at a time.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include <troupe/value.hpp>

namespace troupe::app {

struct Stereo {
  float left = 0;
  float right = 0;
};

class Decoder {
 public:
  /// Throws Error, which names no file.
  explicit Decoder(std::shared_ptr<const std::string> bytes);
  Decoder(Decoder&& other) noexcept;
  Decoder& operator=(Decoder&& other) noexcept;
  ~Decoder();

  int frames_per_second() const;
  /// By the file's header, which may be wrong.
  double seconds_left() const;
  /// The frame at which the file says that its loop begins, or 0.
  Int loop_point() const;

  /// Nothing at the end, or where the file is damaged.
  std::optional<Stereo> next();
  /// To the start, if it has no such frame.
  void go_to(Int frame);

 private:
  struct File;
  std::unique_ptr<File> file_;
};

}  // namespace troupe::app
