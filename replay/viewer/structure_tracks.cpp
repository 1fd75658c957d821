#include "replay/viewer/structure_tracks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "properties/state/in_names.hpp"

namespace stockade::viewer {
namespace {

Json part_numbers(PartSet parts) {
    Json numbers = Json::array();
    for (const PartIndex part : parts) numbers.push_back(index_of(part));
    return numbers;
}

Json outline_of(const StructureType& type) {
    Json parts = Json::array();
    for (const Part& part : type.parts) {
        const PartSpec& spec = type.spec_of(part.index);
        Json unknown = Json::array();
        for (const std::string& name : spec.required) {
            if (type.part_called(name) == PartIndex::none) unknown.push_back(name);
        }
        parts.push_back({{"name", spec.name},
                         {"id", spec.id},
                         {"requires", part_numbers(part.required.parts)},
                         {"unknown", unknown}});
    }
    return {{"name", type.spec->name}, {"parts", parts}};
}

std::string status_of(const PlainStructure& structure, const Content& content) {
    if (!structure.shelter.empty()) return fmt::format("finished as a {}", type_name(structure, content));
    if (structure.deleted_at) return "being deleted";
    if (structure.built.empty()) return "an empty site";
    std::string status =
        fmt::format("{} of {} standing", structure.built.size(), counted(structure.type->parts.size(), "part"));
    if (structure.gate_state() == "none") return status;
    const char* const closed = structure.stack(plain_lock_slot) != nullptr ? "locked" : "closed";
    return status + fmt::format(", {} gate, {}", structure.gate_state(), structure.open ? "open" : closed);
}

/// An engine's own values stand with them.
Json filled_slots_of(const PlainStructure& structure, std::span<const ListedValue> listed) {
    Json slots = Json::array();
    for (const SlotSpec& slot : structure.type->slots) {
        const auto stack = structure.stacks.find(slot.name);
        if (stack == structure.stacks.end()) continue;
        const char* held = stack->second.mounted ? ", mounted" : structure.is_locked(slot) ? ", locked" : "";
        slots.push_back(
            fmt::format("{} × {}{}{}", slot.name, stack->second.count, stack->second.ruined ? ", ruined" : "", held));
    }
    for (const ListedValue& value : listed) {
        if (structure.slot(value.name) == nullptr && structure.zone(value.name) == nullptr)
            slots.push_back(printable(value.key() + " = " + value.value_text()));
    }
    return slots;
}

/// A letter for each part, and the percentage of health of those that are damaged.
void add_parts(Json& json, const PlainStructure& structure, const StructureType& type, RuleSet rules) {
    std::string letters(type.parts.size(), 'u');
    Json health = Json::array();
    for (const Part& part : type.parts) {
        const PartSpec& spec = type.spec_of(part.index);
        if (!structure.stands(spec.name)) continue;
        const ZoneSpec* const zone =
            part.zone[rules] == ZoneIndex::none ? nullptr : &element_at(type.spec->zones, part.zone[rules]);
        const bool is_damaged = zone != nullptr && structure.health(*zone) < zone->health;
        if (is_damaged)
            health.push_back(
                Json::array({index_of(part.index), 100 * structure.health(*zone) / std::max<Health>(zone->health, 1)}));
        letters[index_of(part.index)] = structure.floats(spec) && !structure.deleted_at ? 'f' : is_damaged ? 'd' : 's';
    }
    json["parts"] = letters;
    json["health"] = std::move(health);
}

}  // namespace

void StructureTracks::record_all(const StateView& state, std::uint64_t step) {
    for (const auto& [label, track] : tracks_.entries()) {
        if (track.state) record_one(state, label, step);
    }
    for (const Label label : state.labels()) record_one(state, label, step);
}

std::optional<std::size_t> StructureTracks::record(const StateView& state, const Step& taken, const StepResult& result,
                                                   std::span<const Label> touched, std::uint64_t step) {
    std::map<Label, PartSet> fallen;
    for (const Event& event : result.events) {
        if (event.kind == EventKind::part_fell || event.kind == EventKind::part_destroyed)
            fallen[event.label].insert(event.part);
    }
    for (const Label label : touched) record_one(state, label, step, fallen[label]);
    if (uses(taken.action.verb, field::label)) touched = {&taken.action.label, 1};
    const auto subject = std::ranges::find_if(touched, [&](Label label) { return tracks_.find(label) != nullptr; });
    if (subject == touched.end() || acts_on_tile(taken.action.verb)) return std::nullopt;
    Track& track = tracks_[*subject];
    if (taken.annotation && taken.annotation->position) {
        for (const std::size_t axis : {0, 1}) track.position_sum[axis] += (*taken.annotation->position)[axis];
        ++track.sightings;
    }
    return track.number;
}

void StructureTracks::record_one(const StateView& state, Label label, std::uint64_t step, PartSet fallen) {
    std::optional<std::size_t> number;
    if (const std::optional<PlainStructure> structure = state.structure(label)) {
        const Content& content = *setup_.content;
        const StructureType& type = content[content.names().types.find(structure->type->name).value()];
        Json json = {{"type", number_of_type(type)}, {"status", status_of(*structure, content)}};
        add_parts(json, *structure, type, setup_.rules);
        json["slots"] = filled_slots_of(*structure, state.listing() != nullptr ? state.listing()->values_of(label)
                                                                               : std::span<const ListedValue>());
        if (state.knows(StateView::Detail::sync_words)) json["sync"] = structure->words;
        if (!structure->shelter.empty()) json["finished"] = true;
        number = number_of_state(std::move(json));
    }
    if (tracks_.find(label) == nullptr) {
        if (!number) return;
        const std::size_t position = tracks_.entries().size();
        tracks_[label].number = position;
    }
    Track& track = tracks_[label];
    if (number == track.state && fallen.empty()) return;
    track.state = number;
    Json change = {{"step", step}, {"state", number ? Json(*number) : Json()}};
    if (!fallen.empty()) change["fallen"] = part_numbers(fallen);
    track.changes.push_back(std::move(change));
}

std::size_t StructureTracks::number_of_type(const StructureType& type) {
    const auto [known, is_new] = type_numbers_.emplace(type.index, type_numbers_.size());
    if (is_new) types_.push_back(outline_of(type));
    return known->second;
}

std::size_t StructureTracks::number_of_state(Json state) {
    const auto [known, is_new] = state_numbers_.emplace(compact_json(state), state_numbers_.size());
    if (is_new) states_.push_back(std::move(state));
    return known->second;
}

void StructureTracks::write(Json& json, const Labels& labels) const {
    Json structures = Json::array();
    for (const auto& [label, track] : tracks_.entries()) {
        Json structure = {{"name", printable(labels[label])}, {"changes", track.changes}};
        if (track.sightings > 0) {
            Json metres = Json::array();
            for (const double sum : track.position_sum) metres.push_back(std::round(sum / track.sightings) / 1000);
            structure["position"] = metres;
        }
        structures.push_back(std::move(structure));
    }
    json["types"] = types_;
    json["states"] = states_;
    json["structures"] = std::move(structures);
}

}  // namespace stockade::viewer
