#include "formats/config/config_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace stockade::config {
namespace {

constexpr std::size_t warnings_max = 100;

}  // namespace

Diagnostic Place::diagnostic(std::string cause, std::string fix) const {
    Diagnostic result{location(), std::move(cause), std::move(fix)};
    if (line == 0) return result;
    const std::string_view text = source->text;
    const std::size_t first = text.substr(0, offset).find_last_of("\r\n") + 1;
    result.column = static_cast<std::int32_t>(offset - first + 1);
    // A generated file may be one long line, and only the text near the column is ever shown.
    const std::size_t shown_bytes = offset - first + 256;
    const std::string_view rest = text.substr(first, shown_bytes);
    result.source_line = rest.substr(0, rest.find_first_of("\r\n"));
    return result;
}

void Place::fail(std::string cause, std::string fix) const {
    throw InputError(diagnostic(std::move(cause), std::move(fix)));
}

void check_nesting(std::size_t depth, std::string_view what, const Place& place) {
    if (depth <= nesting_max) return;
    place.fail(fmt::format("{} are nested deeper than the limit of {}", what, nesting_max),
               "look for one that is never closed, or that leads back to itself");
}

void check_node_count(std::size_t count, const Place& place) {
    if (count <= nodes_max) return;
    place.fail(fmt::format("this config has more classes and values than the limit of {}", nodes_max),
               "split it into several addons");
}

void warn(std::vector<Diagnostic>& warnings, const Place& place, std::string cause, std::string fix) {
    if (warnings.size() < warnings_max) {
        Diagnostic warning = place.diagnostic(std::move(cause), std::move(fix));
        if (warning.source_line.size() > 4096) warning.source_line = {};  // a hundred copies of a huge line add up
        warnings.push_back(std::move(warning));
    } else if (warnings.size() == warnings_max) {
        warnings.push_back({place.location(), "more warnings follow, and are not shown", "correct those above first"});
    }
}

}  // namespace stockade::config
