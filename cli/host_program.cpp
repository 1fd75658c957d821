// The installed `run_program`. It is the one part of the public interface that needs this layer.
#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <stockade/program.hpp>

#include "api/public_errors.hpp"
#include "api/public_state.hpp"
#include "cli/commands.hpp"
#include "cli/program.hpp"
#include "properties/reference/lockstep.hpp"
#include "replay/touched.hpp"

namespace stockade::api {
namespace {

class HostInvariant final : public stockade::Invariant {
public:
    explicit HostInvariant(const api::Invariant& rule) : Invariant({.every_step = true}), check_(rule.check) {}

    void start(const stockade::World& world) override {
        if (const std::vector<Label> standing = all_in(world); !standing.empty()) check(world, standing);
    }

    void check_step(const AppliedStep& step) override {
        if (step.verdict != stockade::Verdict::accepted) return;
        check(step.world, loads(step.action.verb) ? all_in(step.world) : labels_touched_by(step.action, step.world));
    }

private:
    static std::vector<Label> all_in(const stockade::World& world) {
        std::vector<Label> labels;
        for (const stockade::Structure& structure : world.structures().all()) labels.push_back(structure.label());
        for (const stockade::Tile& tile : world.grid().tiles()) labels.push_back(tile.label);
        std::ranges::sort(labels);
        return labels;
    }

    void check(const stockade::World& world, std::span<const Label> changed) {
        const PublicState state(world, stand_ins_);
        api::Step step{state};
        for (const Label label : changed) stand_ins_.bind(label, step.changed.emplace_back(stand_ins_[label]));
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
