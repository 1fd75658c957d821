// What Google Benchmark writes is not quite JSON. This makes it so.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

namespace stockade::gate {

/// One value for each run in `text`, which may hold several, end to end. Throws InputError, naming `file`.
std::vector<Json> parse_benchmark_json(std::string_view text, const std::string& file);

}  // namespace stockade::gate
