#include "replay/suite.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/input_error.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "replay/admin_log/script_log.hpp"

namespace stockade {
namespace {

/// A folder at a time, so that an error names the one that cannot be read. Links to folders are not followed.
std::vector<std::filesystem::directory_entry> entries_under(const std::filesystem::path& top) {
    std::vector<std::filesystem::directory_entry> entries(std::filesystem::directory_iterator(top), {});
    for (std::size_t next = 0; next < entries.size(); ++next) {
        if (entries[next].is_symlink() || !entries[next].is_directory()) continue;
        for (const auto& entry : std::filesystem::directory_iterator(entries[next].path())) entries.push_back(entry);
    }
    return entries;
}

std::vector<std::filesystem::path> files_under(std::span<const std::filesystem::path> paths,
                                               std::initializer_list<std::string_view> extensions, EmptyFolder empty) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& path : paths) {
        std::error_code reported_on_opening;
        if (!is_directory(path, reported_on_opening)) {
            files.push_back(path);
            continue;
        }
        const auto first = std::ssize(files);
        for (const auto& entry : entries_under(path)) {
            const std::string extension = extension_of(entry.path().string());
            const auto matches = [&](std::string_view wanted) { return equals_ignoring_case(extension, wanted); };
            if (std::ranges::any_of(extensions, matches) && !entry.is_directory() && !entry.is_other())
                files.push_back(entry.path());
        }
        if (std::ssize(files) == first && empty == EmptyFolder::refused) {
            throw InputError({path.string()},
                             fmt::format("this folder holds no {} file", fmt::join(extensions, " or ")),
                             "name a log, or a folder of logs");
        }
        std::sort(files.begin() + first, files.end());
    }
    return files;
}

}  // namespace

std::vector<std::filesystem::path> logs_under(std::span<const std::filesystem::path> paths, EmptyFolder empty) {
    return files_under(paths, {".scenario", ".stlog"}, empty);
}

std::vector<std::filesystem::path> kept_files_under(std::span<const std::filesystem::path> paths) {
    std::vector<std::filesystem::path> files = files_under(paths, {".kept"}, EmptyFolder::allowed);
    std::erase_if(files, [](const std::filesystem::path& file) { return extension_of(file.string()) != ".kept"; });
    return files;
}

ServerLogs server_logs_under(std::span<const std::filesystem::path> paths) {
    ServerLogs logs;
    for (const std::filesystem::path& file : files_under(paths, {".ADM", ".log", ".RPT"}, EmptyFolder::allowed)) {
        const bool is_named = std::ranges::count(paths, file) > 0;
        const bool is_adm = equals_ignoring_case(extension_of(file.string()), ".adm");
        if (admin_log::is_named_as_script_log(file) ||
            (is_named && !is_adm && admin_log::holds_only_script_errors(file))) {
            logs.script.push_back(file);
        } else {
            (is_named || is_adm ? logs.admin : logs.other).push_back(file);
        }
    }
    if (logs.admin.empty() && logs.script.empty())
        throw InputError({paths.front().string()}, "this folder holds no .ADM file, and no script or crash log",
                         "name a log, or a server's profile folder");
    return logs;
}

}  // namespace stockade
