#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "core/action.hpp"
#include "core/hash.hpp"

namespace stockade {

/// How likely an engine is to accept a placement, going by what it said to those of this run that share a trait with
/// it.
class PlacementOdds {
public:
    void forget() { tallies_.clear(); }

    void learn(const Action& tile, bool is_aloft, bool is_accepted) {
        for (const Hash trait : traits_of(tile, is_aloft)) {
            Tally& tally = tallies_[trait];
            ++tally.offered;
            tally.accepted += is_accepted ? 1 : 0;
        }
    }

    /// Only its order among others has a meaning. What has never been tried scores well.
    std::uint64_t score(const Action& tile, bool is_aloft) const {
        std::uint64_t product = 1;
        for (const Hash trait : traits_of(tile, is_aloft)) {
            const auto known = tallies_.find(trait);
            const Tally tally = known == tallies_.end() ? Tally() : known->second;
            product *= 1 + 256 * (tally.accepted + 1) / (tally.offered + 2);
        }
        return product;
    }

private:
    struct Tally {
        std::uint64_t offered = 0;
        std::uint64_t accepted = 0;
    };

    /// A type may belong on the ground or off it, a flat game has one z, and a piece may not turn.
    static std::array<Hash, 3> traits_of(const Action& tile, bool is_aloft) {
        return {hash_of(0, is_aloft, tile.tile_type), hash_of(1, is_aloft, tile.cell.z),
                hash_of(2, is_aloft, tile.degrees())};
    }

    std::unordered_map<Hash, Tally> tallies_;
};

}  // namespace stockade
