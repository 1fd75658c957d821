#include "core/replication/replica.hpp"

#include "core/malformed.hpp"

namespace stockade {

Replica replica_of(const Structure& structure, Milliseconds now) {
    const LastAction last = structure.last_action.at(now);
    return {.kind = Replica::Kind::structure,
            .type = structure.type().index,
            .sync = structure.sync,
            .has_base = structure.has_base(),
            .gate = structure.gate(),
            .open = structure.open,
            .shelter = structure.shelter,
            .last_part_id = last.part_id,
            .last_interaction = last.interaction};
}

Replica replica_of(const Tile& tile) {
    return {.kind = Replica::Kind::tile, .tile_type = tile.type, .cell = tile.cell, .rotation = tile.rotation};
}

Hash Update::hash_from_scratch(const Content& content) const {
    if (sequence == 0) return 0;
    const Replica& seen = replica;
    Hash details = 0;
    if (seen.kind == Replica::Kind::structure) {
        const Hash flags = index_of(seen.shelter) << 24 | index_of(seen.last_interaction) << 16 |
                           index_of(seen.gate) << 8 | (seen.has_base ? 2U : 0U) | (seen.open ? 1U : 0U);
        details = hash_of(content[seen.type].key + flags, seen.sync.hash(), seen.last_part_id);
    } else if (seen.kind == Replica::Kind::tile) {
        details = hash_of(content.names().tile_types.key(seen.tile_type) + index_of(seen.rotation), seen.cell.x,
                          seen.cell.y, seen.cell.z);
    }
    return hash_of(label, sequence, details);
}

void Update::revive(const Content& content) {
    well_formed(index_of(label) < label_limit && replica.kind <= Replica::Kind::tile, "an update is out of range");
    well_formed(replica.kind != Replica::Kind::structure || content.names().types.contains(replica.type),
                "an update names an unknown structure type");
    well_formed(replica.kind != Replica::Kind::tile || content.names().tile_types.contains(replica.tile_type),
                "an update names an unknown tile type");
    well_formed(replica.sync.valid(), "an update's sync words are out of range");
    hash = hash_from_scratch(content);
}

}  // namespace stockade
