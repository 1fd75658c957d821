
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "core/action.hpp"
#include "properties/proof/goal.hpp"
#include "properties/proof/part_model.hpp"

namespace stockade::proof {

enum class Order : std::uint8_t {
    shortest_first,
    nearest_first,  ///< quicker to find some way, which may be longer than it need be
};

struct SearchResult {
    std::optional<std::vector<Action>> way;  ///< with no materials
    /// A way is known to be shortest; with none, it is known that there is none.
    bool is_exact = true;
    bool ran_out_of_effort = false;
    std::uint64_t effort = 0;  ///< the moves that were played
};

/// Has the last word on a way. One that it turns down is passed over, and leaves the result in doubt.
using Confirm = std::function<bool(std::span<const Action> moves)>;

/// Goes through the positions that can lead to the goal, from an empty site. The goal has an approach.
SearchResult search(const PartModel& model, const Goal& goal, Order order, std::uint64_t effort_max,
                    const Confirm& confirm);

}  // namespace stockade::proof
