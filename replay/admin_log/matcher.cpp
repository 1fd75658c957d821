#include "replay/admin_log/matcher.hpp"

#include <algorithm>
#include <limits>

#include "base/assert.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::size_t window_entries = 1024;
// The later lines are themselves read with no look ahead, so each counts for less than the one before.
constexpr std::size_t later_lines_max = 8;
constexpr float discount = 0.8F;

// A reading that costs this much more than the best is not tried against later lines.
constexpr float shortlist_margin = 3;
// A line is ambiguous while another reading is more than about a fifth as likely as the best.
constexpr float ambiguity_margin = 1.5F;

constexpr float no_budget = std::numeric_limits<float>::max() / 2;

}  // namespace

Matcher::Matcher(Receiver receiver) : receiver_(std::move(receiver)), shortlist_(shortlist_margin) {}

void Matcher::add(const Entry& entry) {
    window_.push_back(entry);
    if (window_.size() > window_entries) match_oldest();
}

void Matcher::finish() {
    while (!window_.empty()) match_oldest();
}

void Matcher::match_oldest() {
    STOCKADE_DEBUG_ASSERT(!window_.empty());
    Match match{.entry = window_.front()};
    window_.pop_front();
    const Entry& entry = match.entry;
    if (entry.meaning == nullptr) return receiver_(match);
    sites_.find_near(entry, reach, near_);
    shortlist_.refill(entry, near_);
    const std::vector<Reading>& readings = shortlist_.readings;
    if (readings.empty() && entry.meaning->as_written) {
        const UnconfiguredSites::Place& place = unconfigured_sites_.find_or_add(entry, sites_);
        match.reading.site = place.index;
        match.centre = place.centre;
    }
    if (readings.empty()) return receiver_(match);
    if (readings.size() > 1) add_costs_of_later_lines(entry);

    STOCKADE_ASSERT(readings.size() <= match.alternatives.size() + 1);
    match.reading = readings.front();
    for (const Reading& other : std::span(readings).subspan(1)) {
        if (other.cost - match.reading.cost >= ambiguity_margin) break;
        match.alternatives[match.alternative_count++] = {other.site, other.type->index, other.part};
    }
    Site& site =
        match.reading.site == SiteIndex::none ? sites_.add(*match.reading.type, entry) : sites_[match.reading.site];
    match.standing = (site.built() | match.reading.added) - match.reading.removed;
    site.advance(entry, match.reading);
    match.reading.site = site.index();
    match.centre = site.centre();
    inherit_alternatives(match);
    receiver_(match);
}

/// A player who goes on without moving is surely at the same structure, but which one that is gets no surer.
void Matcher::inherit_alternatives(Match& match) {
    const std::size_t person = index_of(match.entry.origin.person);
    if (person >= latest_matches_.size()) latest_matches_.resize(person + 1);
    const Match& previous = latest_matches_[person];
    if (match.alternative_count == 0 && match.entry.stood_still && previous.reading.site == match.reading.site) {
        for (const Alternative& alternative : previous.found_alternatives()) {
            if (alternative.site == SiteIndex::none || alternative.site == match.reading.site) continue;
            if (alternative.type == match.reading.type->index)
                match.alternatives[match.alternative_count++] = {alternative.site, alternative.type,
                                                                 match.reading.part};
        }
    }
    latest_matches_[person] = match;
}

void Matcher::add_costs_of_later_lines(const Entry& entry) {
    if (!entry.position) return;
    later_.clear();
    for (const Entry& later : window_) {
        if (later.position && is_within(reach, *later.position, *entry.position)) later_.push_back(&later);
        if (later_.size() == later_lines_max) break;
    }
    sites_.find_near(entry, 2 * reach, near_);
    float best = no_budget;
    for (Reading& reading : shortlist_.readings) {
        reading.cost += cost_of_later_lines(entry, reading, best + ambiguity_margin - reading.cost);
        best = std::min(best, reading.cost);
    }
    std::ranges::stable_sort(shortlist_.readings, {}, &Reading::cost);
}

/// Each later line takes its cheapest reading. Counting stops at `budget`.
float Matcher::cost_of_later_lines(const Entry& entry, const Reading& reading, float budget) {
    tentative_sites_ = near_;
    apply_tentatively(entry, reading);

    float cost = 0;
    float weight = 1;
    for (const Entry* later : later_) {
        if (cost >= budget) break;
        later_shortlist_.refill(*later, tentative_sites_);
        if (later_shortlist_.readings.empty()) continue;
        const Reading& cheapest = later_shortlist_.readings.front();
        cost += (weight *= discount) * cheapest.cost;
        apply_tentatively(*later, cheapest);
    }
    return cost;
}

void Matcher::apply_tentatively(const Entry& entry, const Reading& reading) {
    auto site = std::ranges::find(tentative_sites_, reading.site, &Site::index);
    if (site == tentative_sites_.end()) {
        site = tentative_sites_.emplace(site, id_at<SiteIndex>(sites_.size() + tentative_sites_.size()), *reading.type,
                                        entry);
    }
    site->advance(entry, reading);
}

}  // namespace stockade::admin_log
