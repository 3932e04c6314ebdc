// From a hook's syntax to its kernel. Plain values: any thread.
#pragma once

#include "script/source/shortcuts.hpp"

namespace troupe::detail::script {

/// `message` is null for a hook that is no handler. The kernel has no code if it could never do more than bail out.
Kernel compile_kernel(const Syntax& syntax, const SceneFacts& facts, const Function& hook, const RecordType* message);

}  // namespace troupe::detail::script
