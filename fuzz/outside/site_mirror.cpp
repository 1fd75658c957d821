#include "fuzz/outside/site_mirror.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace stockade {
namespace {

void mirror_value(const ListedValue& listed, const Vocabulary& names, Structure& mirror) {
    const StructureType& type = mirror.type();
    const std::size_t dot = std::min(listed.key.rfind('.'), listed.key.size());
    const std::string_view name = std::string_view(listed.key).substr(0, dot);
    const std::string_view aspect = std::string_view(listed.key).substr(dot);
    if (aspect == ".health") {
        const std::optional<ZoneName> known = names.zones.find(name);
        const ZoneIndex zone = known ? type.zone_named[*known] : ZoneIndex::none;
        const auto left = static_cast<Health>(parse_number<double>(listed.value).value_or(0) * hit_point);
        if (zone != ZoneIndex::none) mirror.set_health(zone, std::clamp<Health>(left, 0, type[zone].health));
        return;
    }
    const std::optional<SlotName> known = names.slots.find(name);
    const SlotIndex slot = known ? type.slot_named[*known] : SlotIndex::none;
    if (slot == SlotIndex::none) return;
    // A slot's count is listed before its other words.
    Stack stack = mirror.stack(slot);
    if (aspect.empty())
        stack.count = std::clamp<std::int64_t>(parse_number<std::int64_t>(listed.value).value_or(1), 1, number_max);
    stack.ruined = stack.ruined || aspect == ".ruined";
    stack.mounted = stack.mounted || aspect == ".mounted";
    if (!stack.empty()) mirror.set_stack(slot, stack);
}

}  // namespace

bool mirror_site(Label in_shadow, const World& shadow, Label label, const Playthrough& game, Structure& mirror) {
    const Listing& listing = game.listing();
    const Action* const placement = game.placement_of(label);
    if (!listing.has(label) || placement == nullptr || placement->verb != Verb::place) return false;
    const StructureType& type = shadow.content()[placement->type];
    mirror.reset(in_shadow, type);
    for (const ListedPart& part : std::ranges::equal_range(listing.parts, label, {}, &ListedPart::label)) {
        mirror.set_built(mirror.built() | PartSet::of(type.part_called(part.name)));
    }
    for (const ListedValue& value :
         std::ranges::equal_range(listing.values, std::optional(label), {}, &ListedValue::label)) {
        mirror_value(value, shadow.content().names(), mirror);
    }
    mirror.open = listing.number(label, "open") > 0;

    const Structure* const ours = shadow.structures().find(in_shadow);
    if (ours == nullptr || &ours->type() != &type) return true;
    mirror.shelter = ours->shelter;
    mirror.deleted_at = ours->deleted_at;
    if (mirror.has_lock() && ours->has_lock()) mirror.set_stack(type.lock_slot, ours->stack(type.lock_slot));
    return true;
}

}  // namespace stockade
