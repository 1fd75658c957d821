#include "replay/admin_log/site_map.hpp"

#include <algorithm>
#include <cmath>

namespace stockade::admin_log {
namespace {

constexpr float square_metres = 32;
// How far the estimate of a structure's position may move from where it was first seen.
constexpr float drift_metres = 4;

// Despawns and wipes are not logged, so a busy spot gathers structures that are long gone. No more than this many fit
// around one builder.
constexpr std::size_t crowd_max = 5;
constexpr float crowd_metres = 2;
constexpr std::size_t shelter_sites_max = 8;

std::int32_t square_of(float coordinate) { return static_cast<std::int32_t>(std::floor(coordinate / square_metres)); }

std::uint64_t square_key(std::int32_t east, std::int32_t north) {
    return std::uint64_t{static_cast<std::uint32_t>(east)} << 32 | static_cast<std::uint32_t>(north);
}

void make_room(std::vector<const Site*>& square, Point place, Time now) {
    std::erase_if(square, [&](const Site* site) {
        return site->is_gone() && !site->is_shelter() && std::abs(now - site->last_seen()) > minute;
    });
    std::size_t crowd = 0;
    const Site* stalest = nullptr;
    for (const Site* site : square) {
        if (!is_within(crowd_metres, *site->centre(), place)) continue;
        ++crowd;
        const auto freshness = [](const Site* one) { return std::pair(!one->is_gone(), one->last_seen()); };
        if (stalest == nullptr || freshness(site) < freshness(stalest)) stalest = site;
    }
    if (crowd >= crowd_max) std::erase(square, stalest);
}

}  // namespace

SiteIndex SiteMap::add_number() {
    sites_.emplace_back();
    return id_at<SiteIndex>(sites_.size() - 1);
}

Site& SiteMap::add(const StructureType& type, const Entry& entry) {
    const SiteIndex index = add_number();
    Site& site = sites_.back().emplace(index, type, entry);
    if (!entry.position) return site;
    Square& square = squares_[square_key(square_of(entry.position->east), square_of(entry.position->north))];
    make_room(square, *entry.position, entry.origin.time);
    square.push_back(&site);
    if (type.family == Family::shelter_site) {
        shelter_sites_.insert(shelter_sites_.begin(), &site);
        if (shelter_sites_.size() > shelter_sites_max) shelter_sites_.pop_back();
    }
    return site;
}

void SiteMap::find_near(const Entry& entry, float metres, std::vector<Site>& found) const {
    found.clear();
    if (!entry.position) {
        for (const Site* site : shelter_sites_) found.push_back(*site);
        return;
    }
    const Point place = *entry.position;
    const float margin = metres + drift_metres;
    for (std::int32_t east = square_of(place.east - margin); east <= square_of(place.east + margin); ++east) {
        for (std::int32_t north = square_of(place.north - margin); north <= square_of(place.north + margin); ++north) {
            const auto square = squares_.find(square_key(east, north));
            if (square == squares_.end()) continue;
            for (const Site* site : square->second) {
                if (is_within(metres, *site->centre(), place)) found.push_back(*site);
            }
        }
    }
}

}  // namespace stockade::admin_log
