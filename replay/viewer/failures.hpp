// What went wrong in a replay, for the page.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "replay/replay.hpp"

namespace stockade::viewer {

struct Failure {
    std::uint64_t step = 0;
    bool is_expected = false;
    bool is_judged = true;  ///< false if it fails no run, since it may be the stand-in's fault or the stock game's
    Json json;
};

/// Of a finished replay, in order of step.
std::vector<Failure> failures_of(const Replay& replay);

/// A page is passed around, so it does not tell where its maker keeps their files.
std::string without_folders(SourceLocation where);

}  // namespace stockade::viewer
