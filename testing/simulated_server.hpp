// Admin logs in English from campaign runs, so that the importer can be scored against the truth.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/load_content.hpp"

namespace stockade {

struct ServerOptions {
    std::uint64_t seed = 1;
    std::size_t rows = 0;   ///< of fences 4 m apart; three campaign runs build each row at once
    bool has_raids = true;  ///< damage, which no line shows
    std::size_t other_lines_per_building_line = 0;
};

struct SimulatedLog {
    std::string text;
    std::vector<std::uint32_t> truth;  ///< for each line number, which fence it is about, counted from 1; or 0
};

SimulatedLog simulate_server(const LoadedContent& stock, const ServerOptions& options);

/// Building lines other than those that place a kit. One is right if it joins the history that began with its kit.
struct ImportScore {
    std::uint64_t applied = 0;
    std::uint64_t applied_right = 0;
    std::uint64_t ambiguous = 0;
    std::uint64_t ambiguous_right = 0;
    std::uint64_t ambiguous_listed = 0;  ///< the right one was chosen, or listed beside the choice
    std::uint64_t unexplained = 0;

    std::uint64_t lines() const { return applied + ambiguous + unexplained; }
    double share_right() const {
        return static_cast<double>(applied_right + ambiguous_right) / static_cast<double>(lines());
    }
};

ImportScore score_import(const LoadedContent& stock, const SimulatedLog& log);

}  // namespace stockade
