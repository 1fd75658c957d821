#pragma once

#include <cstdint>

#include "base/json.hpp"
#include "replay/account.hpp"

namespace stockade::viewer {

/// A section as page/viewer_data.js describes it, as things stood after step `last`, and with no rows of steps before
/// `first`.
Json to_json(const AccountSection& section, std::uint64_t first, std::uint64_t last);

}  // namespace stockade::viewer
