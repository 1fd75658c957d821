// Dispatch, time, players, tiles and clients.
#include "core/world.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"

namespace stockade {

World::World(WorldSetup setup)
    : setup_(std::move(setup)),
      ground_(content().names().items),
      grid_(content().spec().tiles, setup_.terrain),
      players_(content().names()),
      network_(content()) {}

Verdict World::apply(const Action& action) {
    STOCKADE_DEBUG_ASSERT(flaw_of(action, content()) == nullptr);
    journal_.clear();
    return acts_on_structure(action.verb) ? act_on_structure(action) : dispatch(action);
}

Verdict World::dispatch(const Action& action) {
    switch (action.verb) {
        case Verb::place: return place(action);
        case Verb::stand:
        case Verb::hold:
        case Verb::cancel: return direct_player(action);
        case Verb::wait: wait(action.amount); break;
        case Verb::save: save(); break;
        case Verb::restart: save(); [[fallthrough]];
        case Verb::crash: load(); break;
        case Verb::tile: return place_tile(action);
        case Verb::hit:
        case Verb::remove: return strike_tile(action);
        case Verb::connect: return connect(action.client);
        case Verb::disconnect: return network_.disconnect(action.client);
        case Verb::use:
        case Verb::custom: return Verdict::needs_scripts;
        default: return disturb(action);
    }
    return Verdict::accepted;
}

void World::report(EventKind kind, Label label, std::int64_t count) {
    journal_.push_back({.kind = kind, .count = count, .label = label});
}

void World::report(EventKind kind, ClientIndex client) { journal_.push_back({.kind = kind, .client = client}); }

Verdict World::direct_player(const Action& action) {
    Player player = players_[action.player];
    if (action.begun) {
        player.work = action;
        player.work.begun = false;
        player.work_ends_at = now_ + work_time(action.verb);
    } else if (action.verb == Verb::enter) {
        player.box_label = action.label;
        player.box_part = action.part;
    } else if (action.verb == Verb::stand) {
        player.pose = action.pose;
        player.box_label = {};
        player.box_part = PartName::unknown;
    } else if (action.verb == Verb::hold) {
        const Health full = content()[action.tool].health;
        player.tool = action.tool;
        player.tool_health = action.health == full_health ? full : std::min(full, action.health * hit_point);
    } else {
        if (!player.is_busy()) return Verdict::not_begun;
        player.stop_work();
    }
    players_.set(action.player, player);
    return Verdict::accepted;
}

// Time

void World::wait(Milliseconds duration) {
    const Milliseconds end = std::min(now_ + duration, total_max);
    std::uint64_t disturbed_clients = 0;
    const auto note_disturbed_clients = [&] {
        for (const ClientIndex client : network_.connected()) {
            if (!network_[client].is_quiet()) disturbed_clients |= std::uint64_t{1} << index_of(client);
        }
    };
    // Each round but the last deletes a structure or ends a player's work.
    while (now_ < end) {
        const Milliseconds next_deletion =
            condemned_.empty() ? never : structures_.find(condemned_.front())->deleted_at;
        now_ = std::min({end, next_deletion, players_.next_work_end()});
        note_disturbed_clients();
        network_.advance_to(now_);
        delete_what_is_due();
        finish_work_that_is_due();
    }
    for (const ClientIndex client : network_.connected()) {
        if ((disturbed_clients >> index_of(client) & 1) != 0 && network_[client].is_quiet()) {
            report(EventKind::client_settled, client);
        }
    }
}

bool World::deletion_queue_is_in_order() const {
    const auto is_being_deleted = [&](Label label) {
        const Structure* structure = structures_.find(label);
        return structure != nullptr && structure->is_being_deleted();
    };
    return std::ranges::all_of(condemned_, is_being_deleted) &&
           std::ranges::is_sorted(condemned_, {}, [&](Label label) { return structures_.find(label)->deleted_at; });
}

void World::delete_what_is_due() {
    STOCKADE_DEBUG_ASSERT(deletion_queue_is_in_order());
    auto label = condemned_.begin();
    for (; label != condemned_.end() && structures_.find(*label)->deleted_at <= now_; ++label) {
        erase(*structures_.find(*label));
    }
    condemned_.erase(condemned_.begin(), label);
}

// Of two players whose bars end together, the lower number wins the race.
void World::finish_work_that_is_due() {
    for (std::size_t index = 0; index < players_.known().size(); ++index) {
        if (players_.known()[index].work_ends_at > now_) continue;
        Player player = players_.known()[index];
        const Action work = player.work;
        player.stop_work();
        players_.set(work.player, player);
        finish_work(work);
    }
}

// Tiles

Verdict World::place_tile(const Action& action) {
    if (structures_.find(action.label) != nullptr) return Verdict::name_taken;
    const Verdict verdict = grid_.place(action.label, action.tile_type, action.cell, action.rotation);
    if (verdict != Verdict::accepted) return verdict;
    report(EventKind::tile_placed, action.label);
    if (!network_.connected().empty()) network_.broadcast(action.label, replica_of(*grid_.find(action.label)), now_);
    return verdict;
}

Verdict World::strike_tile(const Action& action) {
    const Verdict verdict =
        action.verb == Verb::hit ? grid_.hit(action.label, action.amount) : grid_.remove(action.label);
    if (verdict != Verdict::accepted) return verdict;
    const std::span<const Tile> removed = grid_.removed();
    report(removed.empty() ? EventKind::tile_hit : EventKind::tiles_removed, action.label, std::ssize(removed));
    if (network_.connected().empty()) return verdict;
    for (const Tile& tile : removed) network_.broadcast(tile.label, {}, now_);
    return verdict;
}

// Clients

Verdict World::connect(ClientIndex client) {
    const Verdict verdict = network_.connect(client);
    if (verdict != Verdict::accepted) return verdict;
    for (const Structure* structure : structures_.by_label()) {
        network_.send(client, structure->label(), replica_of(*structure, now_), now_);
    }
    for (const Tile& tile : grid_.tiles()) network_.send(client, tile.label, replica_of(tile), now_);
    report(EventKind::client_joined, client);
    return verdict;
}

Verdict World::disturb(const Action& fault) {
    const Verdict verdict = network_.disturb(fault);
    if (verdict == Verdict::accepted && network_[fault.client].is_quiet()) {
        report(EventKind::client_settled, fault.client);
    }
    return verdict;
}

Hash World::hash_from_scratch() const {
    const Hash things = structures_.hash_from_scratch() + ground_.hash_from_scratch() + grid_.hash_from_scratch();
    return hash_of(things + players_.hash_from_scratch() + network_.hash_from_scratch() + save_hash_, now_);
}

}  // namespace stockade
