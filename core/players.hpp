#pragma once

#include <span>
#include <vector>

#include "core/action.hpp"
#include "core/names.hpp"

namespace stockade {

struct Player {
    Pose pose;
    ToolIndex tool = ToolIndex::none;  ///< any other tool that the player uses is a fresh one
    Health tool_health = 0;
    Label box_label{};  ///< with `box_part`, the collision box that the player stands in
    PartName box_part = PartName::unknown;
    Action work;  ///< begun, if busy
    Milliseconds work_ends_at = never;

    bool is_busy() const { return work_ends_at != never; }
    void stop_work() {
        work = {};
        work_ends_at = never;
    }
    bool operator==(const Player&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & pose.stance & pose.side & pose.height & tool & tool_health & box_label & box_part & work &
            work_ends_at;
    }
};

constexpr Milliseconds work_time(Verb verb) {
    switch (verb) {
        case Verb::build: return 7500;
        case Verb::dismantle:
        case Verb::destroy: return 15000;
        case Verb::repair: return 3000;
        default: return 5000;
    }
}

constexpr Health tool_wear(Verb verb) {
    switch (verb) {
        case Verb::build: return 4 * hit_point;
        case Verb::dismantle: return 8 * hit_point;
        case Verb::repair: return 3 * hit_point;
        case Verb::destroy: return 25 * hit_point;
        default: return 0;
    }
}

/// Every player is there from the start, standing inside with no tool of their own. Only those who changed are kept.
inline constinit const Player newcomer{};

class Players {
public:
    explicit Players(const Vocabulary& names) : names_(&names) {}

    const Player& operator[](PlayerIndex player) const {
        return index_of(player) < players_.size() ? players_[index_of(player)] : newcomer;
    }
    /// By index, up to the last who changed.
    std::span<const Player> known() const { return players_; }

    void set(PlayerIndex index, const Player& player);
    void cancel_all_work();
    void clear();

    Milliseconds next_work_end() const;

    Hash hash() const { return hash_; }
    Hash hash_from_scratch() const;

private:
    Hash share_of(std::size_t index) const;

    const Vocabulary* names_;
    std::vector<Player> players_;
    std::vector<Hash> shares_;
    Hash hash_ = 0;
};

}  // namespace stockade
