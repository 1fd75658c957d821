#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

namespace stockade {

using FuzzEntryPoint = int (*)(const std::uint8_t*, std::size_t);

/// Every target's LLVMFuzzerTestOneInput, by the target's name. The build generates it for the tests.
std::map<std::string, FuzzEntryPoint> fuzz_entry_points();

}  // namespace stockade
