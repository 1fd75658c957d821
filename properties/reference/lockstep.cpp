#include "properties/reference/lockstep.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "properties/reference/plain_world.hpp"
#include "properties/state/facts.hpp"
#include "properties/state/in_names.hpp"

namespace stockade {
namespace {

/// Enough for a lost update to be sent again, acknowledged and rebuilt from.
constexpr Milliseconds time_to_fall_quiet = 1000;

constexpr std::size_t contrasts_max = 3;

std::string contrast(std::string_view subject, std::string_view core, std::string_view reference) {
    return fmt::format("{} {} in the core, and {} by the rules", subject, core, reference);
}

/// The first few ways in which two states differ.
std::string contrast(const PlainState& core, const PlainState& reference, std::optional<Label> label,
                     const Content& content) {
    // The finding says which thing it is about, in the log's own name for it.
    Labels labels;
    if (label) labels.bind(*label, core.tiles.empty() && reference.tiles.empty() ? "the structure" : "the tile");
    Facts ours;
    Facts theirs;
    add_facts(core, labels, content, ours);
    add_facts(reference, labels, content, theirs);
    const std::vector<Topic> topics = topics_that_differ(ours, theirs);
    std::vector<std::string> contrasts;
    for (const Topic& topic : std::span(topics).first(std::min(topics.size(), contrasts_max))) {
        contrasts.push_back(contrast(subject_of(topic), state_of(topic, ours), state_of(topic, theirs)));
    }
    if (topics.size() > contrasts_max) contrasts.push_back(fmt::format("and {} more", topics.size() - contrasts_max));
    return topics.empty() ? "the core's state is not the one that the rules give"
                          : fmt::format("{}", fmt::join(contrasts, "; "));
}

std::string report_of(const PlainEvent& event) {
    if (event.kind == EventKind::work_failed) return fmt::format("that a begun action is {}", name_of(event.verdict));
    // From part_built to script_failed, and then from attached to kit_dropped.
    constexpr std::array fates = {"built",          "dismantled", "destroyed", "fell",     "spared",
                                  "a script error", "attached",   "dropped",   "built in", "used in a repair",
                                  "lost",           "refunded",   "dropped"};
    static_assert(fates.size() == index_of(EventKind::kit_dropped) - index_of(EventKind::part_built) + 1);
    if (event.kind == EventKind::sheltered) return fmt::format("`{}: made a shelter`", event.part);
    const std::string_view fate = fates.at(index_of(event.kind) - index_of(EventKind::part_built));
    if (event.item.empty()) return fmt::format("`{}: {}`", event.part, fate);
    return fmt::format("`{} {}: {}{}{}`", event.amount, event.item, fate, event.part.empty() ? "" : " for ",
                       event.part);
}

/// What a quiet client must have been told about a structure.
std::string client_view(const std::string& type, const std::array<std::uint32_t, 3>& words, bool has_base,
                        std::string_view gate, bool open) {
    return fmt::format("a {} with words {}, {} base, gate {}, {}", type, fmt::join(words, " "), has_base ? "a" : "no",
                       gate, open ? "open" : "closed");
}

template <class Thing>
const Thing* thing_under(Label label, const std::map<Label, Thing>& things) {
    const auto found = things.find(label);
    return found == things.end() ? nullptr : &found->second;
}

class MatchesReference : public Invariant {
public:
    explicit MatchesReference(const WorldSetup& setup) : Invariant({.every_step = true}), content_(*setup.content) {}

    void start(const World& world) override {
        expected_ = &model_.emplace(world).state();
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
        PlainWorld::Result reply = model_->apply(step.action);
        compare_verdicts(step, reply);
        // An audit finds whatever a refusal changed.
        if (step.verdict != Verdict::accepted) return;

        if (verb == Verb::place || acts_on_structure(verb)) {
            compare_structure(world, step.action.label);
            compare_ground(world);
        } else if (uses(verb, field::label)) {
            compare_tile(world, step.action.label);
            if (world.grid().size() != expected_->tiles.size()) compare_tiles(world);
        } else if (loads(verb) || (verb == Verb::wait && was_eventful(step, reply))) {
            compare_scene(world);
        }
        compare_players(world);
        compare_events(step, reply.events);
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

    /// The two states hold only what is being compared.
    void report_divergence(const Culprit& culprit, const PlainState& core, const PlainState& reference) {
        if (!has_diverged_) report_divergence(culprit, contrast(core, reference, culprit.label, content_));
    }

    void compare_verdicts(const AppliedStep& step, const PlainWorld::Result& reply) {
        if (reply.verdict == step.verdict || (reply.verdict == Verdict::accepted && step.verdict == Verdict::no_packet))
            return;
        const Structure* structure =
            acts_on_structure(step.action.verb) ? step.world.structures().find(step.action.label) : nullptr;
        report_divergence(
            structure == nullptr ? Culprit{} : culprit(*structure),
            contrast(fmt::format("`{}` is", name_of(step.action.verb)), name_of(step.verdict), name_of(reply.verdict)));
    }

    /// The rules fix what happens in a step, and not the order of telling it.
    void compare_events(const AppliedStep& step, std::vector<PlainEvent>& expected) {
        std::vector<PlainEvent> told = in_names(step.events, content_);
        std::ranges::sort(told);
        std::ranges::sort(expected);
        if (told == expected) return;
        const auto [ours, theirs] = std::ranges::mismatch(told, expected);
        report_divergence({}, contrast("the step reports", ours == told.end() ? "no more" : report_of(*ours),
                                       theirs == expected.end() ? "no more" : report_of(*theirs)));
    }

    bool was_eventful(const AppliedStep& wait, const PlainWorld::Result& reply) const {
        return !wait.events.empty() || !reply.events.empty() || wait.world.now() != expected_->now ||
               wait.world.structures().all().size() != expected_->structures.size();
    }

    void compare_scene(const World& world) {
        if (world.now() != expected_->now) report_divergence({}, {.now = world.now()}, {.now = expected_->now});
        for (const Structure& structure : world.structures().all()) compare_structure(world, structure.label());
        for (const auto& [label, structure] : expected_->structures) {
            if (world.structures().find(label) == nullptr) compare_structure(world, label);
        }
        compare_ground(world);
        compare_tiles(world);
    }

    void compare_structure(const World& world, Label label) {
        const Structure* structure = world.structures().find(label);
        const PlainStructure* expected = thing_under(label, expected_->structures);
        if (structure == nullptr ? expected == nullptr : expected != nullptr && in_names(*structure) == *expected)
            return;
        PlainState core;
        PlainState reference;
        if (structure != nullptr) core.structures[label] = in_names(*structure);
        if (expected != nullptr) reference.structures[label] = *expected;
        report_divergence(structure == nullptr ? Culprit{label} : culprit(*structure), core, reference);
    }

    void compare_ground(const World& world) {
        const PlainGround ground = in_names(world.ground(), content_);
        if (ground != expected_->ground) report_divergence({}, {.ground = ground}, {.ground = expected_->ground});
    }

    void compare_players(const World& world) {
        static const PlainPlayer newcomer;
        const auto& players = expected_->players;
        const std::size_t count =
            std::max(world.players().known().size(), players.empty() ? 0 : players.rbegin()->first + 1);
        for (std::size_t index = 0; index < count; ++index) {
            const PlainPlayer player = in_names(world.players()[id_at<PlayerIndex>(index)], content_);
            const auto known = players.find(index);
            const PlainPlayer& expected = known == players.end() ? newcomer : known->second;
            if (player != expected)
                report_divergence({}, {.players = {{index, player}}}, {.players = {{index, expected}}});
        }
    }

    void compare_tiles(const World& world) {
        for (const Tile& tile : world.grid().tiles()) compare_tile(world, tile.label);
        if (world.grid().size() == expected_->tiles.size()) return;
        for (const auto& [label, tile] : expected_->tiles) compare_tile(world, label);
    }

    void compare_tile(const World& world, Label label) {
        const std::optional<Tile> tile = world.grid().find(label);
        const PlainTile* expected = thing_under(label, expected_->tiles);
        if (!tile ? expected == nullptr : expected != nullptr && in_names(*tile, content_) == *expected) return;
        PlainState core;
        PlainState reference;
        if (tile) core.tiles[label] = in_names(*tile, content_);
        if (expected != nullptr) reference.tiles[label] = *expected;
        report_divergence({label}, core, reference);
    }

    static bool is_placed_as(const PlainTile& expected, const TileSpec& type, Cell cell, Rotation rotation) {
        return expected.type == type.name && expected.cell == cell && expected.rotation == rotation;
    }

    // Clients

    void allow_time_for_clients(const AppliedStep& step) {
        const auto settles = [](const Event& event) { return event.kind == EventKind::client_settled; };
        if (step.action.verb == Verb::wait && std::ranges::all_of(step.events, settles)) return;
        if (expected_->clients.empty()) quiet_by_ = 0;
        quiet_by_ = std::max(quiet_by_, step.world.now() + time_to_fall_quiet);
        if (step.action.verb == Verb::delay) quiet_by_ += step.action.amount;
    }

    void compare_clients(const World& world, bool and_their_views) {
        const std::span<const ClientIndex> connected = world.network().connected();
        if (!std::ranges::equal(connected, expected_->clients, {}, index_of<ClientIndex>)) {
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
            const PlainTile* tile = thing_under(label, expected_->tiles);
            if (tile == nullptr || !is_placed_as(*tile, content[seen.tile_type], seen.cell, seen.rotation)) {
                report_divergence({label}, "a client sees a tile that is not there by the rules");
            }
        }
        const std::size_t things = expected_->structures.size() + expected_->tiles.size();
        if (things_seen != things) {
            report_divergence({}, fmt::format("a client sees {} structures and tiles, and by the rules there are {}",
                                              things_seen, things));
        }
    }

    void compare_seen_structure(const Content& content, Label label, const Channel& channel) {
        const Replica& seen = channel.received.replica;
        const std::string core = client_view(content[seen.type].spec->name, channel.rebuilt_from.words, seen.has_base,
                                             name_of(seen.gate), seen.open);
        const PlainStructure* there = thing_under(label, expected_->structures);
        const std::string reference = there == nullptr ? "nothing"
                                                       : client_view(there->type->name, there->words, there->has_base(),
                                                                     there->gate_state(), there->open);
        if (core != reference)
            report_divergence(culprit(label, content[seen.type]), contrast("a client sees", core, reference));
    }

    const Content& content_;
    std::optional<PlainWorld> model_;
    const PlainState* expected_ = nullptr;  ///< the model's, after the last step
    bool has_diverged_ = false;
    Milliseconds quiet_by_ = 0;  ///< when every client must be quiet, unless more happens
};

}  // namespace

const InvariantFactory matches_reference = factory_of<MatchesReference>("matches-reference");

Invariants with_reference(Invariants invariants) {
    invariants.emplace_back(matches_reference);
    return invariants;
}

}  // namespace stockade
