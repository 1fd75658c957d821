#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "fuzz/generators/tile_explorer.hpp"
#include "fuzz/reach.hpp"
#include "properties/black_box/playthrough.hpp"

namespace stockade {

/// ReachCounter's counterpart for any Engine, from its replies and from what it lists.
class EngineReach {
public:
    /// After each step of a generated run.
    void count(const PlayedStep& step, const Playthrough& game);
    /// The same rows for every job. What the engine was seen to skip is not possible.
    Reach rows(const Trial& trial, const Subjects& subjects, const TileExplorer::Feats& feats) const;

private:
    void count_collapse(const PlayedStep& step, const Playthrough& game);
    void add_branches(Reach& rows, const Subjects& subjects, const TileExplorer::Feats& feats) const;
    bool can_do(Verb verb) const { return !skipped_[index_of(verb)]; }

    std::array<std::uint64_t, verb_count> accepted_{};
    std::array<std::uint64_t, verb_count> refused_{};
    std::bitset<verb_count> skipped_;
    std::map<std::pair<TypeIndex, std::string>, std::uint64_t> builds_;

    std::uint64_t collapses_ = 0;
    std::uint64_t large_collapses_ = 0;
    std::uint64_t huge_collapses_ = 0;
    std::uint64_t timed_collapses_ = 0;
    std::uint64_t acts_before_a_collapse_ = 0;
    std::uint64_t huge_builds_ = 0;
    std::uint64_t cascades_ = 0;
    std::uint64_t late_joins_ = 0;
    bool has_built_since_a_strike_ = false;
};

}  // namespace stockade
