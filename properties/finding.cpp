#include "properties/finding.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade {

Severity Finding::severity() const {
    STOCKADE_ASSERT(rule != nullptr);
    Severity result = rule->severity;
    for (const Qualifier& each : qualifiers) result = std::max(result, each.at_most);
    return result;
}

std::string Finding::text() const {
    std::string result = message;
    for (const Qualifier& each : qualifiers) {
        if (!each.text.empty())
            result += each.kind == Qualifier::Kind::aside ? " (" + each.text + ')' : "; " + each.text;
    }
    return result;
}

const std::string& Finding::advice() const {
    const std::string* latest = &fix;
    for (const Qualifier& each : qualifiers) latest = each.fix ? &*each.fix : latest;
    return *latest;
}

const Qualifier* Finding::qualifier(Qualifier::Kind kind) const {
    const auto found = std::ranges::find(qualifiers, kind, &Qualifier::kind);
    return found == qualifiers.end() ? nullptr : &*found;
}

void Finding::remove_qualifiers(Qualifier::Kind kind) {
    std::erase_if(qualifiers, [&](const Qualifier& each) { return each.kind == kind; });
}

bool Finding::is_excused() const {
    using enum Qualifier::Kind;
    return qualifier(stand_in) != nullptr || qualifier(stock_game) != nullptr || qualifier(unrelated_stock) != nullptr;
}

bool Finding::has_identity_of(const Finding& other) const {
    return rule == other.rule && subject.type == other.subject.type && subject.name == other.subject.name &&
           subject.cause == other.subject.cause;
}

std::string locals_text(const Finding& finding) {
    std::string text;
    for (const auto& [name, value] : finding.locals)
        text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", name, value);
    return text;
}

std::string title_of(const Finding& finding) {
    std::string text(finding.id());
    for (const std::string& name : {finding.subject.type, finding.subject.name}) text += name.empty() ? "" : " " + name;
    return text;
}

std::string identity_text(const Finding& finding) {
    return title_of(finding) + (finding.subject.cause.empty() ? "" : " (" + finding.subject.cause + ')');
}

Finding gap(std::string_view id, Subject subject, std::string what, std::string remedy, SourceLocation where) {
    STOCKADE_ASSERT(rule(id)->kind == Rule::Kind::gap);
    return {rule(id), std::move(subject), std::move(where), std::move(what), std::move(remedy)};
}

std::optional<Finding> gap_behind(const Finding& finding) {
    if (finding.rule->severity != Severity::error) return std::nullopt;
    for (const Qualifier& each : finding.qualifiers) {
        const auto made = [&](std::string_view id, std::string remedy) {
            Subject subject = finding.subject;
            subject.cause = finding.id();
            Finding result = gap(id, std::move(subject), title_of(finding) + ", since " + each.text, std::move(remedy),
                                 finding.where);
            result.first_run = finding.first_run;
            return result;
        };
        switch (each.kind) {
            case Qualifier::Kind::stand_in: return made("failure-not-judged", "try it on a real server");
            case Qualifier::Kind::script_override:
                if (finding.severity() == Severity::note) break;
                return made("override-not-run", "run the scripts with --game DIR, or try it on a real server");
            case Qualifier::Kind::absent_addon: return made("addon-not-given", "give that addon with --with");
            default: break;
        }
    }
    return std::nullopt;
}

}  // namespace stockade
