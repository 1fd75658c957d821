#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/listed.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "check/lints/type_linter.hpp"
#include "formats/mod/model.hpp"

namespace stockade::lints {
namespace {

constexpr Lint missing_selection{"missing-selection"};
constexpr Lint missing_memory_point{"missing-memory-point", collision_rules};
constexpr Lint missing_kit_point{"missing-memory-point"};
constexpr Lint missing_animation{"missing-animation"};
constexpr Lint no_collision_data{"no-collision-data", collision_rules};

/// What the game shows and hides by name: a part, or the outline of an empty site.
struct Shown {
    std::string name;
    SourceLocation where;
    bool is_part = true;
    bool is_stock = true;
};

const ModelAnimation* animation_for(const ModelFacts& model, const Shown& shown) {
    if (!model.animations) return nullptr;
    const std::string name = to_lower(shown.name);
    auto found = std::ranges::find(*model.animations, name, &ModelAnimation::name);
    if (found == model.animations->end()) found = std::ranges::find(*model.animations, name, &ModelAnimation::source);
    return found == model.animations->end() ? nullptr : &*found;
}

void lint_selection(const TypeLinter& linter, const Model& model, const Shown& shown) {
    const std::string name = to_lower(shown.name);
    const ModelAnimation* animation = animation_for(linter.facts.model, shown);
    const std::string& hidden = animation == nullptr ? name : animation->selection;
    const bool is_drawn = model.visible.contains(hidden);

    std::vector<std::string> lods;
    std::vector<std::string> verbs;
    const auto need = [&](bool is_there, const char* lod, const char* verb) {
        if (is_there) return;
        lods.emplace_back(lod);
        verbs.emplace_back(verb);
    };
    need(is_drawn, "visible", "see it come and go");
    need(model.geometry.contains(name), "Geometry", "collide with it as a part");
    need(!model.view_geometry || model.view_geometry->contains(name), "View Geometry", "aim at it");
    if (lods.empty()) return;
    const std::string& lacked = is_drawn ? name : hidden;
    linter.report(missing_selection, {shown.name, shown.where,
                                      fmt::format(R"({} has no selection "{}" in its {} LOD{}, so players cannot {})",
                                                  file_name_of(linter.facts.model.file), lacked, listed(lods),
                                                  lods.size() == 1 ? "" : "s", fmt::join(verbs, " or ")),
                                      fmt::format(R"(name its faces "{}" there)", lacked)});
}

void lint_animation_sources(const TypeLinter& linter, const std::vector<Shown>& all_shown) {
    const TypeFacts& facts = linter.facts;
    if (!facts.model.model && facts.animation_sources.empty()) return;
    std::vector<std::string> lacking;
    for (const Shown& shown : all_shown) {
        const bool may_inherit = facts.inherits_animation_sources && (shown.is_stock || !facts.gaps.cause.empty());
        if (!may_inherit && !facts.animation_sources.contains(to_lower(shown.name))) lacking.push_back(shown.name);
    }
    if (lacking.empty()) return;
    linter.report(
        missing_animation,
        {lacking.front(), facts.animation_sources_where,
         fmt::format("AnimationSources has no class for {}, so players see no change on building or removing {}",
                     quoted_list(lacking), lacking.size() == 1 ? "it" : "them"),
         fmt::format(R"(add class {} {{ source = "user"; animPeriod = 0.01; initPhase = 1; }};{})", lacking.front(),
                     lacking.size() == 1 ? "" : " and so on")});
}

void lint_animation(const TypeLinter& linter, const Shown& shown) {
    const TypeFacts& facts = linter.facts;
    const auto report = [&](const SourceLocation& where, std::string_view cause, std::string fix) {
        linter.report(
            missing_animation,
            {shown.name, where, fmt::format(R"("{}" {}, so it never appears or disappears)", shown.name, cause),
             std::move(fix)});
    };
    const auto source = facts.animation_sources.find(to_lower(shown.name));
    if (source != facts.animation_sources.end() && source->second.source != "user") {
        return report(source->second.where, "has an animation source that scripts cannot drive",
                      R"(write source = "user";)");
    }
    if (!facts.model.animations) return;
    const ModelAnimation* animation = animation_for(facts.model, shown);
    if (animation == nullptr) {
        report(
            shown.where, fmt::format("has no animation in {}", facts.model.animations_file),
            fmt::format(R"(add class {0} {{ type = "hide"; source = "user"; selection = "{0}"; hideValue = 0.01; }}; )"
                        "to the model's Animations",
                        shown.name));
    } else if (!animation->spans_0_to_1) {
        report(animation->where, "has an animation that does not run from 0 to 1", "write minValue = 0; maxValue = 1;");
    }
}

/// Of the game's classes, only these look for the point.
bool reads_kit_point(const TypeLinter& linter) {
    const Family family = linter.type.family;
    return (family == Family::fence || family == Family::shelter_site || family == Family::territory_flag) &&
           linter.runs_stock("GetKitSpawnPosition");
}

void lint_memory_points(const TypeLinter& linter, const Model& model) {
    const std::string_view file = file_name_of(linter.facts.model.file);
    std::map<std::vector<std::string>, PartSet> lacks;
    for (const PartIndex part : linter.compiled.all_parts) {
        std::vector<std::string> points = linter.spec_of(part).collision_points;
        std::erase_if(points, [&](const std::string& name) { return model.memory_points.contains(to_lower(name)); });
        if (!points.empty()) lacks[points].insert(part);
    }
    for (const auto& [points, parts] : lacks) {
        const PartIndex first = parts.first();
        linter.report(missing_memory_point,
                      {linter.spec_of(first).name, linter.facts_of(first).collision,
                       fmt::format("{} lacks {} in its Memory LOD, so the collision box of {} is wrong, and players "
                                   "can build through others",
                                   file, quoted_list(points), linter.quoted(parts)),
                       "add the points at opposite corners of the part, or correct collision_data[]"});
    }
    if (model.memory_points.contains("kit_spawn_position") || !reads_kit_point(linter)) return;
    linter.report(
        missing_kit_point,
        {"", linter.facts.model.where,
         fmt::format(R"({} lacks "kit_spawn_position" in its Memory LOD, so the kit drops inside the structure)", file),
         "add that point where players can reach it"});
}

}  // namespace

void lint_model(const TypeLinter& linter) {
    const ModelFacts& model = linter.facts.model;
    std::vector<Shown> all_shown;
    PartSet boxless;
    for (const PartIndex index : linter.compiled.all_parts) {
        const PartSpec& part = linter.spec_of(index);
        if (!linter.compiled[index].has_collision_box) boxless.insert(index);
        all_shown.push_back({part.name, part.where, true, linter.facts_of(index).is_stock});
    }
    // Many types have no outline, and so nothing to hide.
    const Shown outline{"Deployed", model.where, false};
    const ModelAnimation* hides_outline = animation_for(model, outline);
    if (model.model &&
        model.model->visible.contains(hides_outline == nullptr ? "deployed" : hides_outline->selection)) {
        all_shown.push_back(outline);
    }
    lint_animation_sources(linter, all_shown);
    for (const Shown& shown : all_shown) {
        lint_animation(linter, shown);
        if (model.model && shown.is_part) lint_selection(linter, *model.model, shown);
    }
    if (model.model) lint_memory_points(linter, *model.model);
    if (!model.animations_file.empty() && !model.animations) {
        linter.report(missing_animation, {"", model.where,
                                          fmt::format("{} has no class for {}, so no part ever appears or disappears",
                                                      model.animations_file, file_name_of(model.file)),
                                          "name a class under CfgModels exactly as the model's file, without .p3d"});
    }
    linter.note_parts(no_collision_data, boxless, "no two points in collision_data[], so nothing can block building",
                      "if that is not meant, name two memory points at opposite corners");
}

}  // namespace stockade::lints
