#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

#include "replay/log.hpp"

namespace stockade {

struct Shown {
    std::uint64_t steps = 0;
    std::vector<std::filesystem::path> written;  ///< the scenario first
    std::vector<std::filesystem::path> missing;  ///< what the text names, and only a folder would have been given
};

/// Streams a log to `print` as a scenario. With a `folder`, it also writes the scenario there with all that it needs,
/// so that the folder can be moved; the printed text names those files from the working folder.
Shown show(LogReader& reader, const std::filesystem::path& folder, const std::function<void(std::string_view)>& print);

}  // namespace stockade
