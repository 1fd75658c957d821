#include "replay/admin_log/error_groups.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "replay/admin_log/script_errors.hpp"

namespace stockade::admin_log {

// A server writes each error to its crash log, its script log and its `.RPT`, so the count is that of the fullest kind.
ErrorGroups group_errors(std::span<const std::filesystem::path> files) {
    ErrorGroups found;
    std::map<std::vector<std::pair<std::string, std::int32_t>>, std::size_t> positions;
    std::map<std::pair<std::size_t, std::string>, std::uint64_t> counts;
    for (const std::filesystem::path& file : files) {
        const std::string name = to_lower(file.filename().string());
        const std::string kind = name.ends_with(".rpt") ? "rpt" : name.substr(0, name.find_first_of("_."));
        read_script_log(InputFile(file), start_in_name(file).value_or(0), [&](ScriptError error) {
            std::vector<std::pair<std::string, std::int32_t>> stack;
            for (const std::string& text : error.stack) {
                LoggedFrame frame = frame_in(to_lower(text));
                std::ranges::replace(frame.path, '\\', '/');
                stack.emplace_back(std::move(frame.path), frame.line);
            }
            const bool has_room = positions.size() < script_errors_max || positions.contains(stack);
            found.is_cut_short = found.is_cut_short || !has_room;
            if (stack.empty() || !has_room) return;
            const auto [position, is_new] = positions.try_emplace(std::move(stack), found.groups.size());
            ErrorGroup& group = is_new ? found.groups.emplace_back() : found.groups[position->second];
            group.count = std::max(group.count, ++counts[{position->second, kind}]);
            if (is_new || (error.time && !group.first.time)) group.first = std::move(error);
        });
    }
    std::ranges::stable_sort(found.groups, std::greater(), &ErrorGroup::count);
    return found;
}

}  // namespace stockade::admin_log
