// What the fuzzer feeds. Each target may refuse its bytes with an Error; any other way of failing is a finding.
#pragma once

#include <map>
#include <string>

namespace troupe::fuzz {

using Target = void (*)(const std::string& bytes);

const std::map<std::string, Target>& targets();

}  // namespace troupe::fuzz
