// It leaves out no part and no zone, and estimates nothing. To stay finite it plays whole errands, such as cutting a
// part down, and brings materials in three ways only: all that fits at every chance, just enough at the last moment, or
// just enough at every chance, since a slot may close. For a slot that is about to be locked, the last moment is before
// it is. Where a part takes whatever it finds in such a slot, every amount is locked in, and repairs are played, since
// they use it up.
#include "testing/harness/exhaustive_search.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "core/archive.hpp"
#include "properties/checker.hpp"

namespace stockade::test {

namespace {

enum class Habit : std::uint8_t { hoard, just_enough, just_enough_early };

/// A game so far. Refused actions leave no trace in it.
struct Playthrough {
    World world;
    std::vector<Action> actions;
    int steps = 0;
    int kits = 0;
    std::map<std::pair<PartIndex, ItemIndex>, std::int64_t> paid;

    const Structure* site() const { return world.structures().find(Label{}); }
    bool goes_on() const { return site() != nullptr && site()->takes_actions(); }

    bool apply(const Action& action) {
        if (world.apply(action) != Verdict::accepted) return false;
        actions.push_back(action);
        const Verb verb = action.verb;
        steps += verb == Verb::place || verb == Verb::attach || verb == Verb::detach ? 0 : 1;
        for (const Event& event : world.events()) enter(event);
        return true;
    }

    void enter(const Event& event) {
        const bool starts_afresh = (event.kind == EventKind::worked && event.verb == Verb::build) ||
                                   event.kind == EventKind::part_destroyed || event.kind == EventKind::part_fell;
        if (starts_afresh) std::erase_if(paid, [&](const auto& entry) { return entry.first.first == event.part; });
        if (event.kind == EventKind::built_in) paid[{event.part, event.item}] += event.count;
        if (event.kind == EventKind::refunded) paid[{event.part, event.item}] -= event.count;
        if (event.kind == EventKind::kit_dropped) kits = std::min(kits + 1, 2);
    }
};

/// What the slot must hold for the first part whose payment depends on how much it holds; 0 if there is no such part.
std::int64_t least_for_a_metered_part(const StructureType& type, SlotIndex slot) {
    for (const Part& part : type.parts) {
        int draws = 0;
        std::int32_t least = 1;
        for (const Material& material : part.materials) {
            if (material.slot != slot || material.lockable) continue;
            draws += material.quantity < 0 ? 2 : 1;
            least = std::max(least, material.quantity);
        }
        if (draws > 1) return least;
    }
    return 0;
}

class Explorer {
public:
    Explorer(const WorldSetup& setup, const StructureType& type, Habit habit, AllGames& found)
        : setup_(setup), type_(type), habit_(habit), found_(found), checker_(setup) {}

    bool explore(std::size_t states_max) {
        Playthrough start{World(setup_)};
        start.apply({.verb = Verb::place, .type = type_.index});
        arrive(std::move(start));
        while (!queue_.empty() && fewest_steps_.size() <= states_max) {
            const Playthrough from = std::move(queue_.extract(queue_.begin()).mapped());
            if (from.steps == fewest_steps_.at(key_of(from))) try_everything(from);
        }
        return queue_.empty();
    }

private:
    static constexpr std::int64_t hoard_max = 1'000'000;

    bool is_a_claim(std::size_t slot) const {
        return id_at<SlotIndex>(slot) == type_.lock_slot || id_at<SlotIndex>(slot) == type_.flag_slot;
    }

    void try_errand(const Playthrough& from, const std::function<bool(Playthrough&)>& errand) {
        Playthrough next = from;
        if (errand(next)) arrive(std::move(next));
    }

    void try_action(const Playthrough& from, const Action& action) {
        if (acts_on_structure(action.verb) && from.world.judge(action) != Verdict::accepted) return;
        try_errand(from, [&](Playthrough& game) { return game.apply(action); });
    }

    void try_everything(const Playthrough& from) {
        for (const Part& part : type_.parts)
            from.site()->built().contains(part.index) ? try_removing(from, part) : try_building(from, part);
        for (const PartIndex part : from.site()->built()) try_repairing(from, type_[part]);
        for (const Zone& zone : type_.zones)
            try_action(from, {.verb = Verb::damage, .zone = zone.name, .amount = zone.health});
        for (std::size_t slot = 0; slot < type_.slots.size(); ++slot) {
            if (!is_a_claim(slot)) continue;
            const Verb verb = from.site()->stacks()[slot].empty() ? Verb::attach : Verb::detach;
            try_action(from, {.verb = verb, .slot = type_.slots[slot].name, .amount = verb == Verb::attach ? 1 : 0});
        }
        for (const Verb verb : {Verb::open, Verb::close, Verb::unlock, Verb::restart}) try_action(from, {.verb = verb});
        if (from.site()->has_base()) return;
        try_errand(from, [&](Playthrough& game) {
            for (const Slot& slot : type_.slots) game.apply({.verb = Verb::detach, .slot = slot.name});
            return game.apply({.verb = Verb::fold});
        });
    }

    bool with_some_tool(Playthrough& game, Action action) const {
        for (std::size_t tool = 0; !game.apply(action); action.tool = id_at<ToolIndex>(tool++)) {
            if (tool == setup_.content->spec().tools.size()) return false;
        }
        return true;
    }

    void bring_just_enough(Playthrough& game, const Part& part) const {
        for (const Material& material : part.materials) {
            if (!is_a_claim(index_of(material.slot)))
                game.apply({.verb = Verb::detach, .slot = type_[material.slot].name});
        }
        for (const Material& material : part.materials) {
            const std::int64_t lacking = std::max(1, material.quantity) - game.site()->stack(material.slot).count;
            if (lacking > 0) game.apply({.verb = Verb::attach, .slot = type_[material.slot].name, .amount = lacking});
        }
    }

    void try_building(const Playthrough& from, const Part& part) {
        if (!type_.ready_parts(from.site()->built()).contains(part.index)) return;
        const Action build{.verb = Verb::build, .part = part.name};
        if (habit_ != Habit::just_enough)
            try_errand(from, [&](Playthrough& game) { return with_some_tool(game, build); });
        try_errand(from, [&](Playthrough& game) {
            bring_just_enough(game, part);
            return with_some_tool(game, build);
        });
        for (const Material& material : part.materials) {
            if (habit_ == Habit::just_enough && material.lockable) try_locking_in_more(from, part, material.slot);
        }
    }

    bool is_metered(SlotIndex slot) const { return least_for_a_metered_part(type_, slot) > 0; }

    /// How much the slot is topped up to at every chance.
    std::int64_t stock_of(SlotIndex slot) const {
        if (habit_ == Habit::just_enough) return 0;
        const bool is_sparing = habit_ == Habit::just_enough_early && is_metered(slot);
        return std::min(type_[slot].stack_max, is_sparing ? least_for_a_metered_part(type_, slot) : hoard_max);
    }

    /// Builds a part with more in the slot that it locks, for the other parts that draw on that slot.
    void try_locking_in_more(const Playthrough& from, const Part& part, SlotIndex slot) {
        std::set<std::int64_t> counts;
        std::int64_t all_wanted = 0;
        for (const PartIndex user : type_[slot].used_by) {
            for (const Material& wanted : type_[user].materials) {
                if (wanted.slot != slot) continue;
                all_wanted += std::max(1, wanted.quantity);
                if (user != part.index) counts.insert(wanted.quantity);
            }
        }
        for (std::int64_t count = 1; count <= all_wanted && is_metered(slot); ++count) counts.insert(count);
        for (const std::int64_t count : counts) {
            try_errand(from, [&](Playthrough& game) {
                bring_just_enough(game, part);
                const std::int64_t lacking = count - game.site()->stack(slot).count;
                return lacking > 0 && game.apply({.verb = Verb::attach, .slot = type_[slot].name, .amount = lacking}) &&
                       with_some_tool(game, {.verb = Verb::build, .part = part.name});
            });
        }
    }

    void try_repairing(const Playthrough& from, const Part& part) {
        const ZoneIndex zone = part.zone[setup_.rules];
        const auto is_locked_in = [&](const Material& material) {
            return !material.lockable && from.site()->is_locked(material.slot) && is_metered(material.slot);
        };
        if (zone == ZoneIndex::none || std::ranges::none_of(part.materials, is_locked_in)) return;
        const Health wound = from.site()->health(zone) - type_[zone].level_tops[level_ruined] - 1;
        if (wound > 0) try_action(from, {.verb = Verb::damage, .zone = type_[zone].name, .amount = wound});
        try_errand(from, [&](Playthrough& game) {
            bring_just_enough(game, part);
            return with_some_tool(game, {.verb = Verb::repair, .part = part.name, .tool = ToolIndex{}});
        });
    }

    void try_removing(const Playthrough& from, const Part& part) {
        if (from.site()->built().intersects(part.dependents)) return;
        try_errand(from, [&](Playthrough& game) {
            return with_some_tool(game, {.verb = Verb::dismantle, .part = part.name});
        });
        const auto cut_down = [&](Playthrough& game) {
            for (int cycle = 0; cycle < 8 && game.site()->built().contains(part.index); ++cycle) {
                if (!with_some_tool(game, {.verb = Verb::destroy, .part = part.name, .tool = ToolIndex{}}))
                    return false;
            }
            return true;
        };
        try_errand(from, cut_down);
        const ZoneIndex zone = part.zone[setup_.rules];
        if (zone == ZoneIndex::none || from.site()->health(zone) == 0) return;
        try_errand(from, [&](Playthrough& game) {
            return game.apply(
                       {.verb = Verb::damage, .zone = type_[zone].name, .amount = game.site()->health(zone) - 1}) &&
                   cut_down(game);
        });
    }

    void arrive(Playthrough game) {
        const bool was_eventful = std::ranges::any_of(game.world.events(), [](const Event& event) {
            return event.kind != EventKind::attached && event.kind != EventKind::dropped;
        });
        if (was_eventful) check(game);
        if (!game.goes_on()) return;
        for (std::size_t slot = 0; slot < type_.slots.size(); ++slot) {
            const std::int64_t room = stock_of(id_at<SlotIndex>(slot)) - game.site()->stacks()[slot].count;
            if (room <= 0 || is_a_claim(slot) || type_.slots[slot].used_by.empty()) continue;
            game.apply({.verb = Verb::attach, .slot = type_.slots[slot].name, .amount = room});
        }
        const auto [known, is_new] = fewest_steps_.emplace(key_of(game), game.steps);
        if (!is_new && known->second <= game.steps) return;
        const int steps = known->second = game.steps;
        queue_.emplace(steps, std::move(game));
    }

    void check(const Playthrough& game) {
        for (const Event& event : game.world.events()) {
            if (event.kind != EventKind::part_built && event.kind != EventKind::sheltered) continue;
            found_.parts_built.insert(type_.spec_of(event.part).name);
        }
        checker_.reset();
        for (const Action& action : game.actions) checker_.apply(action);
        note_violations(game.steps);
        checker_.apply({.verb = Verb::connect});
        checker_.apply({.verb = Verb::wait, .amount = 1000});
        note_violations(game.steps + 1);
    }

    void note_violations(int steps) {
        for (const Violation& violation : checker_.violations()) {
            int& shortest =
                found_.shortest_breaks
                    .emplace(std::string(violation.finding.id()) + " " + violation.finding.subject.name, steps)
                    .first->second;
            shortest = std::min(shortest, steps);
        }
    }

    bool has_twin(const Part& part) const { return std::ranges::count(type_.parts, part.id, &Part::id) > 1; }

    /// Building restores a part's zone, so nobody can tell what health it had before.
    bool is_restored_before_use(ZoneIndex zone, PartSet built) const {
        return std::ranges::all_of(type_.parts, [&](const Part& part) {
            if (part.zone[setup_.rules] != zone) return !type_[zone].namesakes.contains(part.index);
            return !built.contains(part.index) && !has_twin(part);
        });
    }

    std::string key_of(const Playthrough& game) const {
        const Structure& site = *game.site();
        std::string key;
        OutputArchive archive(key);
        archive << site.built() << site.sync << site.open << game.kits;
        for (const Stack& stack : site.stacks()) archive << std::min<std::int64_t>(stack.count, 100);
        for (std::size_t zone = 0; zone < type_.zones.size(); ++zone) {
            archive << (is_restored_before_use(id_at<ZoneIndex>(zone), site.built()) ? 0 : site.damage()[zone]);
        }
        for (const auto& [account, count] : game.paid) {
            if (!site.built().contains(account.first) && !has_twin(type_[account.first])) continue;
            archive << account.first << account.second << std::clamp<std::int64_t>(count, -1, 100);
        }
        return key;
    }

    const WorldSetup& setup_;
    const StructureType& type_;
    Habit habit_;
    AllGames& found_;
    Checker checker_;
    std::multimap<int, Playthrough> queue_;  ///< by steps
    std::map<std::string, int> fewest_steps_;
};

}  // namespace

std::optional<AllGames> play_all_games(const WorldSetup& setup, const StructureType& type, std::size_t states_max) {
    AllGames found;
    bool has_a_metered_slot = false;
    for (std::size_t slot = 0; slot < type.slots.size(); ++slot)
        has_a_metered_slot |= least_for_a_metered_part(type, id_at<SlotIndex>(slot)) > 0;
    for (const Habit habit : {Habit::just_enough, Habit::hoard, Habit::just_enough_early}) {
        if (habit == Habit::just_enough_early && !has_a_metered_slot) continue;
        if (!Explorer(setup, type, habit, found).explore(states_max)) return std::nullopt;
    }
    return found;
}

}  // namespace stockade::test
