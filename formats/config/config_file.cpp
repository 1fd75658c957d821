#include "formats/config/config_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade::config {
namespace {

constexpr std::size_t warnings_max = 100;

}  // namespace

Diagnostic Place::diagnostic(std::string cause, std::string fix) const {
    STOCKADE_ASSERT(source != nullptr);
    const Diagnostic result{location(), std::move(cause), std::move(fix)};
    return line == 0 ? result : pointing_at(source->text, offset, result);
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
