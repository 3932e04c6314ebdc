// All that a game's objects need. Add <troupe/world.hpp> to run them, and <troupe/scene.hpp> to load them from files.
#pragma once

#include <troupe/builtins.hpp>
#include <troupe/catalog.hpp>
#include <troupe/draw.hpp>
#include <troupe/error.hpp>
#include <troupe/self.hpp>
