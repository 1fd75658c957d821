#include "properties/black_box/site_checks.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "properties/black_box/playthrough.hpp"

namespace stockade {
namespace {

const std::array<std::string, 2> frame_names = {"wall_base_down", "wall_base_up"};

bool has_standing_frame(const PlainStructure& site) {
    return std::ranges::any_of(frame_names, [&](const std::string& frame) { return site.stands(frame); });
}

bool floats(const PlainStructure& site, const PartSpec& part) {
    return site.stands(part.name) && !site.has_all_required(part) && !(part.is_gate && has_standing_frame(site));
}

/// Then whichever frame went last sent a cascade to the gate.
bool requires_every_frame(const PlainStructure& site, const PartSpec& gate) {
    return std::ranges::all_of(frame_names, [&](const std::string& frame) {
        return site.part(frame) != nullptr && contains_name(gate.required, frame);
    });
}

}  // namespace

const StructureSpec* structure_type_of(Label label, const Playthrough& game, const Content& content) {
    const Action* placement = game.placement_of(label);
    return placement != nullptr && placement->verb == Verb::place ? content[placement->type].spec : nullptr;
}

Finding finding_about(const StructureSpec& type, const PartSpec* part, EngineInvariant invariant, std::string message) {
    Finding finding = finding_of(invariant, std::move(message));
    finding.type = type.name;
    finding.part = part != nullptr ? part->name : "";
    finding.where = part != nullptr ? part->where : type.where;
    return finding;
}

Finding finding_about(const ListingChange& words, const Playthrough& game, const Content& content,
                      EngineInvariant invariant, std::string message) {
    std::vector<Label> labels;
    for (const Listing* side : {&words.went, &words.came}) {
        labels.insert(labels.end(), side->things.begin(), side->things.end());
        for (const ListedPart& part : side->parts) labels.push_back(part.label);
        for (const ListedValue& value : side->values) {
            if (value.label) labels.push_back(*value.label);
        }
    }
    for (const Label label : labels) {
        if (const StructureSpec* type = structure_type_of(label, game, content))
            return finding_about(*type, nullptr, invariant, std::move(message));
    }
    return finding_of(invariant, std::move(message));
}

PlainStructure listed_site(Label label, const Playthrough& game, const Content& content) {
    PlainStructure site{.type = structure_type_of(label, game, content)};
    for (const ListedPart& part : std::ranges::equal_range(game.listing().parts, label, {}, &ListedPart::label))
        site.built.insert(part.name);
    return site;
}

void SiteChecks::report(EngineInvariant invariant, const PlainStructure& site, Label label, const PartSpec* part,
                        std::string message) const {
    trial_.report(finding_about(*site.type, part, invariant, std::move(message)), step_, label);
}

bool SiteChecks::check_step(const PlayedStep& step) const {
    const Action& action = step.action;
    if ((action.verb == Verb::build || action.verb == Verb::dismantle) && !action.begun) check_effect(action);

    std::set<Label> changed;
    for (const Listing* words : {&step.change.came, &step.change.went}) {
        for (const ListedPart& part : words->parts) changed.insert(part.label);
    }
    bool is_in_doubt = false;
    for (const Label label : changed) {
        const PlainStructure now = site(label);
        if (now.type == nullptr) continue;
        check_conflicts(now, label);
        check_fallen_gate(now, label, step);
        is_in_doubt = is_in_doubt || has_orphaned_gate(now, label) ||
                      std::ranges::any_of(now.type->parts, [&](const PartSpec& part) { return floats(now, part); });
    }
    return is_in_doubt;
}

void SiteChecks::check_effect(const Action& action) const {
    const PlainStructure now = site(action.label);
    if (now.type == nullptr || !trial_.judges(EngineInvariant::action_takes_effect)) return;
    const std::string name(trial_.content().names().parts[action.part]);
    const bool builds = action.verb == Verb::build;
    // A finished shelter has no parts.
    if (now.stands(name) == builds || now.type->family == Family::shelter_site) return;
    report(EngineInvariant::action_takes_effect, now, action.label, now.part(name),
           fmt::format("{} is accepted, and \"{}\" {}", trial_.quote(action), name,
                       builds ? "does not stand" : "still stands"));
}

void SiteChecks::check_conflicts(const PlainStructure& site, Label label) const {
    if (!trial_.judges(EngineInvariant::no_conflict)) return;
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
    if (std::ranges::none_of(gate->required, went) || !trial_.judges(EngineInvariant::gate_exception)) return;
    if (went(gate->name) && has_standing_frame(site)) {
        report(EngineInvariant::gate_exception, site, label, gate,
               fmt::format("\"{}\" fell in a cascade although a frame stood", gate->name));
    }
}

bool SiteChecks::has_orphaned_gate(const PlainStructure& site, Label label) const {
    const Listing& listing = game_.listing();
    return site.gate() != nullptr && !site.stands(site.gate()->name) &&
           (listing.number(label, "open") > 0 || listing.number(label, plain_lock_slot) > 0);
}

void SiteChecks::check_floating(const PlainStructure& site, Label label) const {
    for (const PartSpec& part : site.type->parts) {
        if (!floats(site, part)) continue;
        const auto missing = std::ranges::find_if(part.required, [&](const auto& name) { return !site.stands(name); });
        if (trial_.setup.checks(EngineInvariant::cascade_complete)) {
            report(EngineInvariant::cascade_complete, site, label, &part,
                   fmt::format(R"("{}" stands without "{}", which it requires)", part.name, *missing));
        }
        if (part.is_gate && requires_every_frame(site, part) && trial_.judges(EngineInvariant::gate_exception)) {
            report(EngineInvariant::gate_exception, site, label, &part,
                   fmt::format("\"{}\" was spared by a cascade although no frame stood", part.name));
        }
    }
}

void SiteChecks::check_settled() const {
    for (const Label label : game_.listing().things) {
        if (structure_type_of(label, game_, trial_.content()) == nullptr) continue;
        const PlainStructure now = site(label);
        trial_.judges(EngineInvariant::cascade_complete);
        check_floating(now, label);
        if (has_orphaned_gate(now, label) && trial_.judges(EngineInvariant::gate_exception)) {
            report(EngineInvariant::gate_exception, now, label, now.gate(),
                   "the gate is open or locked although its part does not stand");
        }
    }
}

}  // namespace stockade
