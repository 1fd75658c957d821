#include "core/grid/geometry.hpp"

namespace stockade {
namespace {

constexpr Direction occupancy_direction(int bit) { return occupancy_directions[bit]; }

/// Moves every set bit to the bit that lies at `move(its direction)`, or drops it if none lies there.
template <class Move>
std::uint32_t move_bits(std::uint64_t mask, int bit_count, Direction (*direction_of)(int), Move move) {
    std::uint32_t moved = 0;
    for (int from = 0; from < bit_count; ++from) {
        if ((mask >> from & 1) == 0) continue;
        const Direction target = move(direction_of(from));
        for (int to = 0; to < bit_count; ++to) {
            if (direction_of(to) == target) moved |= 1U << to;
        }
    }
    return moved;
}

auto turning(Rotation rotation) {
    return [rotation](Direction direction) { return turned(direction, rotation); };
}

/// A direction reaches half a cell, so one whole step counts twice.
auto stepping(Direction step) {
    return [step](Direction direction) {
        return Direction{static_cast<std::int8_t>(direction.x - 2 * step.x),
                         static_cast<std::int8_t>(direction.y - 2 * step.y),
                         static_cast<std::int8_t>(direction.z - 2 * step.z)};
    };
}

}  // namespace

Occupancy turned_occupancy(std::uint64_t mask, Rotation rotation) {
    return static_cast<Occupancy>(move_bits(mask, occupancy_bits, occupancy_direction, turning(rotation)));
}

Connectivity turned_connectivity(std::uint64_t mask, Rotation rotation) {
    return move_bits(mask, point_count, point_direction, turning(rotation));
}

Occupancy occupancy_seen_from(Direction step, Occupancy mask) {
    if (step == Direction{}) return mask;
    // An octant belongs to its cell alone.
    return static_cast<Occupancy>(move_bits(mask, face_count, occupancy_direction, stepping(step)));
}

Connectivity connectivity_seen_from(Direction step, Connectivity mask) {
    return move_bits(mask, point_count, point_direction, stepping(step));
}

}  // namespace stockade
