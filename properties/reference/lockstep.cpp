#include "properties/reference/lockstep.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "properties/reference/facts.hpp"
#include "properties/reference/spelling.hpp"

namespace stockade {
namespace {

/// Enough for a lost update to be sent again, acknowledged and rebuilt from.
constexpr Milliseconds time_to_fall_quiet = 1000;

/// What a quiet client must have been told about a structure.
Facts facts_for_clients(const std::string& type, const std::array<std::uint32_t, 3>& words, bool has_base,
                        std::string_view gate, bool open) {
    return {{"a client's " + type, fmt::format("words {} {} {}, {} base, gate {}, {}", words[0], words[1], words[2],
                                               has_base ? "a" : "no", gate, open ? "open" : "closed")}};
}

class MatchesReference : public Invariant {
public:
    explicit MatchesReference(const WorldSetup& setup)
        : Invariant("matches-reference", {.every_step = true}), model_(setup) {}

    void start(const World& world) override {
        model_ = spell(world);
        has_diverged_ = false;
        quiet_by_ = world.now() + time_to_fall_quiet;
        for (const ClientIndex client : world.network().connected()) {
            for (const Packet& packet : world.network()[client].in_flight()) {
                quiet_by_ = std::max(quiet_by_, packet.arrives_at + time_to_fall_quiet);
            }
        }
    }

    void check_step(const AppliedStep& step) override {
        if (has_diverged_) return;
        const World& world = step.world;
        const Verb verb = step.action.verb;
        compare_verdicts(step, model_.apply(spell(step.action, world.content())));
        // An audit finds whatever a refusal changed.
        if (step.verdict != Verdict::accepted) return;

        if (verb == Verb::place || acts_on_structure(verb)) {
            compare_structure(world, step.action.label);
            compare_ground(world);
        } else if (uses(verb, field::label)) {
            compare_tile(world, step.action.label);
            if (world.grid().size() != model_.scene.grid.tiles().size()) compare_tiles(world);
        } else if (loads(verb) || (verb == Verb::wait && was_eventful(step))) {
            compare_scene(world);
        }
        compare_players(world);
        compare_events(step);
        allow_time_for_clients(step);
        compare_clients(world, verb == Verb::wait);
    }

    void audit(const Interval& interval) override {
        compare_scene(interval.world);
        compare_players(interval.world);
        compare_clients(interval.world, true);
    }

private:
    void report_divergence(const Culprit& culprit, const std::string& message) {
        if (!std::exchange(has_diverged_, true)) report(culprit, [&] { return Explanation{message}; });
    }

    template <class State>
    void expect_same(const Culprit& culprit, const State& core, const State& reference) {
        if (!has_diverged_ && core != reference)
            report_divergence(culprit, contrast(facts_of(core), facts_of(reference)));
    }

    void compare_verdicts(const AppliedStep& step, Verdict expected) {
        if (step.verdict == expected || (step.verdict == Verdict::no_packet && expected == Verdict::accepted)) return;
        const Structure* structure =
            acts_on_structure(step.action.verb) ? step.world.structures().find(step.action.label) : nullptr;
        report_divergence(
            structure == nullptr ? Culprit{} : culprit(*structure),
            contrast({{fmt::format("`{}`", name_of(step.action.verb)), std::string(name_of(step.verdict))}},
                     {{fmt::format("`{}`", name_of(step.action.verb)), std::string(name_of(expected))}}));
    }

    /// The rules fix what happens in a step, and not the order of telling it.
    void compare_events(const AppliedStep& step) {
        std::vector<PlainEvent> told = spell(step.events, step.world.content());
        std::ranges::sort(told);
        std::ranges::sort(model_.events);
        expect_same({}, told, model_.events);
    }

    bool was_eventful(const AppliedStep& wait) const {
        return !wait.events.empty() || !model_.events.empty() || wait.world.now() != model_.scene.now ||
               wait.world.structures().all().size() != model_.scene.structures.size();
    }

    void compare_scene(const World& world) {
        if (world.now() != model_.scene.now) {
            report_divergence({}, contrast({{"the clock", std::to_string(world.now())}},
                                           {{"the clock", std::to_string(model_.scene.now)}}));
        }
        for (const Structure& structure : world.structures().all()) compare_structure(world, structure.label());
        for (const auto& [name, structure] : model_.scene.structures) {
            if (world.structures().find(label_called(name)) == nullptr) compare_structure(world, label_called(name));
        }
        compare_ground(world);
        compare_tiles(world);
    }

    static Label label_called(const std::string& name) { return id_at<Label>(std::stoul(name)); }

    void compare_structure(const World& world, Label label) {
        static const PlainStructure nothing;
        const Structure* structure = world.structures().find(label);
        const auto expected = model_.scene.structures.find(spell(label));
        expect_same(structure == nullptr ? Culprit{label} : culprit(*structure),
                    structure == nullptr ? nothing : spell(*structure),
                    expected == model_.scene.structures.end() ? nothing : expected->second);
    }

    void compare_ground(const World& world) {
        expect_same({}, spell(world.ground(), world.content()), model_.scene.ground);
    }

    void compare_players(const World& world) {
        for (std::size_t index = 0; index < world.players().known().size(); ++index) model_.players[index];
        for (const auto& [index, expected] : model_.players) {
            expect_same({}, spell(world.players()[id_at<PlayerIndex>(index)], world.content()), expected);
        }
    }

    void compare_tiles(const World& world) {
        for (const Tile& tile : world.grid().tiles()) compare_tile(world, tile.label);
        if (world.grid().size() == model_.scene.grid.tiles().size()) return;
        for (const auto& [name, tile] : model_.scene.grid.tiles()) compare_tile(world, label_called(name));
    }

    void compare_tile(const World& world, Label label) {
        Facts core;
        Facts reference;
        if (const std::optional<Tile> tile = world.grid().find(label)) {
            core = facts_of_tile(world.content()[tile->type].name, tile->cell, tile->rotation, tile->health);
        }
        if (const auto found = model_.scene.grid.tiles().find(spell(label)); found != model_.scene.grid.tiles().end()) {
            const PlainTile& tile = found->second;
            reference = facts_of_tile(tile.type, tile.cell, tile.rotation, tile.health);
        }
        if (core != reference) report_divergence({label}, contrast(core, reference));
    }

    static bool is_placed_as(const PlainTile& expected, const TileSpec& type, Cell cell, Rotation rotation) {
        return expected.type == type.name && expected.cell == cell && expected.rotation == rotation;
    }

    // Clients

    void allow_time_for_clients(const AppliedStep& step) {
        const auto settles = [](const Event& event) { return event.kind == EventKind::client_settled; };
        if (step.action.verb == Verb::wait && std::ranges::all_of(step.events, settles)) return;
        if (model_.clients.empty()) quiet_by_ = 0;
        quiet_by_ = std::max(quiet_by_, step.world.now() + time_to_fall_quiet);
        if (step.action.verb == Verb::delay) quiet_by_ += step.action.amount;
    }

    void compare_clients(const World& world, bool and_their_views) {
        const std::span<const ClientIndex> connected = world.network().connected();
        if (!std::ranges::equal(connected, model_.clients, {}, index_of<ClientIndex>)) {
            return report_divergence({}, "the core has other clients connected than the rules leave");
        }
        for (const ClientIndex index : connected) {
            const Client& client = world.network()[index];
            if (client.is_quiet() && and_their_views) compare_view(world.content(), client);
            if (!client.is_quiet() && world.now() >= quiet_by_) {
                report_divergence({}, "a client is still waiting for an update long after the last change");
            }
        }
    }

    void compare_view(const Content& content, const Client& client) {
        std::size_t things_seen = 0;
        for (const auto& [label, channel] : client.channels().entries()) {
            const Replica& seen = channel.received.replica;
            if (seen.kind == Replica::Kind::nothing) continue;
            ++things_seen;
            if (seen.kind == Replica::Kind::structure) {
                compare_seen_structure(content, label, channel);
                continue;
            }
            const auto tile = model_.scene.grid.tiles().find(spell(label));
            if (tile == model_.scene.grid.tiles().end() ||
                !is_placed_as(tile->second, content[seen.tile_type], seen.cell, seen.rotation)) {
                report_divergence({label}, "a client sees a tile that is not there by the rules");
            }
        }
        const std::size_t things = model_.scene.structures.size() + model_.scene.grid.tiles().size();
        if (things_seen != things) {
            report_divergence({}, fmt::format("a client sees {} structures and tiles, and by the rules there are {}",
                                              things_seen, things));
        }
    }

    void compare_seen_structure(const Content& content, Label label, const Channel& channel) {
        const Replica& seen = channel.received.replica;
        const Facts core = facts_for_clients(content[seen.type].spec->name, channel.rebuilt_from.words, seen.has_base,
                                             name_of(seen.gate), seen.open);
        Facts reference;
        if (const auto found = model_.scene.structures.find(spell(label)); found != model_.scene.structures.end()) {
            const PlainStructure& there = found->second;
            reference =
                facts_for_clients(there.type->name, there.words, there.has_base(), there.gate_state(), there.open);
        }
        if (core != reference) report_divergence(culprit(label, content[seen.type]), contrast(core, reference));
    }

    PlainWorld model_;
    bool has_diverged_ = false;
    Milliseconds quiet_by_ = 0;  ///< when every client must be quiet, unless more happens
};

}  // namespace

std::unique_ptr<Invariant> matches_reference(const WorldSetup& setup) {
    return std::make_unique<MatchesReference>(setup);
}

Invariants with_reference(Invariants invariants) {
    invariants.emplace_back(matches_reference);
    return invariants;
}

}  // namespace stockade
