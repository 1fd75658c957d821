#include "replay/replay_json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace stockade {
namespace {

Json hit_points(Health health) {
    return health % hit_point == 0 ? Json(health / hit_point) : Json(static_cast<double>(health) / hit_point);
}

Json structure_json(const Structure& structure, const Vocabulary& names) {
    const StructureType& type = structure.type();
    Json slots = Json::object();
    for (std::size_t slot = 0; slot < type.slots.size(); ++slot) {
        if (!structure.stacks()[slot].empty())
            slots[names.slots[type.slots[slot].name]] = structure.stacks()[slot].count;
    }
    Json health = Json::object();
    for (std::size_t zone = 0; zone < type.zones.size() && !structure.is_shelter(); ++zone) {
        health[type.spec->zones[zone].name] = hit_points(structure.health(id_at<ZoneIndex>(zone)));
    }
    return {{"type", structure.type_name()},
            {"built", type.names_of(structure.built())},
            {"sync", structure.sync.words},
            {"gate", name_of(structure.gate())},
            {"open", structure.open},
            {"deleting", structure.is_being_deleted()},
            {"slots", slots},
            {"health", health}};
}

void add_world(Json& json, const World& world, const Labels& labels) {
    const Vocabulary& names = world.content().names();
    Json structures = Json::object();
    for (const Structure* structure : world.structures().by_label()) {
        append_member(structures, labels[structure->label()], structure_json(*structure, names));
    }
    Json ground = Json::object();
    for (std::size_t item = 0; item < names.items.size(); ++item) {
        if (world.ground().counts()[item] > 0) ground[names.items.all()[item]] = world.ground().counts()[item];
    }
    Json tiles = Json::array();
    for (const Tile& tile : world.grid().tiles()) tiles.push_back(labels[tile.label]);
    json["structures"] = std::move(structures);
    json["ground"] = std::move(ground);
    json["tiles"] = std::move(tiles);
}

Json violation_json(const Violation& violation, const Playback& replay) {
    const Finding& finding = violation.finding;
    Json json = {{"step", violation.step},
                 {"invariant", finding.id},
                 {"message", finding.message},
                 {"fix", finding.fix},
                 {"label", violation.label ? replay.labels()[*violation.label] : ""},
                 {"type", finding.type},
                 {"part", finding.part},
                 {"expected", replay.is_expected(violation)}};
    if (!finding.engine_output.empty()) json["engine_output"] = finding.engine_output;
    return json;
}

}  // namespace

void add_failures(Json& json, const Playback& playback) {
    Json violations = Json::array();
    for (const Violation& violation : playback.violations()) violations.push_back(violation_json(violation, playback));
    Json failures = Json::array();
    for (const FailedExpectation& failure : playback.failed_expectations())
        failures.push_back({{"line", failure.expectation.where.line}, {"message", failure.message}});
    json["violations"] = std::move(violations);
    json["failed_expectations"] = std::move(failures);
    if (const auto& divergence = playback.divergence()) {
        json["divergence"] = {{"step", divergence->step}, {"message", divergence->message}};
    }
}

Json to_json(const Replay& replay, std::span<const Refusal> refusals) {
    Json refused = Json::array();
    for (const auto& [step, reason] : refusals) refused.push_back({{"step", step}, {"reason", name_of(reason)}});

    Json json = {{"passed", replay.passed()},
                 {"rules", name_of(replay.world().rules())},
                 {"steps", replay.steps()},
                 {"hash", fmt::format("{:016x}", replay.world().hash())}};
    json["refused"] = std::move(refused);
    add_failures(json, replay);
    add_world(json, replay.world(), replay.labels());
    return json;
}

}  // namespace stockade
