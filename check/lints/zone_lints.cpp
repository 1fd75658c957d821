// The game ties a part to its zone twice, in two different ways: by the zone's name when the zone is ruined, and by
// its componentNames[] when the part is built, repaired or cut down.
#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "check/lints/type_linter.hpp"

namespace stockade::lints {
namespace {

constexpr Lint zone_mismatch{"zone-mismatch", zone_rules};
constexpr Lint no_zone{"no-zone", zone_rules};

const ZoneSpec* zone_named(const StructureSpec& type, std::string_view name) {
    const auto found =
        std::ranges::find_if(type.zones, [&](const ZoneSpec& zone) { return equals_ignoring_case(zone.name, name); });
    return found == type.zones.end() ? nullptr : &*found;
}

const ZoneSpec* zone_listing(const StructureSpec& type, std::string_view name) {
    const auto found = std::ranges::find_if(type.zones, [&](const ZoneSpec& zone) {
        return std::ranges::any_of(zone.components, [&](const auto& each) { return equals_ignoring_case(each, name); });
    });
    return found == type.zones.end() ? nullptr : &*found;
}

/// A zone that no part claims, and whose name is nearly that of `part` and nearer to no other part's.
const ZoneSpec* stray_zone_like(const TypeLinter& linter, const PartSpec& part) {
    const std::vector<std::string> parts = linter.compiled.names_of(linter.compiled.all_parts);
    std::vector<std::string> strays;
    for (const ZoneSpec& zone : linter.type.zones) {
        const auto claims = [&](const std::string& name) {
            return linter.compiled.part_called(to_lower(name)) != PartIndex::none;
        };
        if (!claims(zone.name) && std::ranges::none_of(zone.components, claims)) strays.push_back(zone.name);
    }
    const auto near = closest_name(part.name, strays);
    return near && closest_name(*near, parts) == part.name ? zone_named(linter.type, *near) : nullptr;
}

ZoneSpec& same_zone_in(StructureSpec& type, const std::string& name) {
    return *std::ranges::find(type.zones, name, &ZoneSpec::name);
}

/// Makes one zone the part's alone, under the part's name.
auto claiming(const ZoneSpec& zone, const PartSpec& part) {
    return [zone = zone.name, part = part.name](StructureSpec& type) {
        for (ZoneSpec& other : type.zones) {
            std::erase_if(other.components, [&](const std::string& each) { return equals_ignoring_case(each, part); });
        }
        ZoneSpec own = same_zone_in(type, zone);
        std::erase_if(type.zones, [&](const ZoneSpec& other) { return equals_ignoring_case(other.name, part); });
        own.name = part;
        own.components = {part};
        type.zones.push_back(std::move(own));
    };
}

auto lowering_name(const PartSpec& part) {
    return [name = part.name](StructureSpec& type) {
        for (PartSpec& each : type.parts) {
            if (each.name == name) each.name = to_lower(name);
            std::ranges::replace(each.required, name, to_lower(name));
            std::ranges::replace(each.conflicted, name, to_lower(name));
        }
    };
}

/// Whether the part has a zone, or one that was meant for it.
bool lint_zone_of(const TypeLinter& linter, const PartSpec& part) {
    const auto report = [&](const SourceLocation& where, std::string message, Remedy remedy) {
        linter.report(
            zone_mismatch,
            {.part = part.name, .where = where, .message = std::move(message), .remedies = {std::move(remedy)}});
        return true;
    };
    const ZoneSpec* named = zone_named(linter.type, part.name);
    const ZoneSpec* listing = zone_listing(linter.type, part.name);
    if (named == nullptr) {
        const ZoneSpec* meant = listing == nullptr ? stray_zone_like(linter, part) : listing;
        if (meant == nullptr) return false;
        return report(
            meant->where,
            fmt::format(R"(the zone {} {} "{}" but is not named after it, so no raid ever destroys that part)",
                        meant->name, meant == listing ? "lists" : "looks meant for", part.name),
            {fmt::format(R"(give the part a zone named {0}, the only one with componentNames[] = {{"{0}"}};)",
                         part.name),
             claiming(*meant, part)});
    }
    if (part.name != to_lower(part.name)) {
        return report(
            part.where,
            fmt::format(
                R"("{}" has a capital letter, but the game looks for a zone's part in lower case, so no raid ever destroys it)",
                part.name),
            {fmt::format("rename the part to {}, in every list too", to_lower(part.name)), lowering_name(part)});
    }
    if (listing == named) return true;
    if (listing == nullptr) {
        std::vector<std::string> components = named->components;
        components.push_back(part.name);
        return report(
            named->where,
            fmt::format(
                R"(the zone {} lacks "{}" in its componentNames[], so building, repairing and sawing the part miss the zone)",
                named->name, part.name),
            {"in that zone, write " + list_text("componentNames", components),
             [components, zone = named->name](StructureSpec& type) {
                 same_zone_in(type, zone).components = components;
             }});
    }
    return report(
        listing->where,
        fmt::format(
            R"(the zone {} lists "{}" ahead of the zone {}, so building, repairing and sawing the part go to the wrong zone)",
            listing->name, part.name, named->name),
        {fmt::format(R"(list "{}" in the componentNames[] of {} alone)", part.name, named->name),
         claiming(*named, part)});
}

}  // namespace

void lint_zones(const TypeLinter& linter) {
    if (linter.facts.gaps.zones) return;
    PartSet bare;
    for (const PartIndex part : linter.compiled.all_parts) {
        if (!lint_zone_of(linter, linter.spec_of(part))) bare.insert(part);
    }
    linter.note_parts(no_zone, bare, "no damage zone, so raids cannot harm",
                      "if raids should, add a class of each part's name under DamageSystem > DamageZones");
}

}  // namespace stockade::lints
