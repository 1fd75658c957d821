// Which structure each line is about. The log does not say: it gives only where the player stood.
//
// A line's readings are priced against what is known so far. When several come close, each is tried against the lines
// that follow nearby, since a wrong choice makes those cost more: it forces a raid, or a structure out of nowhere.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "replay/admin_log/site_map.hpp"
#include "replay/admin_log/unconfigured_sites.hpp"

namespace stockade::admin_log {

/// A reading that was nearly as good as the one chosen.
struct Alternative {
    SiteIndex site = SiteIndex::none;  ///< none for a structure that no earlier line is about
    TypeIndex type{};
    PartIndex part = PartIndex::none;
};

constexpr std::size_t alternatives_max = readings_max - 1;

struct Match {
    Entry entry;
    /// It has no site for a header or a line that nothing explains, and no type for a structure with no config.
    Reading reading;
    PartSet standing;  ///< just before the deed
    std::optional<Point> centre;
    std::uint8_t alternative_count = 0;
    std::array<Alternative, alternatives_max> alternatives;

    std::span<const Alternative> found_alternatives() const { return std::span(alternatives).first(alternative_count); }
};

class Matcher {
public:
    using Receiver = std::function<void(const Match&)>;

    /// `receiver` gets every entry, in order, but about a thousand entries late.
    explicit Matcher(Receiver receiver);

    void add(const Entry& entry);
    void finish();

private:
    void match_oldest();
    void inherit_alternatives(Match& match);
    void add_costs_of_later_lines(const Entry& entry);
    float cost_of_later_lines(const Entry& entry, const Reading& reading, float budget);
    void apply_tentatively(const Entry& entry, const Reading& reading);

    Receiver receiver_;
    std::deque<Entry> window_;
    SiteMap sites_;
    UnconfiguredSites unconfigured_sites_;
    Shortlist shortlist_;
    std::vector<Match> latest_matches_;  ///< by person

    // Members only so that their memory is reused.
    std::vector<Site> near_;
    std::vector<const Entry*> later_;
    std::vector<Site> tentative_sites_;
    Shortlist later_shortlist_{0};
};

}  // namespace stockade::admin_log
