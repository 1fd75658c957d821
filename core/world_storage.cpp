// Saves, which lose what the game's lose, and snapshots, which lose nothing.
#include <algorithm>

#include "core/archive.hpp"
#include "core/save.hpp"
#include "core/snapshot.hpp"
#include "core/world.hpp"

namespace stockade {
namespace {

constexpr bool is_a_time(Milliseconds time) { return time >= 0 && time <= 2 * total_max; }

void restore_structure(const UnsavedState& state, Structure& structure, Milliseconds now) {
    well_formed(structure.type().all_parts.contains_all(state.built | state.obstructed), "a part is not on its type");
    well_formed(is_a_time(state.swing_ends_at) && is_a_time(state.last_action.clears_at) && state.deleted_at > now,
                "a structure's time is out of range");
    structure.set_built(state.built);
    structure.set_obstructed(state.obstructed);
    structure.last_action = state.last_action;
    structure.swing_ends_at = state.swing_ends_at;
    structure.deleted_at = state.deleted_at;
}

void check_deletion_queue(std::vector<Label> condemned, const Structures& structures) {
    Milliseconds previous = 0;
    for (const Label label : condemned) {
        const Structure* structure = structures.find(label);
        well_formed(structure != nullptr && structure->is_being_deleted() && structure->deleted_at >= previous,
                    "the structures being deleted are out of order");
        previous = structure->deleted_at;
    }
    std::ranges::sort(condemned);
    well_formed(std::ranges::adjacent_find(condemned) == condemned.end() &&
                    std::ranges::count_if(structures.all(), &Structure::is_being_deleted) == std::ssize(condemned),
                "the structures being deleted are miscounted");
}

void check_player(const Player& player, PlayerIndex index, const Content& content, Milliseconds now) {
    well_formed(player.tool == ToolIndex::none || content.names().tools.contains(player.tool), "a tool is unknown");
    well_formed(player.tool_health >= 0 && player.work_ends_at > now, "a player is out of range");
    validate(
        {.verb = Verb::enter, .player = index, .label = player.box_label, .part = player.box_part, .pose = player.pose},
        content);
    validate(player.work, content);
    well_formed(!player.is_busy() || (uses(player.work.verb, field::begun) && player.work.player == index),
                "a player's work is not theirs");
}

}  // namespace

void World::save() {
    Save save{.clock = now_, .ground = saved_form(ground_), .tiles = grid_.tiles()};
    for (const Structure& structure : structures_.all()) {
        if (!structure.is_being_deleted()) save.structures.push_back(saved_form(structure));
    }
    save_hash_ = hash();
    save_.clear();
    has_loaded_save_ = false;
    OutputArchive archive(save_);
    archive << save;
    report(EventKind::saved, Label{});
}

void World::load() {
    Save save;
    if (!save_.empty()) from_bytes(save_, save);
    clear_what_is_saved();
    load_into(save, content(), structures_, ground_, grid_);
    has_loaded_save_ = true;
    now_ = save.clock;
    players_.cancel_all_work();
    network_.disconnect_all();
    report(EventKind::loaded, Label{});
}

void World::clear_what_is_saved() {
    now_ = 0;
    structures_.clear();
    condemned_.clear();
    ground_.clear();
    grid_.clear();
}

void World::reset() {
    clear_what_is_saved();
    players_.clear();
    network_.disconnect_all();
    save_.clear();
    save_hash_ = 0;
    journal_.clear();
}

std::string World::snapshot() const {
    WorldSnapshot snapshot{.layout = content().layout(),
                           .saved = {.clock = now_, .ground = saved_form(ground_), .tiles = grid_.tiles()},
                           .condemned = condemned_,
                           .players = {players_.known().begin(), players_.known().end()},
                           .network = network_.snapshot(),
                           .last_save = save_,
                           .last_save_hash = save_hash_};
    for (const Structure& structure : structures_.all()) {
        snapshot.saved.structures.push_back(saved_form(structure));
        snapshot.unsaved.push_back({structure.built(), structure.obstructed(), structure.last_action,
                                    structure.swing_ends_at, structure.deleted_at});
    }
    return to_bytes(snapshot);
}

void World::restore(std::string_view snapshot) {
    const std::string sound_save = has_loaded_save_ ? std::move(save_) : std::string();
    reset();
    try {
        restore_into_empty(snapshot, sound_save);
    } catch (const Malformed&) {
        reset();
        throw;
    }
}

void World::restore_into_empty(std::string_view bytes, std::string_view sound_save) {
    WorldSnapshot snapshot;
    from_bytes(bytes, snapshot);
    well_formed(snapshot.layout == content().layout(), "the snapshot is of a world with other content");

    save_ = std::move(snapshot.last_save);
    save_hash_ = snapshot.last_save_hash;
    if (save_ != sound_save) {
        // Loaded now, so that a later `crash` cannot fail.
        load();
        clear_what_is_saved();
        journal_.clear();
    }
    has_loaded_save_ = true;

    load_into(snapshot.saved, content(), structures_, ground_, grid_);
    now_ = snapshot.saved.clock;
    well_formed(snapshot.unsaved.size() == snapshot.saved.structures.size(), "the structures are miscounted");
    for (std::size_t index = 0; index < snapshot.unsaved.size(); ++index) {
        Structure& structure = *structures_.find(snapshot.saved.structures[index].label);
        restore_structure(snapshot.unsaved[index], structure, now_);
        structures_.rehash(structure);
    }
    check_deletion_queue(snapshot.condemned, structures_);
    condemned_ = snapshot.condemned;

    well_formed(snapshot.players.size() <= player_limit, "there are too many players");
    for (std::size_t index = 0; index < snapshot.players.size(); ++index) {
        check_player(snapshot.players[index], id_at<PlayerIndex>(index), content(), now_);
        players_.set(id_at<PlayerIndex>(index), snapshot.players[index]);
    }
    network_.restore(snapshot.network, now_);
}

}  // namespace stockade
