#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "core/construction/sync_words.hpp"
#include "formats/config/stock.hpp"
#include "properties/lints/subject.hpp"

namespace stockade::lints {
namespace {

constexpr Lint id_out_of_range{"id-out-of-range", Severity::error, sync_rules};
constexpr Lint duplicate_id{"duplicate-id", Severity::error, sync_rules};
constexpr Lint too_many_parts{"too-many-parts", Severity::error, sync_rules};

/// Hands out each unused id once, so that all the fixes for a type can be applied together.
class FreeIds {
public:
    explicit FreeIds(const StructureSpec& type) {
        for (const PartSpec& part : type.parts) used_.insert(part.id);
    }

    std::string advice() {
        while (used_.contains(++last_)) continue;
        if (last_ > sync_id_max) return "all the ids are taken; move some parts to another type";
        return fmt::format("write id = {}; which is free", last_);
    }

private:
    std::set<std::int32_t> used_;
    std::int32_t last_ = 0;
};

}  // namespace

void lint_ids(Subject& subject) {
    const std::vector<PartSpec>& parts = subject.type.parts;
    if (parts.size() > sync_id_max) {
        subject.report(too_many_parts, {"", subject.type.where,
                                        fmt::format("it has {} parts, but the game can save and sync only {}",
                                                    parts.size(), sync_id_max),
                                        "move some parts to another type"});
    }
    FreeIds free_ids(subject.type);
    std::map<std::int32_t, PartIndex> owners;
    for (const PartIndex index : subject.compiled.all_parts) {
        const std::int32_t id = subject.spec_of(index).id;
        if (id == 0 && subject.facts.gaps.parts) continue;
        if (id < 1 || id > sync_id_max) {
            subject.report(
                id_out_of_range,
                {subject.spec_of(index).name, subject.facts_of(index).id,
                 fmt::format("{} has {}, so it is never saved or synced: players pay for it and never see it{}",
                             subject.quoted(index),
                             id == 0 ? "no id from 1 to 93" : fmt::format("id {}, outside 1 to 93", id),
                             subject.facts.gaps.parts
                                 ? ""
                                 : subject.explain_never_built(PartSet::of(index) & subject.never_built())),
                 free_ids.advice()});
            continue;
        }
        PartIndex owner = owners.emplace(id, index).first->second;
        if (owner == index) continue;
        PartIndex intruder = index;
        if (subject.facts_of(index).id.file == config::stock_file_name) std::swap(owner, intruder);
        subject.report(duplicate_id,
                       {subject.spec_of(intruder).name, subject.facts_of(intruder).id,
                        fmt::format("{} shares id {} with {}, so players see both or neither, and a restart builds or "
                                    "removes one with the other",
                                    subject.quoted(intruder), id, subject.quoted(owner)),
                        free_ids.advice()});
    }
}

}  // namespace stockade::lints
