#include "replay/replay_json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/portable_path.hpp"
#include "properties/state/in_names.hpp"

namespace stockade {
namespace {

Json hit_points(Health health) {
    return health % hit_point == 0 ? Json(health / hit_point) : Json(static_cast<double>(health) / hit_point);
}

Json structure_json(const PlainStructure& structure, const StateView& state, const Content& content) {
    const StructureSpec& type = *structure.type;
    Json built = Json::array();
    for (const PartSpec& part : type.parts) {
        if (structure.stands(part.name)) built.push_back(part.name);
    }
    Json json = {{"type", type_name(structure, content)}, {"built", built}};
    if (state.knows(StateView::Detail::sync_words)) json["sync"] = structure.words;
    json.update(
        {{"gate", structure.gate_state()}, {"open", structure.open}, {"deleting", structure.deleted_at.has_value()}});
    if (state.knows(StateView::Detail::slots)) json["slots"] = Json::object();
    for (const SlotSpec& slot : type.slots) {
        const PlainStack* const stack = structure.stack(slot.name);
        if (stack != nullptr) json["slots"][first_spelling(content.names().slots, slot.name)] = stack->count;
    }
    if (!state.knows(StateView::Detail::zones)) return json;
    json["health"] = Json::object();
    for (const ZoneSpec& zone : type.zones) {
        if (structure.shelter.empty()) json["health"][zone.name] = hit_points(structure.health(zone));
    }
    return json;
}

void add_state(Json& json, const StateView& state, const Content& content, const Labels& labels) {
    Json structures = Json::object();
    Json tiles = Json::array();
    for (const Label label : state.labels()) {
        if (const std::optional<PlainStructure> structure = state.structure(label)) {
            append_member(structures, labels[label], structure_json(*structure, state, content));
        } else {
            tiles.push_back(labels[label]);
        }
    }
    json["structures"] = std::move(structures);
    if (state.knows(StateView::Detail::ground)) json["ground"] = Json::object();
    for (const auto& [item, count] : state.ground())
        json["ground"][first_spelling(content.names().items, item)] = count;
    json["tiles"] = std::move(tiles);
    if (const Listing* const listing = state.listing()) json["listed"] = words_of(*listing, labels);
}

Json violation_json(const Violation& violation, const Replay& replay) {
    const Finding& finding = violation.finding;
    Json json = {{"step", violation.step},
                 {"invariant", finding.id()},
                 {"message", with_portable_paths(finding.text())},
                 {"fix", with_portable_paths(finding.advice())},
                 {"label", violation.label ? replay.labels()[*violation.label] : ""},
                 {"type", finding.subject.type},
                 {"part", finding.subject.name},
                 {"expected", replay.is_expected(violation)}};
    if (!finding.where.file.empty())
        json.update({{"file", with_portable_paths(finding.where.file)}, {"line", finding.where.line}});
    add_script_state(json, finding);
    if (!finding.subject.cause.empty()) json["cause"] = finding.subject.cause;
    if (!finding.engine_output.empty()) json["engine_output"] = with_portable_paths(finding.engine_output);
    return json;
}

}  // namespace

void add_script_state(Json& json, const Finding& finding) {
    for (const StackFrame& frame : finding.stack) {
        json["stack"].push_back({{"function", frame.function},
                                 {"file", with_portable_paths(frame.where.file)},
                                 {"line", frame.where.line}});
    }
    for (const auto& [name, value] : finding.locals) json["locals"][name] = value;
}

Json to_json(const Replay& replay, std::span<const UnacceptedStep> unaccepted) {
    const StateView& state = replay.game().state();
    Json json = {
        {"passed", replay.passed()}, {"rules", name_of(replay.header().setup.rules)}, {"steps", replay.steps()}};
    if (const World* const world = state.world()) json["hash"] = fmt::format("{:016x}", world->hash());
    for (const char* list : {"refused", "skipped", "violations", "failed_expectations", "not_checked"})
        json[list] = Json::array();
    for (const auto& [step, outcome, reason] : unaccepted) {
        if (outcome == Outcome::refused) json["refused"].push_back({{"step", step}, {"reason", reason}});
        if (outcome == Outcome::skipped) json["skipped"].push_back(step);
    }
    for (const Violation& violation : replay.violations())
        json["violations"].push_back(violation_json(violation, replay));
    for (const FailedExpectation& failure : replay.failed_expectations())
        json["failed_expectations"].push_back({{"line", failure.expectation.where.line}, {"message", failure.message}});
    for (const std::string& phrase : replay.not_checked()) json["not_checked"].push_back(with_portable_paths(phrase));
    if (const auto& divergence = replay.divergence())
        json["divergence"] = {{"step", divergence->step}, {"message", divergence->message}};
    add_state(json, state, *replay.header().setup.content, replay.labels());
    return json;
}

}  // namespace stockade
