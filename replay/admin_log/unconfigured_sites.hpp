// Structures that no loaded config describes. With no rules to tell neighbours apart, the lines that give a like name
// within reach of one place make one history.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "replay/admin_log/site_map.hpp"

namespace stockade::admin_log {

class UnconfiguredSites {
public:
    struct Place {
        SiteIndex index = SiteIndex::none;
        std::optional<Point> centre;  ///< where its first line was written
        std::string name;             ///< in lower case
    };

    /// The one that `entry` is about. A new one takes its number from `sites`.
    const Place& find_or_add(const Entry& entry, SiteMap& sites);

private:
    std::multimap<float, Place> by_east_;
    std::map<std::string, Place> unlocated_;  ///< by name
};

}  // namespace stockade::admin_log
