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
        if (id == syntax_slip_id && dependency && !judged) return;
        findings.push_back({.id = std::string(id),
                            .severity = severity,
                            .part = judged.value_or(dependency.value_or(diagnostic.where.file)),
                            .where = diagnostic.where,
                            .message = diagnostic.cause,
                            .fix = diagnostic.fix});
    };
    for (const Diagnostic& error : content.unreadable) add(unreadable_file_id, Severity::error, error);
    for (const Diagnostic& warning : content.warnings) {
        if (!is_about_a_gap(warning, content)) add(syntax_slip_id, Severity::warning, warning);
    }
    for (const Diagnostic& note : content.notes) add(syntax_slip_id, Severity::note, note);
    return findings;
}

}  // namespace stockade
