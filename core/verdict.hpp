#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace stockade {

/// What became of an action. Logs store these numbers: add at the end.
enum class Verdict : std::uint8_t {
    accepted,
    no_structure,
    name_taken,
    not_empty,
    no_slot,
    slot_locked,
    slot_unavailable,
    too_low,
    slot_full,
    slot_empty,
    no_part,
    no_zone,
    gate_open,
    already_built,
    missing_required,
    conflict,
    missing_materials,
    wrong_tool,
    ruined_materials,
    ruined_tool,
    blocked,
    locked,
    not_built,
    has_dependents,
    prone,
    wrong_side,
    invulnerable,
    undamaged,
    no_gate,
    gate_closed,
    no_lock,
    wrong_code,
    not_mountable,
    already_mounted,
    not_mounted,
    no_collision_box,
    busy,
    not_begun,
    already_connected,
    no_client,
    no_packet,
    out_of_bounds,
    occupied,
    underground,
    unsupported,
    no_tile,
    needs_scripts,
};
constexpr std::size_t verdict_count = static_cast<std::size_t>(Verdict::needs_scripts) + 1;

/// The name that users see, such as "missing-required".
std::string_view name_of(Verdict verdict);

}  // namespace stockade
