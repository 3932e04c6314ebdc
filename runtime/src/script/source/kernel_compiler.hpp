// From syntax to a kernel, which has no code if it could never do more than bail out. Plain values: any thread.
#pragma once

#include "script/source/shortcuts.hpp"

namespace troupe::detail::script {

/// `message` is null for a hook that is no handler.
Kernel compile_kernel(const Syntax& syntax, const SceneFacts& facts, const Function& hook, const RecordType* message);
/// From waking in the `wait` that ends its body, to coming there again. The first two outer locals of a `for` are its
/// counter, and one that has no name, which counts the kernel's rounds.
Kernel compile_kernel(const Syntax& syntax, const SceneFacts& facts, const Loop& loop);

}  // namespace troupe::detail::script
