// Makes zips. To read one, give its path to Files as that of a folder. Any thread.
#pragma once

#include <map>
#include <string>

#include <troupe/error.hpp>

namespace troupe::tools {

struct ParcelFile {
  std::string bytes;
  bool is_program = false;
};

/// Files by their paths, which have forward slashes.
using Parcel = std::map<std::string, ParcelFile>;

/// The same parcel always gives the same bytes. Throws Error, placed at `where`.
std::string zip(const Parcel& parcel, const Location& where);

}  // namespace troupe::tools
