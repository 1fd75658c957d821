#include "properties/black_box/site_checks.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "properties/black_box/playthrough.hpp"

namespace stockade {
namespace {

const std::array<std::string, 2> frame_names = {"wall_base_down", "wall_base_up"};

/// If a gate requires both frames, whichever of them went last sent a cascade to it.
bool requires_every_frame(const PlainStructure& site, const PartSpec& gate) {
    return std::ranges::all_of(frame_names, [&](const std::string& frame) {
        return site.part(frame) != nullptr && contains_name(gate.required, frame);
    });
}

/// "loses Wall", "gains parts" or "changes health". What went with a thing or a part follows from that, and is left
/// out.
std::string kind_of_difference(const ListingChange& words, const Playthrough& game) {
    for (const auto& [verb, side] : {std::pair("loses ", &words.went), std::pair("gains ", &words.came)}) {
        const std::string type = side->things.empty() ? "" : game.tile_type_of(side->things.front());
        if (!side->things.empty()) return verb + (type.empty() ? "it" : type);
        if (!side->parts.empty()) return verb + std::string("parts");
    }
    const ListedValue& value = (words.went.empty() ? words.came : words.went).values.front();
    if (value.field == ListedValue::Field::ground) return "changes the ground";
    if (value.field == ListedValue::Field::zone_health) return "changes zones";
    if (game.is_of_a_slot(value)) return "changes slots";
    // A key may hold a cell or a counter, which would make a cause of every place.
    std::string key = value.key();
    std::erase_if(key, [](char letter) { return !is_ascii_letter(letter); });
    return "changes " + key;
}

}  // namespace

Finding finding_about(const StructureSpec& type, const PartSpec* part, EngineInvariant invariant, std::string message) {
    Finding finding = finding_of(invariant, "", std::move(message));
    finding.subject = Subject::part(type.name, part != nullptr ? part->name : "");
    finding.where = part != nullptr ? part->where : type.where;
    return finding;
}

Finding finding_about(const ListingChange& words, const Playthrough& game, EngineInvariant invariant,
                      std::string message) {
    STOCKADE_ASSERT(!words.empty());
    const std::vector<Label> labels = words.labels();
    const auto site = std::ranges::find_if(labels, [&](Label label) { return game.type_of(label) != nullptr; });
    Finding finding = site == labels.end()
                          ? finding_of(invariant, "", std::move(message))
                          : finding_about(*game.type_of(*site), nullptr, invariant, std::move(message));
    finding.subject.cause = kind_of_difference(words, game);
    return finding;
}

PlainStructure SiteChecks::site(Label label) const {
    const StructureSpec* const type = game_.type_of(label);
    return type == nullptr ? PlainStructure{} : structure_in(game_.listed(), label, *type);
}

void SiteChecks::report(EngineInvariant invariant, const PlainStructure& site, Label label, const PartSpec* part,
                        std::string message) const {
    context_.report(finding_about(*site.type, part, invariant, std::move(message)), step_, label);
}

bool SiteChecks::check_step(const PlayedStep& step) const {
    const Action& action = step.action;
    if ((action.verb == Verb::build || action.verb == Verb::dismantle) && !action.begun) check_effect(action);

    std::set<Label> changed;
    for (const Listing* words : {&step.change.came, &step.change.went}) {
        for (const ListedPart& part : words->parts) changed.insert(part.label);
    }
    bool needs_settling = false;
    for (const Label label : changed) {
        const PlainStructure now = site(label);
        if (now.type == nullptr) continue;
        check_conflicts(now, label);
        check_fallen_gate(now, label, step);
        needs_settling = needs_settling || now.has_orphaned_gate() ||
                         std::ranges::any_of(now.type->parts, [&](const PartSpec& part) { return now.floats(part); });
    }
    return needs_settling;
}

void SiteChecks::check_effect(const Action& action) const {
    const PlainStructure now = site(action.label);
    if (now.type == nullptr || !context_.judges(EngineInvariant::action_takes_effect)) return;
    const std::string name(context_.content().names().parts[action.part]);
    const bool builds = action.verb == Verb::build;
    // A finished shelter has no parts.
    if (now.stands(name) == builds || now.type->family == Family::shelter_site) return;
    report(EngineInvariant::action_takes_effect, now, action.label, now.part(name),
           fmt::format("{} is accepted, and \"{}\" {}", context_.quote(action), name,
                       builds ? "does not stand" : "still stands"));
}

void SiteChecks::check_conflicts(const PlainStructure& site, Label label) const {
    if (!context_.judges(EngineInvariant::no_conflict)) return;
    for (const PartSpec& part : site.type->parts) {
        for (const std::string& rival : part.conflicted) {
            if (rival == part.name || !site.stands(part.name) || !site.stands(rival)) continue;
            report(EngineInvariant::no_conflict, site, label, &part,
                   fmt::format(R"("{0}" and "{1}" stand together, although "{1}" lists it as conflicted)", rival,
                               part.name));
        }
    }
}

void SiteChecks::check_fallen_gate(const PlainStructure& site, Label label, const PlayedStep& step) const {
    const PartSpec* gate = site.gate();
    // Without the lower frame, the game's own script fails before it can spare the gate.
    if (gate == nullptr || site.part(frame_names[0]) == nullptr || !acts_on_structure(step.action.verb)) return;
    const auto went = [&](const std::string& name) { return step.change.went.has(label, name); };
    if (std::ranges::none_of(gate->required, went) || !context_.judges(EngineInvariant::gate_exception)) return;
    if (went(gate->name) && site.has_standing_frame()) {
        report(EngineInvariant::gate_exception, site, label, gate,
               fmt::format("\"{}\" fell in a cascade although a frame stood", gate->name));
    }
}

void SiteChecks::check_floating(const PlainStructure& site, Label label) const {
    for (const PartSpec& part : site.type->parts) {
        if (!site.floats(part)) continue;
        const auto missing = std::ranges::find_if(part.required, [&](const auto& name) { return !site.stands(name); });
        if (context_.setup.checks(EngineInvariant::cascade_complete)) {
            report(EngineInvariant::cascade_complete, site, label, &part,
                   fmt::format(R"("{}" stands without "{}", which it requires)", part.name, *missing));
        }
        if (part.is_gate && requires_every_frame(site, part) && context_.judges(EngineInvariant::gate_exception)) {
            report(EngineInvariant::gate_exception, site, label, &part,
                   fmt::format("\"{}\" was spared by a cascade although no frame stood", part.name));
        }
    }
}

void SiteChecks::check_settled() const {
    for (const Label label : game_.listed().things) {
        if (game_.type_of(label) == nullptr) continue;
        const PlainStructure now = site(label);
        context_.judges(EngineInvariant::cascade_complete);
        check_floating(now, label);
        if (now.has_orphaned_gate() && context_.judges(EngineInvariant::gate_exception)) {
            report(EngineInvariant::gate_exception, now, label, now.gate(),
                   "the gate is open or locked although its part does not stand");
        }
    }
}

}  // namespace stockade
