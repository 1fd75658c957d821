// What an action did, in order. Stories, invariants, reach reports and a host's presentation all read these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/action.hpp"
#include "core/ids.hpp"
#include "core/verdict.hpp"

namespace stockade {

/// Beside each kind are the members of Event that it sets. All about a structure also set `label` and `type`.
enum class EventKind : std::uint8_t {
    placed,
    sheltered,  ///< part: the site became a finished shelter
    condemned,  ///< it is being deleted
    gone,       ///< folded, or deleted

    worked,       ///< player, verb, tool, part or slot: a progress bar ended and its action follows
    work_failed,  ///< those of `worked`, and verdict: a begun action was refused when it ended

    part_built,       ///< part
    part_dismantled,  ///< part
    part_destroyed,   ///< part: by a tool or a raid
    part_fell,        ///< part, depth
    gate_spared,      ///< part
    script_failed,    ///< part: the gate whose exception read a part that is not there

    attached,     ///< slot, item, count
    dropped,      ///< slot, item, count: from the slot to the ground
    built_in,     ///< slot, item, count, part
    repaired_in,  ///< slot, item, count, part
    lost,         ///< slot, item, count, part: destroyed with it
    refunded,     ///< item, count, part
    kit_dropped,  ///< item, count, health; part, unless folded

    zone_raided,   ///< zone, damage
    zone_changed,  ///< zone, health
    gate_opened,
    gate_closed,
    gate_locked,
    wire_mounted,    ///< slot: its area damage starts
    wire_unmounted,  ///< slot: its area damage ends

    tile_placed,    ///< label
    tile_hit,       ///< label
    tiles_removed,  ///< label, count; Grid::removed() has them

    saved,
    loaded,          ///< anything may have changed
    client_joined,   ///< client
    client_settled,  ///< client: nothing is in flight for it any more
};
constexpr std::size_t event_kind_count = static_cast<std::size_t>(EventKind::client_settled) + 1;

struct Event {
    EventKind kind{};
    PartIndex part = PartIndex::none;
    SlotIndex slot = SlotIndex::none;
    ZoneIndex zone = ZoneIndex::none;
    ItemIndex item{};
    std::int64_t count = 0;  ///< of items or tiles
    Health health = 0;       ///< what is left of a zone or a kit
    Health damage = 0;       ///< what a zone lost
    Label label{};
    TypeIndex type{};
    ToolIndex tool = ToolIndex::none;
    PlayerIndex player{};
    Verb verb{};
    Verdict verdict{};
    ClientIndex client{};
    std::uint8_t depth = 0;  ///< how many levels down a cascade, from 1
};

using Journal = std::vector<Event>;

constexpr bool is_about_structure(EventKind kind) { return kind < EventKind::tile_placed; }
constexpr bool has_label(EventKind kind) { return kind < EventKind::saved; }

constexpr bool removes_part(EventKind kind) {
    return kind == EventKind::part_dismantled || kind == EventKind::part_destroyed || kind == EventKind::part_fell;
}

}  // namespace stockade
