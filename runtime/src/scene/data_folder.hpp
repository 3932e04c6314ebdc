// Finding the shipped config/ and assets/. Many scenes need neither, so their absence is no error until one does.
#pragma once

#include <troupe/scene.hpp>

namespace troupe::detail {

/// The library with its `data_folder` filled in, if that was empty and the data can be found.
Library with_data(Library library);

/// If the data is absent, and may be what the error misses, this adds how to supply it.
Error with_hint_of_data(const Error& error, const Library& library);

}  // namespace troupe::detail
