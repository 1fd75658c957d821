#include "check/script_confirmation.hpp"

#include <algorithm>
#include <map>

#include "core/construction/cascade.hpp"
#include "properties/black_box/engine_checker.hpp"
#include "properties/proof/part_model.hpp"

namespace stockade {
namespace {

enum class Ruling : std::uint8_t { undecided, mended, borne_out };

bool is_about_building(const Finding& finding) { return finding.id == "unbuildable-part" || finding.id == "no-tool"; }

class Retrial {
public:
    Retrial(const LogHeader& header, const EngineSetup& engine)
        : world_(header.setup), checker_(header.setup, engine) {}

    /// A break is mended if its whole game can be played without it, or if an override refuses one of its parts.
    Ruling try_break(Finding& finding) {
        checker_.reset();
        std::optional<Verb> refused;
        for (const Action& action : finding.game) {
            const PlayedStep* step = checker_.apply(action);
            if (step != nullptr && !step->is_accepted() && !refused) refused = action.verb;
        }
        // The core sees a wrong sync word at once. An engine shows it only to a client, or after a restart.
        if (finding.id == "sync-round-trip") {
            checker_.apply({.verb = Verb::wait, .amount = checker_.trial().setup.settle});
            checker_.apply({.verb = Verb::restart});
        }
        checker_.finish(0);

        for (const Violation& violation : checker_.violations()) {
            const Finding& played = violation.finding;
            if (played.id != finding.id ||
                (played.stack.empty() && !played.part.empty() && played.part != finding.part))
                continue;
            if (played.has_caveat(Caveat::Kind::stand_in)) return Ruling::undecided;
            if (!played.stack.empty()) take_script_error(finding, played);
            return Ruling::borne_out;
        }
        if (!has_an_override(finding) || is_in_doubt(finding)) return Ruling::undecided;
        const bool keeps_rivals_apart = refused == Verb::build && finding.id == "no-conflict" &&
                                        can_build(type_of(finding), type_of(finding).part_called(finding.part));
        return !refused || keeps_rivals_apart ? Ruling::mended : Ruling::undecided;
    }

    /// Where no part at all can be built, the mod has some way of its own that our player does not know.
    Ruling try_building(const Finding& finding) {
        const StructureType& type = type_of(finding);
        const PartIndex wanted = type.part_called(finding.part);
        if (wanted == PartIndex::none ||
            (finding.id == "no-tool" && proof::PartModel(type, world_).with_building_tool().contains(wanted))) {
            return Ruling::undecided;
        }
        if (can_build(type, wanted)) return Ruling::mended;
        if (!has_an_override(finding) || is_in_doubt(finding)) return Ruling::undecided;
        return can_build(type, type.bases.first()) ? Ruling::borne_out : Ruling::undecided;
    }

    static bool has_an_override(const Finding& finding) { return finding.has_caveat(Caveat::Kind::script_override); }

private:
    static void take_script_error(Finding& finding, const Finding& played) {
        finding.where = played.where;
        finding.stack = played.stack;
    }

    const StructureType& type_of(const Finding& finding) const {
        return (*world_.content)[world_.content->names().types.find(finding.type).value()];
    }

    /// Whether the game just played rests on a guess of the stand-in's.
    bool is_in_doubt(const Finding& finding) {
        Finding probe{.id = finding.id, .type = finding.type};
        checker_.engine().weigh(probe);
        return checker_.has_failed() || probe.has_caveat(Caveat::Kind::stand_in);
    }

    bool can_build(const StructureType& type, PartIndex wanted) {
        if (wanted == PartIndex::none) return false;
        checker_.reset();
        checker_.apply({.verb = Verb::place, .type = type.index});
        PartSet missing = with_requirements(type, PartSet::of(wanted));
        for (PartSet before; before != missing && missing.contains(wanted);) {
            before = missing;
            for (const PartIndex part : before) {
                if (builds(type, type[part])) missing.erase(part);
            }
        }
        return !missing.contains(wanted);
    }

    bool builds(const StructureType& type, const Part& part) {
        for (const Material& material : part.materials) {
            const SlotName slot = type[material.slot].name;
            checker_.apply({.verb = Verb::detach, .slot = slot});
            const std::int64_t count = std::clamp<std::int64_t>(material.quantity, 1, type[material.slot].stack_max);
            checker_.apply({.verb = Verb::attach, .slot = slot, .amount = count});
        }
        const std::size_t tools = world_.content->spec().tools.size();
        for (std::size_t tool = 0; tool <= tools; ++tool) {
            const PlayedStep* step = checker_.apply({.verb = Verb::build,
                                                     .part = part.name,
                                                     .tool = tool < tools ? id_at<ToolIndex>(tool) : ToolIndex::none});
            if (step != nullptr && step->is_accepted()) return true;
        }
        return false;
    }

    const WorldSetup& world_;
    EngineChecker checker_;
};

}  // namespace

void retry_findings(std::vector<Finding>& findings, const LogHeader& header, const EngineSetup& engine) {
    Retrial retrial(header, engine);
    std::vector<Ruling> rulings(findings.size());
    std::map<std::pair<std::string, std::string>, Ruling> of_overrides;  // by type and caveat
    for (std::size_t at = 0; at < findings.size(); ++at) {
        Finding& finding = findings[at];
        if (std::ranges::count(engine.types, finding.type) == 0) continue;
        if (is_about_building(finding)) rulings[at] = retrial.try_building(finding);
        if (finding.game.empty()) continue;
        rulings[at] = retrial.try_break(finding);
        if (!Retrial::has_an_override(finding)) continue;
        Ruling& so_far = of_overrides[{finding.type, finding.caveat->text}];
        so_far = std::max(so_far, rulings[at]);
    }

    std::vector<Finding> kept;
    for (std::size_t at = 0; at < findings.size(); ++at) {
        Finding& finding = findings[at];
        const bool has_an_override = Retrial::has_an_override(finding);
        // A lint has no game to play. It shares the fate of the breaks that the same override might have mended.
        if (has_an_override && finding.game.empty() && !is_about_building(finding)) {
            rulings[at] = of_overrides[{finding.type, finding.caveat->text}];
        }
        if (rulings[at] == Ruling::borne_out && has_an_override) finding.lift_caveat();
        if (rulings[at] != Ruling::mended) kept.push_back(std::move(finding));
    }
    findings = std::move(kept);
}

}  // namespace stockade
