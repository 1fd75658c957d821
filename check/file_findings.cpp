#include "check/file_findings.hpp"

#include <algorithm>
#include <optional>

namespace stockade {

namespace {

std::optional<std::string> path_within(std::span<const std::filesystem::path> roots,
                                       const std::filesystem::path& file) {
    for (const std::filesystem::path& root : roots) {
        const std::filesystem::path inside = file.lexically_normal().lexically_relative(root.lexically_normal());
        if (inside == ".") return file.filename().generic_string();
        if (!inside.empty() && *inside.begin() != "..") return inside.generic_string();
    }
    return std::nullopt;
}

/// That a type is not simulated is told in the summary, and is no slip of its author's.
bool is_about_a_gap(const Diagnostic& warning, const LoadedContent& content) {
    return std::ranges::any_of(content.mods.types, [&](const TypeFacts& facts) {
        return facts.gaps.parts && warning.cause.ends_with(facts.gaps.cause);
    });
}

}  // namespace

std::vector<Finding> file_findings(const LoadedContent& content, const ContentPaths& paths) {
    std::vector<Finding> findings;
    const auto add = [&](std::string_view id, Severity severity, const Diagnostic& diagnostic) {
        const std::optional<std::string> judged = path_within(paths.judged, diagnostic.where.file);
        const std::optional<std::string> dependency = path_within(paths.dependencies, diagnostic.where.file);
        if (id == "syntax-slip" && dependency && !judged) return;
        findings.push_back({rule(id),
                            Subject::file(judged.value_or(dependency.value_or(diagnostic.where.file))),
                            diagnostic.where,
                            diagnostic.cause,
                            diagnostic.fix,
                            {{.at_most = severity}}});
    };
    for (const Diagnostic& error : content.unreadable) add("unreadable-file", Severity::error, error);
    for (const Diagnostic& warning : content.warnings) {
        if (!is_about_a_gap(warning, content)) add("syntax-slip", Severity::warning, warning);
    }
    for (const Diagnostic& note : content.notes) add("syntax-slip", Severity::note, note);
    return findings;
}

}  // namespace stockade
