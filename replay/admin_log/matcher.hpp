// Which structure each line is about. The log does not say: it gives only where the player stood.
//
// A line's readings are priced against what is known so far. When several come close, each is tried against the lines
// that follow nearby, since a wrong choice makes those dearer: it forces a raid, or a structure out of nowhere.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <span>
#include <vector>

#include "replay/admin_log/site_map.hpp"
#include "replay/admin_log/told_sites.hpp"

namespace stockade::admin_log {

/// A reading that was nearly as good as the one chosen.
struct Rival {
    SiteIndex site = SiteIndex::none;  ///< none for a structure that no earlier line is about
    TypeIndex type{};
    PartIndex part = PartIndex::none;
};

constexpr std::size_t rivals_max = readings_max - 1;

struct Match {
    Entry entry;
    /// It has no site for a header or a line that nothing explains, and no type for a structure with no config.
    Reading reading;
    PartSet standing;  ///< just before the deed
    std::optional<Point> centre;
    std::uint8_t rival_count = 0;
    std::array<Rival, rivals_max> rivals;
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
    void inherit_doubt(Match& match);
    void weigh_against_later_lines(const Entry& entry);
    float cost_of_later_lines(const Entry& entry, const Reading& reading, float budget);
    void suppose(const Entry& entry, const Reading& reading);

    Receiver receiver_;
    std::deque<Entry> window_;
    SiteMap sites_;
    ToldSites told_sites_;
    Shortlist shortlist_;
    std::vector<Match> latest_matches_;  ///< by person

    // Kept for their memory.
    std::vector<Site> near_;
    std::vector<const Entry*> later_;
    std::vector<Site> supposed_;
    Shortlist later_shortlist_{0};
};

}  // namespace stockade::admin_log
