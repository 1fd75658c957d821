#include "check/script_confirmation.hpp"

#include <algorithm>
#include <map>

#include "base/assert.hpp"
#include "core/construction/cascade.hpp"
#include "fuzz/generators/builder.hpp"
#include "properties/proof/part_model.hpp"

namespace stockade {
namespace {

enum class Confirmation : std::uint8_t { undecided, mended, confirmed };

bool is_about_building(const Finding& finding) {
    return finding.id() == "unbuildable-part" || finding.id() == "no-tool";
}

class ScriptConfirmation {
public:
    ScriptConfirmation(const WorldSetup& setup, const Target& scripts)
        : world_(setup), settle_(scripts.traits.settle), game_(scripts.open(setup, nullptr)) {}

    /// A break is mended if its whole game can be played without it, or if an override refuses one of its parts.
    Confirmation try_break(Finding& finding) {
        STOCKADE_ASSERT(!finding.actions.empty());
        reset();
        std::optional<Verb> refused;
        for (const Action& action : finding.actions) {
            if (!apply(action) && !has_failed_ && !refused) refused = action.verb;
        }
        // The core sees a wrong sync word at once. An engine shows it only to a client, or after a restart.
        if (finding.id() == "sync-round-trip") {
            apply({.verb = Verb::wait, .amount = settle_});
            apply({.verb = Verb::restart});
        }
        game_->finish(CheckedGame::Examine::the_end);

        for (const Violation& violation : game_->violations()) {
            const Finding& played = violation.finding;
            if (played.id() != finding.id() ||
                (played.stack.empty() && !played.subject.name.empty() && played.subject.name != finding.subject.name))
                continue;
            if (played.qualifier(Qualifier::Kind::stand_in) != nullptr) return Confirmation::undecided;
            if (!played.stack.empty()) take_script_error(finding, played);
            return Confirmation::confirmed;
        }
        if (!has_an_override(finding) || rests_on_a_guess(finding)) return Confirmation::undecided;
        const bool keeps_rivals_apart = refused == Verb::build && finding.id() == "no-conflict" &&
                                        can_build(type_of(finding), type_of(finding).part_called(finding.subject.name));
        return !refused || keeps_rivals_apart ? Confirmation::mended : Confirmation::undecided;
    }

    /// Where no part at all can be built, the mod has some way of its own that our player does not know.
    Confirmation try_building(const Finding& finding) {
        STOCKADE_ASSERT(is_about_building(finding));
        const StructureType& type = type_of(finding);
        const PartIndex wanted = type.part_called(finding.subject.name);
        if (wanted == PartIndex::none ||
            (finding.id() == "no-tool" && proof::PartModel(type, world_).with_building_tool().contains(wanted))) {
            return Confirmation::undecided;
        }
        if (can_build(type, wanted)) return Confirmation::mended;
        if (!has_an_override(finding) || rests_on_a_guess(finding)) return Confirmation::undecided;
        return can_build(type, type.bases.first()) ? Confirmation::confirmed : Confirmation::undecided;
    }

    static bool has_an_override(const Finding& finding) {
        return finding.qualifier(Qualifier::Kind::script_override) != nullptr;
    }

private:
    static void take_script_error(Finding& finding, const Finding& played) {
        finding.where = played.where;
        finding.stack = played.stack;
    }

    const StructureType& type_of(const Finding& finding) const {
        return (*world_.content)[world_.content->names().types.find(finding.subject.type).value()];
    }

    /// Whether the game just played rests on a guess of the stand-in's.
    bool rests_on_a_guess(const Finding& finding) {
        Finding probe{.rule = finding.rule, .subject = {finding.subject.type}};
        game_->qualify(probe);
        return has_failed_ || probe.qualifier(Qualifier::Kind::stand_in) != nullptr;
    }

    void reset() {
        game_->reset(labels_);
        has_failed_ = false;
    }

    bool apply(const Action& action) {
        const StepResult& result = game_->apply(action);
        has_failed_ = result.outcome == Outcome::failed;
        return result.is_accepted();
    }

    bool can_build(const StructureType& type, PartIndex wanted) {
        if (wanted == PartIndex::none) return false;
        reset();
        const PartSet needed = with_requirements(type, PartSet::of(wanted));
        const auto try_action = [&](const Action& action) { return apply(action); };
        return !build_structure(*world_.content, type, needed, try_action).contains(wanted);
    }

    const WorldSetup& world_;
    Milliseconds settle_;
    Labels labels_;
    std::unique_ptr<CheckedGame> game_;
    bool has_failed_ = false;
};

}  // namespace

void confirm_on_scripts(std::vector<Finding>& findings, const WorldSetup& setup, const Target& scripts) {
    STOCKADE_ASSERT(scripts.types.has_value());
    ScriptConfirmation confirmation(setup, scripts);
    std::vector<Confirmation> results(findings.size());
    std::map<std::pair<std::string, std::string>, Confirmation> of_overrides;  // by type and override
    for (std::size_t at = 0; at < findings.size(); ++at) {
        Finding& finding = findings[at];
        if (std::ranges::count(*scripts.types, finding.subject.type) == 0) continue;
        if (is_about_building(finding)) results[at] = confirmation.try_building(finding);
        if (finding.actions.empty()) continue;
        results[at] = confirmation.try_break(finding);
        if (!ScriptConfirmation::has_an_override(finding)) continue;
        Confirmation& so_far =
            of_overrides[{finding.subject.type, finding.qualifier(Qualifier::Kind::script_override)->text}];
        so_far = std::max(so_far, results[at]);
    }

    std::vector<Finding> kept;
    for (std::size_t at = 0; at < findings.size(); ++at) {
        Finding& finding = findings[at];
        const bool has_an_override = ScriptConfirmation::has_an_override(finding);
        // A lint has no game to play. It shares the fate of the breaks that the same override might have mended.
        if (has_an_override && finding.actions.empty() && !is_about_building(finding)) {
            results[at] =
                of_overrides[{finding.subject.type, finding.qualifier(Qualifier::Kind::script_override)->text}];
        }
        if (results[at] == Confirmation::confirmed && has_an_override)
            finding.remove_qualifiers(Qualifier::Kind::script_override);
        if (results[at] != Confirmation::mended) kept.push_back(std::move(finding));
    }
    findings = std::move(kept);
}

}  // namespace stockade
