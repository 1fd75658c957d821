// Whether a name that is not declared is the script's own mistake, or could come from an addon that was not given.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "enforce/compiler/program.hpp"

namespace stockade::enforce {
namespace {

/// Shorter names are often one letter apart by design.
constexpr std::size_t misspelt_length_min = 6;

bool is_lower_case(std::string_view text) {
    return std::ranges::all_of(text, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

/// Whether they differ only in case after the first letter, or by one small letter that is added, lost, changed, or
/// swapped with the next. A capital, a digit or a plural is how authors tell related names apart (GetPos, SetPos,
/// GetPos2), and is no slip.
bool is_slip_for(std::string_view written, std::string_view declared) {
    if (written.size() > declared.size() + 1 || declared.size() > written.size() + 1 || written == declared)
        return false;
    if (equals_ignoring_case(written, declared)) return written[0] == declared[0];
    const auto common_start = std::ranges::mismatch(written, declared).in1 - written.begin();
    written.remove_prefix(common_start);
    declared.remove_prefix(common_start);
    const std::size_t rest = std::max(written.size(), declared.size());
    while (!written.empty() && !declared.empty() && written.back() == declared.back()) {
        written.remove_suffix(1);
        declared.remove_suffix(1);
    }
    if (!is_lower_case(written) || !is_lower_case(declared)) return false;
    if (written.size() == 2 && declared.size() == 2) return written[0] == declared[1] && written[1] == declared[0];
    const bool is_plural = rest == 1 && written.size() != declared.size() && (written == "s" || declared == "s");
    return written.size() <= 1 && declared.size() <= 1 && !is_plural;
}

/// Whether only the judged mods can give it members: it is a built-in type, or they declare it and all its ancestors.
bool is_closed_to_addons(const Type& type) {
    if (type.kind != Kind::object && type.kind != Kind::integer) return true;
    // An addon also defines symbols, which may bring members that an `#ifdef` now hides.
    const auto is_fixed = [](const Origin& layer) { return layer.is_judged() && !layer.script->has_conditions; };
    for (const Type* at = &type; at != nullptr; at = at->parent) {
        const bool is_root = at->name == "Class" || at->name == "Managed";
        if (!is_root && !std::ranges::all_of(at->layers, is_fixed)) return false;
    }
    return true;
}

}  // namespace

std::optional<Name> Program::intended_name(const MissingName& missing) {
    const std::string_view written = names[missing.name];
    std::optional<Name> intended;
    if (written.size() < misspelt_length_min) return intended;
    // The lowest name wins, so that the answer does not depend on the order of a hash table.
    const auto consider = [&](Name name) {
        if ((!intended || name < *intended) && is_slip_for(written, names[name])) intended = name;
    };
    const auto consider_members = [&](const Type& type) {
        for (const auto& variable : type.variables_by_name) consider(variable.first);
        for (const auto& function : type.functions_by_name) consider(function.first);
    };
    std::ranges::for_each(missing.locals, consider);
    for (const Type* at = missing.owner; at != nullptr; at = at->parent) consider_members(*at);
    if (missing.is_qualified) return intended;
    consider_members(globals_);
    for (const auto& [name, type] : types_by_name_) {
        if (type != nullptr && !type->is_partial) consider(name);
    }
    return intended;
}

void Program::report_missing(Problem problem, const MissingName& missing) {
    STOCKADE_ASSERT(missing.owner != nullptr || !missing.is_qualified);
    if (problem.fix.empty()) problem.fix = "check its spelling, and that this game version has it";
    problem.kind = Problem::Kind::missing_name;
    if (const std::optional<Name> intended = intended_name(missing)) {
        problem.kind = Problem::Kind::misspelt_name;
        problem.fix = fmt::format("write {}, if you meant that", names[*intended]);
    } else if (missing.is_qualified && is_closed_to_addons(*missing.owner)) {
        problem.kind = Problem::Kind::missing_own_member;
    }
    if (problem.kind != Problem::Kind::missing_own_member)
        problem.fix += "; if another mod declares it, give that mod with --with";
    report(std::move(problem));
}

}  // namespace stockade::enforce
