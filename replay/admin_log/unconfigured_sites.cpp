#include "replay/admin_log/unconfigured_sites.hpp"

#include "base/assert.hpp"
#include "base/text.hpp"

namespace stockade::admin_log {
namespace {

/// The kit "Wall Kit" makes a "Wall Base".
bool are_alike(const std::string& one, const std::string& other) {
    if (one.empty() || other.empty()) return one == other;
    return one.find(other) != std::string::npos || other.find(one) != std::string::npos;
}

}  // namespace

const UnconfiguredSites::Place& UnconfiguredSites::find_or_add(const Entry& entry, SiteMap& sites) {
    STOCKADE_ASSERT(entry.meaning != nullptr && entry.meaning->as_written);
    const std::string name = to_lower(entry.meaning->as_written->type());
    if (!entry.position) {
        const auto [place, is_new] = unlocated_.try_emplace(name);
        if (is_new) place->second = {sites.add_number(), std::nullopt, name};
        return place->second;
    }
    const Point here = *entry.position;
    const Place* nearest = nullptr;
    const auto end = by_east_.upper_bound(here.east + reach);
    for (auto each = by_east_.lower_bound(here.east - reach); each != end; ++each) {
        const Place& place = each->second;
        if (!is_within(reach, *place.centre, here) || !are_alike(place.name, name)) continue;
        if (nearest == nullptr || squared_distance(*place.centre, here) < squared_distance(*nearest->centre, here))
            nearest = &place;
    }
    return nearest != nullptr ? *nearest : by_east_.emplace(here.east, Place{sites.add_number(), here, name})->second;
}

}  // namespace stockade::admin_log
