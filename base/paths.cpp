#include "base/paths.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace stockade {

std::optional<std::string> join_path(std::string_view folder, std::string_view path) {
    std::string joined(folder);
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find_first_of("/\\"));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (step == "..") {
            if (joined.empty()) return std::nullopt;
            joined.resize(folder_of(joined).size());
        } else if (!step.empty() && step != ".") {
            joined.append(joined.empty() ? "" : "/").append(step);
        }
    }
    return joined;
}

std::string_view folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string extension_of(std::string_view path) {
    const std::string_view name = file_name_of(path);
    return to_lower(name.substr(std::min(name.rfind('.'), name.size())));
}

}  // namespace stockade
