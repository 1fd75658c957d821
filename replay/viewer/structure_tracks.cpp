#include "replay/viewer/structure_tracks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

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

bool lacks_support(const Part& part, PartSet built, const StructureType& type) {
    return !part.required.met_by(built) && !(part.is_gate && built.intersects(type.frames()));
}

bool is_floating(const Structure& structure, const Part& part) {
    return lacks_support(part, structure.built(), structure.type()) && !structure.is_being_deleted();
}

std::string parts_text(PartSet built, const StructureType& type) {
    return built.empty() ? "an empty site"
                         : fmt::format("{} of {} standing", built.size(), counted(type.parts.size(), "part"));
}

std::string status_of(const Structure& structure) {
    if (structure.is_shelter()) return fmt::format("finished as a {}", structure.type_name());
    if (structure.is_being_deleted()) return "being deleted";
    std::string status = parts_text(structure.built(), structure.type());
    if (structure.gate() == GateState::none) return status;
    return status + fmt::format(", {} gate, {}", name_of(structure.gate()),
                                structure.open         ? "open"
                                : structure.has_lock() ? "locked"
                                                       : "closed");
}

Json filled_slots_of(const Structure& structure) {
    Json slots = Json::array();
    for (std::size_t number = 0; number < structure.type().spec->slots.size(); ++number) {
        const auto slot = id_at<SlotIndex>(number);
        const Stack& stack = structure.stack(slot);
        if (stack.empty()) continue;
        const char* held = stack.mounted ? ", mounted" : structure.is_locked(slot) ? ", locked" : "";
        slots.push_back(fmt::format("{} × {}{}{}", structure.type().spec->slots[number].name, stack.count,
                                    stack.ruined ? ", ruined" : "", held));
    }
    return slots;
}

Json state_of(const Structure& structure, std::size_t type_number, RuleSet rules) {
    const StructureType& type = structure.type();
    std::string letters(type.parts.size(), 'u');
    Json health = Json::array();
    for (const PartIndex part : structure.built()) {
        const ZoneIndex zone = type[part].zone[rules];
        const bool is_damaged = zone != ZoneIndex::none && structure.health(zone) < type[zone].health;
        if (is_damaged)
            health.push_back(Json::array({index_of(part), 100 * structure.health(zone) / type[zone].health}));
        letters[index_of(part)] = is_damaged ? 'd' : 's';
        if (is_floating(structure, type[part])) letters[index_of(part)] = 'f';
    }
    Json state = {{"type", type_number}, {"status", status_of(structure)},      {"parts", letters},
                  {"health", health},    {"slots", filled_slots_of(structure)}, {"sync", structure.sync.words}};
    if (structure.is_shelter()) state["finished"] = true;
    return state;
}

/// All that `list` tells of a structure: its values stand in place of slots, and it has no sync words.
Json listed_state_of(Label label, const Listing& listing, const StructureType& type, std::size_t type_number) {
    PartSet built;
    for (const PartIndex part : type.all_parts) {
        if (listing.has(label, type.spec_of(part).name)) built.insert(part);
    }
    std::string letters(type.parts.size(), 'u');
    for (const PartIndex part : built) letters[index_of(part)] = lacks_support(type[part], built, type) ? 'f' : 's';
    Json values = Json::array();
    for (const ListedValue& listed :
         std::ranges::equal_range(listing.values, std::optional(label), {}, &ListedValue::label))
        values.push_back(printable(listed.key + " = " + listed.value));
    return {{"type", type_number},
            {"status", parts_text(built, type)},
            {"parts", letters},
            {"health", Json::array()},
            {"slots", values}};
}

}  // namespace

void StructureTracks::record_all(const World& world, std::uint64_t step) {
    for (const auto& [label, track] : tracks_.entries()) {
        if (track.state && world.structures().find(label) == nullptr) record_one(world, label, step);
    }
    for (const Structure* structure : world.structures().by_label()) record_one(world, structure->label(), step);
}

std::optional<std::size_t> StructureTracks::record(const World& world, const Step& taken, std::uint64_t step) {
    const Action& action = taken.action;
    std::optional<Label> subject;
    std::map<Label, PartSet> fallen;
    if (action.verb == Verb::place || acts_on_structure(action.verb)) subject = action.label;
    for (const Event& event : world.events()) {
        if (event.kind == EventKind::loaded) record_all(world, step);
        if (!is_about_structure(event.kind)) continue;
        subject = subject.value_or(event.label);
        const bool fell = event.kind == EventKind::part_fell || event.kind == EventKind::part_destroyed;
        fallen[event.label].insert(fell ? event.part : PartIndex::none);
    }
    for (const auto& [label, parts] : fallen) record_one(world, label, step, parts);

    if (!subject || tracks_.find(*subject) == nullptr) return std::nullopt;
    Track& track = tracks_[*subject];
    if (taken.annotation && taken.annotation->position) {
        for (const std::size_t axis : {0, 1}) track.position_sum[axis] += (*taken.annotation->position)[axis];
        ++track.sightings;
    }
    return track.number;
}

std::optional<std::size_t> StructureTracks::record(const PlayedStep& played, const Listing& listing,
                                                   const LabelMap<Action>& placements, const Content& content,
                                                   std::uint64_t step) {
    const Action& action = played.action;
    std::set<Label> changed;
    for (const Listing* words : {&played.change.came, &played.change.went}) {
        changed.insert(words->things.begin(), words->things.end());
        for (const ListedPart& part : words->parts) changed.insert(part.label);
        for (const ListedValue& value : words->values) {
            if (value.label) changed.insert(*value.label);
        }
    }
    for (const Label label : changed) {
        const Action* placement = placements.find(label);
        if (placement == nullptr || placement->verb != Verb::place) continue;
        const StructureType& type = content[placement->type];
        PartSet fallen;
        for (const ListedPart& part : played.change.went.parts) {
            if (part.label == label && action.verb != Verb::dismantle) fallen.insert(type.part_called(part.name));
        }
        std::optional<std::size_t> state;
        if (listing.has(label)) state = number_of_state(listed_state_of(label, listing, type, number_of_type(type)));
        record_state(label, state, step, fallen);
    }
    const Track* track = uses(action.verb, field::label) ? tracks_.find(action.label) : nullptr;
    return track == nullptr ? std::nullopt : std::optional(track->number);
}

void StructureTracks::record_one(const World& world, Label label, std::uint64_t step, PartSet fallen) {
    std::optional<std::size_t> state;
    if (const Structure* structure = world.structures().find(label))
        state = number_of_state(state_of(*structure, number_of_type(structure->type()), world.rules()));
    record_state(label, state, step, fallen);
}

void StructureTracks::record_state(Label label, std::optional<std::size_t> state, std::uint64_t step, PartSet fallen) {
    if (tracks_.find(label) == nullptr) {
        if (!state) return;
        const std::size_t number = tracks_.entries().size();
        tracks_[label].number = number;
    }
    Track& track = tracks_[label];
    if (state == track.state && fallen.empty()) return;
    track.state = state;
    Json change = {{"step", step}, {"state", state ? Json(*state) : Json()}};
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

void StructureTracks::write(Json& reel, const Labels& labels) const {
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
    reel["types"] = types_;
    reel["states"] = states_;
    reel["structures"] = std::move(structures);
}

}  // namespace stockade::viewer
