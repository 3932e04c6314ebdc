// The chips and statuses that are kinds. Use on the loading thread.
#pragma once

#include "battle/content/linking.hpp"

namespace troupe::battle {

/// Notes where the kind comes from, and adds it to the chips or the statuses if it is one.
void add_kind(Content& content, const KindSummary& kind);
/// Its name within its pack: "slime", whether the catalog has it as that or as "MOD:slime".
std::string plain_name(const KindSummary& kind);

}  // namespace troupe::battle
