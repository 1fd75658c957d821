// The installed `run_program`. It is the one part of the public interface that needs this layer.
#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <stockade/program.hpp>

#include "api/public_errors.hpp"
#include "api/public_state.hpp"
#include "api/public_values.hpp"
#include "cli/commands.hpp"
#include "cli/program.hpp"
#include "properties/reference/lockstep.hpp"
#include "replay/touched.hpp"

namespace stockade::api {
namespace {

/// All but its label.
Action public_action(const stockade::Action& action, const stockade::Content& content) {
    const Vocabulary& names = content.names();
    const auto has = [&](std::uint32_t fields) { return uses(action.verb, fields); };
    Action result{.verb = std::string(verbs[index_of(action.verb)].name), .begun = action.begun};
    if (has(field::type)) result.type = names.types[action.type];
    if (has(field::tile_type)) result.type = names.tile_types[action.tile_type];
    if (has(field::part)) result.part = names.parts[action.part];
    if (has(field::slot)) result.slot = names.slots[action.slot];
    if (has(field::zone)) result.zone = names.zones[action.zone];
    if (action.tool != ToolIndex::none) result.tool = names.tools[action.tool];
    if (has(field::player)) result.player = static_cast<int>(index_of(action.player)) + 1;
    result.amount = static_cast<double>(action.amount) / static_cast<double>(has(field::damage) ? hit_point : 1);
    result.x = action.cell.x;
    result.y = action.cell.y;
    result.z = action.cell.z;
    result.rotation = degrees_of(action.rotation);
    return result;
}

class HostInvariant final : public stockade::Invariant {
public:
    explicit HostInvariant(const api::Invariant& rule)
        : Invariant({.every_step = true}), check_(rule.check), sees_refusals_(rule.sees_refusals) {}

    void start(const stockade::World& world) override {
        if (const std::vector<Label> standing = all_in(world); !standing.empty()) check(world, standing);
    }

    void check_step(const AppliedStep& step) override {
        const stockade::World& world = step.world;
        const bool is_accepted = step.verdict == stockade::Verdict::accepted;
        if (!is_accepted && !sees_refusals_) return;
        std::vector<Label> changed;
        if (is_accepted) changed = loads(step.action.verb) ? all_in(world) : labels_touched_by(step.action, world);
        Action action = public_action(step.action, world.content());
        if (uses(step.action.verb, field::label)) action.label = stand_in_for(step.action.label);
        check(world, changed, std::move(action), public_verdict(step.verdict));
    }

private:
    static std::vector<Label> all_in(const stockade::World& world) {
        std::vector<Label> labels;
        for (const stockade::Structure& structure : world.structures().all()) labels.push_back(structure.label());
        for (const stockade::Tile& tile : world.grid().tiles()) labels.push_back(tile.label);
        std::ranges::sort(labels);
        return labels;
    }

    std::string stand_in_for(Label label) {
        std::string name = stand_ins_[label];
        stand_ins_.bind(label, name);
        return name;
    }

    void check(const stockade::World& world, std::span<const Label> changed, Action action = {}, Verdict verdict = {}) {
        const PublicState state(world, stand_ins_);
        api::Step step{state, {}, std::move(action), std::move(verdict)};
        for (const Label label : changed) step.changed.push_back(stand_in_for(label));
        for (const api::Violation& violation : check_(step)) {
            report(culprit_of(violation, world), [&] { return Explanation{violation.message, violation.fix}; });
        }
    }

    Culprit culprit_of(const api::Violation& violation, const stockade::World& world) const {
        const std::optional<Label> label = stand_ins_.find(violation.label);
        if (!label) return {};
        if (const stockade::Structure* structure = world.structures().find(*label)) {
            return culprit(*structure, structure->type().part_called(violation.part));
        }
        const std::optional<stockade::Tile> tile = world.grid().find(*label);
        return tile ? culprit(*tile, world.content()) : Culprit{label};
    }

    decltype(api::Invariant::check) check_;
    bool sees_refusals_;
    Labels stand_ins_;
};

Invariants with_built_in(const std::vector<Invariant>& own) {
    Invariants all = standard_invariants();
    std::vector<std::string> taken = names_of(with_reference());
    for (const Invariant& rule : own) {
        const auto refuse = [&](std::string_view cause, std::string fix) {
            throw InputError({}, fmt::format("the invariant \"{}\" {}", rule.name, cause), std::move(fix));
        };
        if (rule.name.empty() ||
            rule.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
            refuse("has a malformed name", "use lower-case letters, digits and hyphens");
        if (std::ranges::count(taken, rule.name) > 0) refuse("has the name of another", "give it its own");
        if (!rule.check) refuse("has no check", "give it a function");
        taken.push_back(rule.name);
        all.push_back(
            {rule.name, [rule](const WorldSetup& /*setup*/) { return std::make_unique<HostInvariant>(rule); }});
    }
    return all;
}

}  // namespace

int run_program(const std::vector<std::string>& command_line, const std::vector<Invariant>& invariants) {
    const Invariants all = with_public_errors([&] { return with_built_in(invariants); });
    return cli::run_program(cli::all_commands(all), command_line);
}

}  // namespace stockade::api
