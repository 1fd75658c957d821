// The simulation. It does no I/O and reads no clock, so its state follows from its setup and its actions alone.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/action.hpp"
#include "core/construction/ground.hpp"
#include "core/construction/judge.hpp"
#include "core/construction/structures.hpp"
#include "core/content.hpp"
#include "core/event.hpp"
#include "core/grid/grid.hpp"
#include "core/players.hpp"
#include "core/replication/network.hpp"

namespace stockade {

/// Once it has grown to its working size, only saving, loading and connecting a client allocate. A copy is independent.
class World {
public:
    explicit World(WorldSetup setup);

    /// The only way to change it. The action must be one that `validate` passes.
    Verdict apply(const Action& action);
    /// What the last action did. Empty after a refusal.
    std::span<const Event> events() const { return journal_; }

    /// What `apply` would say to an action on a structure: any verb from `fold` to `enter`.
    Verdict judge(const Action& action) const;
    /// The parts under one main part that this player could build now with this tool: the game's action variants.
    PartSet buildable(PlayerIndex player, Label label, std::string_view main_part, ToolIndex tool) const;

    const WorldSetup& setup() const { return setup_; }
    const Content& content() const { return *setup_.content; }
    RuleSet rules() const { return setup_.rules; }
    Milliseconds now() const { return now_; }
    const Structures& structures() const { return structures_; }
    const Ground& ground() const { return ground_; }
    const Grid& grid() const { return grid_; }
    const Players& players() const { return players_; }
    const Network& network() const { return network_; }
    /// What `crash` would load, as save.hpp lays it out; empty if nothing was saved.
    std::string_view last_save() const { return save_; }
    bool is_taken(Label label) const { return structures_.find(label) != nullptr || grid_.contains(label); }

    /// A hash of all state, in constant time.
    Hash hash() const {
        const Hash things = structures_.hash() + ground_.hash() + grid_.hash();
        return hash_of(things + players_.hash() + network_.hash() + save_hash_, now_);
    }
    Hash hash_from_scratch() const;

    /// All state, the last save and packets in flight included.
    std::string snapshot() const;
    /// Throws Malformed, and leaves the world empty, unless a world of this content could have written it.
    void restore(std::string_view snapshot);
    /// Back to the start, keeping its memory.
    void reset();

private:
    /// When an action is judged. One with a progress bar is judged at its start and again at its end.
    enum class Moment : std::uint8_t { start, finish };

    // world.cpp
    Verdict dispatch(const Action& action);
    Verdict direct_player(const Action& action);
    Verdict place_tile(const Action& action);
    Verdict strike_tile(const Action& action);
    Verdict connect(ClientIndex client);
    Verdict disturb(const Action& fault);
    void wait(Milliseconds duration);
    void delete_what_is_due();
    void finish_work_that_is_due();
    void report(EventKind kind, Label label, std::int64_t count = 0);
    void report(EventKind kind, ClientIndex client);
    bool deletion_queue_is_in_order() const;

    // world_construction.cpp
    Verdict place(const Action& action);
    Verdict act_on_structure(const Action& action);
    Verdict judge_on(const Structure& structure, const Action& action, Moment moment) const;
    Verdict judge_on_part(const Structure& structure, const Action& action, Moment moment) const;
    Verdict judge_on_slot(const Structure& structure, const Action& action) const;
    Worker worker(PlayerIndex index, ToolIndex tool) const;
    PartSet occupied_boxes(const Structure& structure, PlayerIndex builder) const;
    void perform(Structure& structure, const Action& action);
    void finish_work(const Action& work);
    void report_work(EventKind kind, const Structure* structure, const Action& work);
    void wear_tool(const Action& work);
    void erase(const Structure& structure);

    // world_storage.cpp
    void save();
    void load();
    void clear_what_is_saved();
    void restore_into_empty(std::string_view bytes, std::string_view sound_save);

    WorldSetup setup_;
    Milliseconds now_ = 0;
    Structures structures_;
    std::vector<Label> condemned_;  ///< the structures being deleted, soonest first
    Ground ground_;
    Grid grid_;
    Players players_;
    Network network_;
    std::string save_;
    Hash save_hash_ = 0;            ///< the world's when it saved; the bytes hold numbers that move with other content
    bool has_loaded_save_ = false;  ///< so `save_` is known to be sound, and a restore need not try it again
    Journal journal_;
};

}  // namespace stockade
