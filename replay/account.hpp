// An import's report, in words. The terminal prints these sections, and a binary log stores them for the viewer, so
// both tell the same history. None of it is hashed.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace stockade {

struct AccountRow {
    /// Stored as numbers: add new ones at the end.
    enum class Kind : std::uint8_t { logged, ambiguous, inferred, notice, unexplained, error, gap };
    static constexpr std::array<std::string_view, 7> kind_names = {"logged",      "ambiguous", "inferred", "notice",
                                                                   "unexplained", "error",     "gap"};

    Kind kind = Kind::logged;
    std::uint64_t step = 0;  ///< of the log, from 1; 0 if it made none
    std::string time;        ///< of what was inferred, a range
    std::string structure;   ///< empty within that structure's own history
    std::string player;
    std::string player_id;
    std::string text;
    std::string source;
    std::vector<std::string> details;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & kind & step & time & structure & player & player_id & text & source & details;
    }
};

/// A structure's history, a list such as "Worth a look", or, with no title, the summary.
struct AccountSection {
    std::string title;
    std::vector<AccountRow> rows;
    std::vector<std::string> closing;

    // Set only for a structure's history.
    std::string structure;
    std::string type;
    std::vector<std::int32_t> position;  ///< east and north in millimetres, or nothing
    std::uint64_t gone_since = 0;        ///< a step; 0 if it is not gone

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & title & rows & closing & structure & type & position & gone_since;
    }
};

/// An account comes a section at a time, since a year's logs make a long one.
using AccountReceiver = std::function<void(const AccountSection&)>;

/// Safe for a terminal.
std::string text_of(const AccountSection& section);

}  // namespace stockade
