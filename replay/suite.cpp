#include "replay/suite.hpp"

#include <algorithm>

#include "core/input_error.hpp"
#include "formats/paths.hpp"

namespace stockade {

std::vector<std::filesystem::path> logs_under(std::span<const std::filesystem::path> paths, EmptyFolder empty) {
    std::vector<std::filesystem::path> logs;
    for (const std::filesystem::path& path : paths) {
        std::error_code reported_on_opening;
        if (!is_directory(path, reported_on_opening)) {
            logs.push_back(path);
            continue;
        }
        const auto first = std::ssize(logs);
        for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
            const std::string extension = extension_of(entry.path().string());
            if ((extension == ".scenario" || extension == ".stlog") && !entry.is_directory())
                logs.push_back(entry.path());
        }
        if (std::ssize(logs) == first && empty == EmptyFolder::refused) {
            throw InputError({path.string()}, "this folder holds no .scenario or .stlog file",
                             "name a log, or a folder of logs");
        }
        std::sort(logs.begin() + first, logs.end());
    }
    return logs;
}

}  // namespace stockade
