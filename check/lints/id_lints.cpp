#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "check/lints/type_linter.hpp"
#include "core/construction/sync_words.hpp"
#include "formats/config/stock.hpp"

namespace stockade::lints {
namespace {

constexpr Lint id_out_of_range{"id-out-of-range", sync_rules};
constexpr Lint duplicate_id{"duplicate-id", sync_rules};
constexpr Lint too_many_parts{"too-many-parts", sync_rules};

/// The parts whose ids must change, each with the part that keeps the id, or with `PartIndex::none` for an id that is
/// out of range.
std::map<PartIndex, PartIndex> misnumbered_parts(const TypeLinter& linter) {
    std::map<PartIndex, PartIndex> misnumbered;
    for (const Part& part : linter.compiled.parts) {
        if (!has_sync_bit(part.id)) {
            if (part.id != 0 || !linter.facts.gaps.parts) misnumbered.emplace(part.index, PartIndex::none);
            continue;
        }
        const PartSet sharers = linter.compiled.parts_with_id[part.id];
        PartIndex owner = sharers.first();
        for (const PartIndex other : sharers) {
            const PartFacts& facts = linter.facts_of(other);
            if (facts.is_stock && facts.id.file == config::stock_file_name) owner = other;
        }
        if (owner != part.index) misnumbered.emplace(part.index, owner);
    }
    return misnumbered;
}

/// Each unused id is handed out once, so that the fixes for a type can be applied together.
std::map<PartIndex, std::int32_t> free_ids_for(const std::map<PartIndex, PartIndex>& parts, const StructureType& type) {
    std::map<PartIndex, std::int32_t> ids;
    std::int32_t id = 1;
    for (const auto& [part, owner] : parts) {
        while (id <= sync_id_max && !type.parts_with_id[id].empty()) ++id;
        if (id <= sync_id_max) ids.emplace(part, id++);
    }
    return ids;
}

}  // namespace

void lint_ids(TypeLinter& linter) {
    const std::vector<PartSpec>& parts = linter.type.parts;
    if (parts.size() > sync_id_max) {
        linter.report(too_many_parts, {"", linter.type.where,
                                       fmt::format("it has {} parts, but the game can save and sync only {}",
                                                   parts.size(), sync_id_max),
                                       "move some parts to another type"});
    }
    const std::map<PartIndex, PartIndex> misnumbered = misnumbered_parts(linter);
    const std::map<PartIndex, std::int32_t> free_ids = free_ids_for(misnumbered, linter.compiled);
    const auto renumber_all = [free_ids](StructureSpec& spec) {
        for (const auto& [part, id] : free_ids) element_at(spec.parts, part).id = id;
    };
    for (const auto& [part, owner] : misnumbered) {
        const std::int32_t id = linter.spec_of(part).id;
        LintReport report{linter.spec_of(part).name, linter.facts_of(part).id, "",
                          "all the ids are taken; move some parts to another type"};
        if (free_ids.contains(part))
            report.remedies = {{fmt::format("write id = {}; which is free", free_ids.at(part)), renumber_all}};
        if (owner == PartIndex::none) {
            report.message = fmt::format(
                "{} has {}, so it is never saved or synced: players pay for it and never see it{}", linter.quoted(part),
                id == 0 ? fmt::format("no id from 1 to {}", sync_id_max)
                        : fmt::format("id {}, outside 1 to {}", id, sync_id_max),
                linter.facts.gaps.parts ? "" : linter.explain_never_built(PartSet::of(part) & linter.never_built()));
            linter.report(id_out_of_range, std::move(report));
            continue;
        }
        const SourceLocation& other = linter.facts_of(owner).id;
        const bool is_elsewhere = other.file != report.where.file && other.file != config::stock_file_name;
        report.message = fmt::format(
            "{} shares id {} with {}{}, so players see both or neither, and a restart builds or "
            "removes one with the other",
            linter.quoted(part), id, linter.quoted(owner), is_elsewhere ? " of " + to_string(other) : "");
        linter.report(duplicate_id, std::move(report));
    }
}

}  // namespace stockade::lints
