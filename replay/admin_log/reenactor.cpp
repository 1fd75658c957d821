#include "replay/admin_log/reenactor.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "core/construction/cascade.hpp"
#include "core/construction/worksite.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::optional<Inference> logged;

template <class Predicate>
PartIndex first_part_where(PartSet parts, Predicate predicate) {
    STOCKADE_ASSERT(!parts.empty());
    for (const PartIndex part : parts) {
        if (predicate(part)) return part;
    }
    return parts.first();
}

}  // namespace

Verdict Reenactor::reenact(const Match& match, Label label, bool is_first_line) {
    STOCKADE_ASSERT(match.entry.meaning != nullptr && match.reading.type != nullptr);
    const Meaning& meaning = *match.entry.meaning;
    label_ = label;
    type_ = match.reading.type;
    verdict_ = Verdict::accepted;

    if (is_first_line) {
        performer_({.verb = Verb::place, .label = label_, .type = type_->index},
                   meaning.deed == Deed::placed ? logged : Inference::structure);
    }
    if (!world_.is_taken(label_) || !structure().takes_actions()) return Verdict::no_structure;
    bring_to(match.standing);
    if (verdict_ == Verdict::accepted) do_deed(meaning, match.reading.part);
    if (world_.is_taken(label_) && structure().is_being_deleted()) {
        performer_({.verb = Verb::wait, .amount = deletion_time}, Inference::wait);
    }
    return verdict_;
}

void Reenactor::perform(Action action, std::optional<Inference> inference) {
    action.label = label_;
    if (verdict_ == Verdict::accepted) verdict_ = world_.judge(action);
    if (verdict_ == Verdict::accepted) performer_(action, inference);
}

void Reenactor::do_deed(const Meaning& meaning, PartIndex part) {
    const ToolIndex tool =
        part == PartIndex::none ? ToolIndex::none : tool_for(meaning.deed, (*type_)[part], meaning.tool);
    switch (meaning.deed) {
        case Deed::built: return build((*type_)[part], tool, logged);
        case Deed::dismantled: return work_on(Verb::dismantle, (*type_)[part], tool, logged);
        case Deed::destroyed: return work_on(Verb::destroy, (*type_)[part], tool, logged);
        case Deed::repaired: return repair((*type_)[part], tool);
        case Deed::mounted: return mount(logged);
        case Deed::unmounted: return unmount();
        case Deed::folded:
            for (std::size_t slot = 0; slot < type_->slots.size(); ++slot) {
                if (!structure().holds(id_at<SlotIndex>(slot))) continue;
                perform({.verb = Verb::detach, .slot = type_->slots[slot].name}, Inference::materials);
            }
            return perform({.verb = Verb::fold}, logged);
        // A kit is placed by now, and the rules have no action for the others.
        case Deed::placed:
        case Deed::cut_lock:
        case Deed::packed:
        case Deed::raised:
        case Deed::lowered: return;
    }
}

void Reenactor::bring_to(PartSet standing) {
    if (structure().built() == standing) return;
    // A gate can outlive a frame, so it may take a part that is lost again at once.
    PartSet missing = with_requirements(*type_, standing, structure().built());
    while (!missing.empty() && verdict_ == Verdict::accepted) {
        const Part& part = (*type_)[first_part_where(
            missing, [&](PartIndex next) { return (*type_)[next].required.met_by(structure().built()); })];
        raid(part.conflicted);
        build(part, tool_for(Deed::built, part, ToolIndex::none), Inference::part);
        missing.erase(part.index);
    }
    raid(type_->all_parts - standing);
}

void Reenactor::work_on(Verb verb, const Part& part, ToolIndex tool, std::optional<Inference> inference) {
    if (needs_tool(verb) && tool == ToolIndex::none) verdict_ = Verdict::wrong_tool;
    perform({.verb = verb, .part = part.name, .tool = tool}, inference);
}

/// The tool that the line names, if it can do the job; otherwise the first that can.
ToolIndex Reenactor::tool_for(Deed deed, const Part& part, ToolIndex named) const {
    if (type_->family == Family::shelter_site && deed != Deed::destroyed && deed != Deed::repaired)
        return ToolIndex::none;
    const std::uint32_t use = deed == Deed::built        ? tool_use::build
                              : deed == Deed::dismantled ? tool_use::dismantle
                              : deed == Deed::destroyed  ? tool_use::destroy
                                                         : tool_use::repair;
    const auto serves = [&](const ToolSpec& tool) {
        return can_do(tool, deed, part) && tool.offers(use, world_.rules());
    };
    if (named != ToolIndex::none && serves(world_.content()[named])) return named;
    const std::vector<ToolSpec>& tools = world_.content().spec().tools;
    const auto found = std::ranges::find_if(tools, serves);
    return found == tools.end() ? ToolIndex::none : id_at<ToolIndex>(found - tools.begin());
}

void Reenactor::supply(SlotIndex slot, std::int64_t count) {
    const SlotName name = (*type_)[slot].name;
    if (structure().stack(slot).ruined) perform({.verb = Verb::detach, .slot = name}, Inference::materials);
    const std::int64_t lacking = count - structure().stack(slot).count;
    if (lacking > 0) perform({.verb = Verb::attach, .slot = name, .amount = lacking}, Inference::materials);
}

void Reenactor::build(const Part& part, ToolIndex tool, std::optional<Inference> inference) {
    for (const Material& material : part.materials) supply(material.slot, std::max(1, material.quantity));
    work_on(Verb::build, part, tool, inference);
}

void Reenactor::repair(const Part& part, ToolIndex tool) {
    if (structure().level_of(part, world_.rules()) == level_pristine) {
        const Zone& zone = (*type_)[part.zone[world_.rules()]];
        const Health wear = structure().health(part.zone[world_.rules()]) - zone.level_tops[level_pristine + 1];
        perform({.verb = Verb::damage, .zone = zone.name, .amount = wear}, Inference::damage);
    }
    for (const Material& material : part.materials) supply(material.slot, repair_cost(material.quantity));
    work_on(Verb::repair, part, tool, logged);
}

/// The game's cascade goes down only one level. Taking deeper parts first keeps a part that is to go from being left in
/// the air on the way, which would be reported as a fault of the content.
void Reenactor::raid(PartSet parts) {
    const auto standing_on = [&](PartIndex part) { return (*type_)[part].dependents & structure().built(); };
    const auto falls_cleanly = [&](PartIndex part) {
        const ZoneIndex zone = (*type_)[part].zone[world_.rules()];
        if (zone == ZoneIndex::none || structure().health(zone) == 0) return false;
        for (const PartIndex dependent : standing_on(part)) {
            if (standing_on(dependent).intersects(parts)) return false;
        }
        const PartSet built = structure().built();
        return (*type_)[zone].victims[world_.rules()] == PartSet::of(part) &&
               parts.contains_all(built - left_by_raid(*type_, world_.rules(), built, PartSet::of(part)));
    };
    // Each turn takes a part, or a quarter of the health of one.
    while (parts.intersects(structure().built()) && verdict_ == Verdict::accepted) {
        const Part& part = (*type_)[first_part_where(parts & structure().built(), [&](PartIndex next) {
            return falls_cleanly(next) || standing_on(next).empty();
        })];
        if (falls_cleanly(part.index)) {
            const ZoneIndex zone = part.zone[world_.rules()];
            perform({.verb = Verb::damage, .zone = (*type_)[zone].name, .amount = structure().health(zone)},
                    Inference::raid);
        } else {
            work_on(Verb::destroy, part, tool_for(Deed::destroyed, part, ToolIndex::none), Inference::raid);
        }
    }
}

/// The log names no slot: the first that has mounted wire, or the first that can take some.
SlotIndex Reenactor::wire_slot(bool mounted) const {
    for (std::size_t index = 0; index < type_->slots.size(); ++index) {
        const auto slot = id_at<SlotIndex>(index);
        if (!(*type_)[slot].mountable || structure().stack(slot).mounted != mounted) continue;
        if (structure().holds(slot) || slot_is_available(structure(), slot)) return slot;
    }
    return SlotIndex::none;
}

void Reenactor::mount(std::optional<Inference> inference) {
    if (const SlotIndex taken = wire_slot(true); wire_slot(false) == SlotIndex::none && taken != SlotIndex::none) {
        perform({.verb = Verb::unmount, .slot = (*type_)[taken].name}, Inference::wire);
    }
    const SlotIndex slot = wire_slot(false);
    if (slot == SlotIndex::none) {
        verdict_ = Verdict::slot_unavailable;
        return;
    }
    supply(slot, 1);
    perform({.verb = Verb::mount, .slot = (*type_)[slot].name}, inference);
}

void Reenactor::unmount() {
    if (wire_slot(true) == SlotIndex::none) mount(Inference::wire);
    if (verdict_ == Verdict::accepted) perform({.verb = Verb::unmount, .slot = (*type_)[wire_slot(true)].name}, logged);
}

}  // namespace stockade::admin_log
