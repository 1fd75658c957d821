#include "engines/dayz/lints/script_linter.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::dayz {

void ScriptWarnings::add(Finding finding) {
    Fault& fault = faults_[finding.identity()];
    fault.places.emplace(finding.where.file, finding.where.line);
    if (fault.first.rule == nullptr) fault.first = std::move(finding);
}

std::vector<Finding> ScriptWarnings::findings() const {
    std::vector<Finding> all;
    all.reserve(faults_.size());
    for (const auto& [identity, fault] : faults_) {
        Finding& finding = all.emplace_back(fault.first);
        if (const std::size_t others = fault.places.size() - 1; others > 0)
            finding.qualifiers.push_back({Qualifier::Kind::aside, "also at " + counted(others, "other place")});
    }
    std::ranges::stable_sort(all, {}, [](const Finding& each) { return std::tie(each.where.file, each.where.line); });
    return all;
}

Subject ScriptLinter::subject_of(const Function& function, std::string_view cause) const {
    return {{}, Subject::Kind::function, program.name_of(function), std::string(cause)};
}

Subject ScriptLinter::subject_of(const Variable& variable) const {
    const std::string owner = variable.owner == nullptr ? "" : variable.owner->name + ".";
    return {{}, Subject::Kind::variable, fmt::format("{}{}", owner, spelled(variable.name))};
}

void ScriptLinter::warn(std::string_view id, Subject subject, const Function& function, const Code& at,
                        std::string message, std::string fix) const {
    STOCKADE_ASSERT(function.origin.is_judged());
    warnings.add(
        {rule(id), std::move(subject), {function.origin.script->file, at.line}, std::move(message), std::move(fix)});
}

}  // namespace stockade::dayz
