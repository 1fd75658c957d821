#include "formats/roblox/rojo_names.hpp"

#include <array>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"

namespace stockade::roblox {
namespace {

/// The first that matches counts.
constexpr std::array<std::pair<std::string_view, FileKind>, 17> file_kinds = {{
    {".project.json", FileKind::project},
    {".project.jsonc", FileKind::project},
    {".model.json", FileKind::json_model},
    {".model.jsonc", FileKind::json_model},
    {".meta.json", FileKind::meta},
    {".meta.jsonc", FileKind::meta},
    {".server.lua", FileKind::script},
    {".server.luau", FileKind::script},
    {".client.lua", FileKind::local_script},
    {".client.luau", FileKind::local_script},
    {".lua", FileKind::module},
    {".luau", FileKind::module},
    {".rbxm", FileKind::model},
    {".rbxmx", FileKind::model},
    {".json", FileKind::json},
    {".jsonc", FileKind::json},
    {".txt", FileKind::text},
}};

}  // namespace

std::optional<FileName> parse_file_name(const std::string& path) {
    const std::string lower = to_lower(path);
    for (const auto& [ending, kind] : file_kinds) {
        if (lower.ends_with(ending)) return FileName{path.substr(0, path.size() - ending.size()), kind};
    }
    return std::nullopt;
}

std::string path_in(std::string_view folder, std::string_view name) {
    return fmt::format("{}{}{}", folder, folder.empty() ? "" : "/", name);
}

std::vector<std::string> glob_alternatives(const std::string& pattern) {
    constexpr std::size_t alternatives_max = 256;
    std::vector<std::string> done;
    for (std::vector<std::string> pending = {pattern}; !pending.empty() && done.size() < alternatives_max;) {
        const std::string next = std::move(pending.back());
        pending.pop_back();
        const std::size_t close = next.find('}');
        const std::size_t open = close == std::string::npos ? close : next.rfind('{', close);
        if (open == std::string::npos) done.push_back(next);
        for (std::size_t start = open, end = 0; start < close && pending.size() < alternatives_max; start = end) {
            end = std::min(next.find(',', start + 1), close);
            pending.push_back(next.substr(0, open) + next.substr(start + 1, end - start - 1) + next.substr(close + 1));
        }
    }
    return done;
}

bool matches_glob(std::string_view path, std::string_view pattern) {
    std::vector<bool> reached(path.size() + 1);  // the lengths of path that the pattern so far can match
    reached[0] = true;
    while (!pattern.empty()) {
        const bool is_folders = pattern.starts_with("**/");
        std::vector<bool> next(reached.size());
        bool is_past_one = false;
        for (std::size_t end = 0; end < next.size(); ++end) {
            if (pattern[0] == '*') {
                next[end] = reached[end] || (is_past_one && (!is_folders || path[end - 1] == '/'));
            } else {
                next[end] = end > 0 && reached[end - 1] && (pattern[0] == '?' || pattern[0] == path[end - 1]);
            }
            is_past_one = is_past_one || reached[end];
        }
        reached = std::move(next);
        pattern.remove_prefix(is_folders ? 3 : 1);
    }
    return reached.back();
}

}  // namespace stockade::roblox
