#include "core/grid/geometry.hpp"

#include <algorithm>
#include <bit>

namespace stockade {
namespace {

/// Where the bits of one kind of mask lie, and the other way round.
class BitPlaces {
public:
    template <class DirectionOf>
    constexpr BitPlaces(int bit_count, DirectionOf direction_of) : all_((1U << bit_count) - 1) {
        for (int bit = 0; bit < bit_count; ++bit) {
            directions_[bit] = direction_of(bit);
            bits_[place_of(directions_[bit])] = 1U << bit;
        }
    }

    /// Moves every set bit to the bit that lies at `move(its direction)`, or drops it if none lies there.
    template <class Move>
    std::uint32_t moved(std::uint64_t mask, Move move) const {
        std::uint32_t result = 0;
        for (mask &= all_; mask != 0; mask &= mask - 1)
            result |= bits_[place_of(move(directions_[std::countr_zero(mask)]))];
        return result;
    }

private:
    static constexpr int outside_the_cell = 27;

    static constexpr int place_of(Direction at) {
        const bool is_inside = std::max({at.x * at.x, at.y * at.y, at.z * at.z}) <= 1;
        return is_inside ? 9 * (at.x + 1) + 3 * (at.y + 1) + (at.z + 1) : outside_the_cell;
    }

    std::uint32_t all_;
    std::array<Direction, point_count> directions_{};
    std::array<std::uint32_t, outside_the_cell + 1> bits_{};
};

constexpr auto occupancy_direction = [](int bit) { return occupancy_directions[bit]; };
constexpr BitPlaces faces(face_count, occupancy_direction);
constexpr BitPlaces faces_and_octants(occupancy_bits, occupancy_direction);
constexpr BitPlaces connection_points(point_count, point_direction);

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
    return static_cast<Occupancy>(faces_and_octants.moved(mask, turning(rotation)));
}

Connectivity turned_connectivity(std::uint64_t mask, Rotation rotation) {
    return connection_points.moved(mask, turning(rotation));
}

Occupancy occupancy_seen_from(Direction step, Occupancy mask) {
    if (step == Direction{}) return mask;
    // An octant belongs to its cell alone.
    return static_cast<Occupancy>(faces.moved(mask, stepping(step)));
}

Connectivity connectivity_seen_from(Direction step, Connectivity mask) {
    return connection_points.moved(mask, stepping(step));
}

}  // namespace stockade
