// Warnings of the functions of C++ kinds that nothing will call.
#pragma once

#include <troupe/catalog.hpp>

namespace troupe::detail {

/// Each is at the line that declared its kind.
std::vector<Problem> oversights_in(const Catalog& catalog);

}  // namespace troupe::detail
