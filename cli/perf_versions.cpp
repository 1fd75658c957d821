#include "cli/perf_versions.hpp"

#include "base/input_error.hpp"
#include "replay/suite.hpp"

namespace stockade::cli {
namespace {

/// With no candidate yet.
gate::Versions base_version(ContentArguments& content, TargetArguments& targets) {
    targets.start(content);
    const LoadedContent loaded = content.load();
    gate::Versions versions{header_for(loaded, content.paths(), content.rules_for(loaded))};
    versions.base = targets.for_content(loaded, content, versions.header);
    return versions;
}

}  // namespace

gate::Versions script_versions(const std::filesystem::path& base, const std::filesystem::path& candidate,
                               ContentArguments content, TargetArguments targets) {
    if (!content.given.judged.empty())
        throw InputError({}, "each version is one mod or one game, and --content names another", "give it with --with");
    content.given.judged = {base};
    gate::Versions versions = base_version(content, targets);
    if (!versions.base.open_unchecked)
        throw InputError({base.string()}, "to count what a mod's scripts do, they have to run", "add --game DIR");
    content.given.judged = {candidate};
    const LoadedContent loaded = content.load();
    versions.candidate =
        targets.for_update(candidate, loaded, header_for(loaded, content.paths(), versions.header.setup.rules));
    return versions;
}

gate::Versions engine_versions(const std::string& base, const std::string& candidate, ContentArguments content,
                               TargetArguments targets) {
    targets.name_engine(base);
    gate::Versions versions = base_version(content, targets);
    targets.name_engine(candidate);
    versions.candidate = base_version(content, targets).base;
    return versions;
}

std::vector<Log> games_in(std::span<const std::filesystem::path> paths, const gate::Versions& versions) {
    std::vector<Log> games;
    for (const std::filesystem::path& path : logs_under(paths))
        games.push_back(read_all(*open_log(path, {versions.header.content_paths.value()})));
    return games;
}

}  // namespace stockade::cli
