// Every structure that the lines so far are about, by place.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "replay/admin_log/site.hpp"

namespace stockade::admin_log {

class SiteMap {
public:
    Site& operator[](SiteIndex site) { return *sites_[index_of(site)]; }
    std::size_t size() const { return sites_.size(); }

    /// The structure of `entry`, which is the first line about it.
    Site& add(const StructureType& type, const Entry& entry);
    /// For a structure that is kept elsewhere.
    SiteIndex add_number();

    /// Copies of those that `entry` or a line near it may be about. For a line with no position, the latest shelter
    /// sites.
    void find_near(const Entry& entry, float metres, std::vector<Site>& found) const;

private:
    using Square = std::vector<const Site*>;

    std::deque<std::optional<Site>> sites_;
    /// By where each was first seen. A structure leaves once it is gone, or others have taken its place.
    std::unordered_map<std::uint64_t, Square> squares_;
    Square shelter_sites_;
};

}  // namespace stockade::admin_log
