#include "check/costs/price_list.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/listed.hpp"
#include "base/text.hpp"
#include "check/costs/costs.hpp"
#include "core/construction/cascade.hpp"

namespace stockade {

namespace {

std::vector<std::string> zone_names(const StructureType& type, const Raid& raid) {
    std::vector<std::string> names;
    names.reserve(raid.zones.size());
    for (const ZoneIndex zone : raid.zones) names.push_back(element_at(type.spec->zones, zone).name);
    return names;
}

Materials with_all_it_needs(const proof::PartModel& model, PartIndex part) {
    return materials_for(model, with_requirements(model.type(), PartSet::of(part)));
}

std::string materials_text(const Materials& materials) {
    std::vector<std::string> entries;
    for (const auto& [item, count] : materials) entries.push_back(fmt::format("{} {}", count, item));
    return entries.empty() ? "nothing" : listed(entries, entries.size());
}

std::string raid_text(const proof::PartModel& model, PartIndex part) {
    if (!model.type()[part].shelter.empty()) return "it makes a shelter";
    const std::optional<Raid> raid = cheapest_raid(model, part);
    if (!raid) return "no raid brings it down";
    return fmt::format("falls to {} damage on {}", format_thousandths(raid->damage),
                       listed(zone_names(model.type(), *raid)));
}

}  // namespace

void add_prices(Json& entry, const StructureType& type, const WorldSetup& setup) {
    proof::Prover prover(type, setup);
    const proof::PartModel& model = prover.model();
    for (const PartIndex part : type.all_parts) {
        const bool is_buildable = prover.buildable().possibly().contains(part);
        const std::optional<Raid> raid = is_buildable ? cheapest_raid(model, part) : std::nullopt;
        Json& row = entry["parts"][index_of(part)];
        row["total_materials"] = is_buildable ? Json(with_all_it_needs(model, part)) : Json();
        row["least_damage"] = raid ? Json{{"hit_points", static_cast<double>(raid->damage) / hit_point},
                                          {"zones", zone_names(type, *raid)}}
                                   : Json();
    }
    const std::optional<CompleteBuilds> builds = complete_builds(prover);
    const auto build_json = [&](PartSet parts) {
        return Json{{"parts", type.names_of(parts)}, {"materials", materials_for(model, parts)}};
    };
    entry["cheapest_build"] = builds ? build_json(builds->cheapest) : Json();
    entry["dearest_build"] = builds ? build_json(builds->dearest) : Json();
}

std::string prices_text(const StructureType& type, const WorldSetup& setup) {
    proof::Prover prover(type, setup);
    const proof::PartModel& model = prover.model();
    std::string text = "  each part, with all that it needs:\n";
    const auto add_line = [&](const std::string& line) { text += printable(line) + '\n'; };
    for (const PartIndex part : type.all_parts) {
        const std::string& name = type.spec_of(part).name;
        add_line(prover.buildable().possibly().contains(part)
                     ? fmt::format("      {}: {}; {}", name, materials_text(with_all_it_needs(model, part)),
                                   raid_text(model, part))
                     : fmt::format("      {}: can never be built", name));
    }
    const std::optional<CompleteBuilds> builds = complete_builds(prover);
    if (!builds) return text + "  complete builds: there are too many alternatives to go through\n";
    for (const auto& [word, parts] : {std::pair{"cheapest", builds->cheapest}, std::pair{"dearest", builds->dearest}}) {
        add_line(fmt::format("  {} complete build, of {}: {}", word, counted(parts.size(), "part"),
                             materials_text(materials_for(model, parts))));
    }
    return text;
}

}  // namespace stockade
