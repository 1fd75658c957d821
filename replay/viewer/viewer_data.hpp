// A log as the data that the page shows. page/viewer_data.js describes its members.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "replay/replay.hpp"

namespace stockade::viewer {

struct ViewerOptions {
    std::optional<std::uint64_t> opening;  ///< by default the first failure, or else the last step on the page
    std::uint64_t steps_max = 100'000;
};

struct ViewerData {
    Json json;
    std::uint64_t log_steps = 0;
    std::uint64_t start = 0;  ///< it shows the world from after this step
    std::uint64_t end = 0;    ///< to after this one
    std::uint64_t opening = 0;
    std::vector<std::filesystem::path> files;  ///< all that was read
};

/// Replays the whole log, and keeps a window of it around the opening. `start` begins a replay of it, and is called
/// again if the opening turns out to lie outside the first window. Throws InputError.
ViewerData viewer_data_of(const std::function<std::unique_ptr<Replay>()>& start, const ViewerOptions& options = {});

}  // namespace stockade::viewer
