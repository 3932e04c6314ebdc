// Input that is no mere press. A scene gets these by listing the package `input`. Plain values: any thread.
#pragma once

#include <string>

#include <troupe/record.hpp>

namespace troupe::input {

/// A stick or a trigger that is bound to me has moved.
struct Axis {
  std::string name;
  Number value = 0;  ///< From -1 to 1, or for a trigger from 0, in hundredths.
  using record = Record<"axis", &Axis::name, &Axis::value>;
};

/// Letters were typed or pasted, and `Text` is bound to me.
struct Typed {
  std::string text;
  using record = Record<"typed", &Typed::text>;
};

}  // namespace troupe::input
