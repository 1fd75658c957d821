// A log as the data that the page shows. page/film.js describes its members.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "properties/black_box/engine_setup.hpp"
#include "properties/invariant.hpp"
#include "replay/log.hpp"

namespace stockade::viewer {

struct FilmOptions {
    LogOverrides overrides;
    std::optional<std::uint64_t> opening;  ///< by default the first failure, or else the last step on the page
    std::uint64_t steps_max = 100'000;
    Invariants invariants = standard_invariants();
    std::optional<EngineSetup> engine;  ///< to play on, in place of the core
};

struct Film {
    Json reel;
    std::uint64_t log_steps = 0;
    std::uint64_t start = 0;  ///< it shows the world from after this step
    std::uint64_t end = 0;    ///< to after this one
    std::uint64_t opening = 0;
    std::vector<std::filesystem::path> files;  ///< all that was read
};

/// Replays the whole log, and keeps a window of it around the opening. Throws InputError.
Film make_film(const std::filesystem::path& log, const FilmOptions& options);

}  // namespace stockade::viewer
