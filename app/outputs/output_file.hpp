// The files that a run writes as it goes. Use each from one thread at a time.
#pragma once

#include <fstream>

#include <troupe/assets.hpp>
#include <troupe/files.hpp>
#include <troupe/tools/json.hpp>

#include "console/options.hpp"

namespace troupe::app {

/// For before the run, and before any output is opened. Throws Error, with every file as it was, if one cannot be
/// written, is named twice, or is an input: the --input file, or any that `inputs` has read.
void check_outputs(const Options& options, const Files& inputs, const Assets& assets);

/// Each call throws Error if the file can take no more.
class JsonFile {
 public:
  /// `what` is the file's job, for messages.
  JsonFile(std::string file, std::string what);

  void add(std::string_view before, const tools::Json& json, std::string_view after = "");
  void add_text(std::string_view text) { stream_ << text; }
  void flush();

 private:
  std::string file_;
  std::string what_;
  std::ofstream stream_;
};

}  // namespace troupe::app
