// What the lines so far say about one structure, and what it costs to believe that the next is about it too.
//
// A cost is a negative log-likelihood: a reading that costs 1 more is e times less likely. A raid, or a structure that
// predates the log, costs as much as standing five metres off, so the cheapest reading seldom infers what it need not.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "replay/admin_log/entries.hpp"

namespace stockade::admin_log {

enum class SiteIndex : std::uint32_t { none = 0xFFFF'FFFF };

/// No more than this many readings of a line are followed up.
constexpr std::size_t readings_max = 4;

/// One way to understand a line.
struct Reading {
    float cost = 0;
    SiteIndex site = SiteIndex::none;  ///< none for a structure that no earlier line is about
    const StructureType* type = nullptr;
    PartIndex part = PartIndex::none;
    bool is_repeat = false;  ///< the same was done moments before, so the server refused this
    PartSet added;           ///< built, though no line says so
    PartSet removed;         ///< gone since, though no line says so
};

class Site;

/// The readings of one line that cost no more than `margin` above the cheapest.
class Shortlist {
public:
    explicit Shortlist(float margin) : margin_(margin) {}

    /// Starts afresh, with those of `sites` that are within reach, and with a structure that is new.
    void refill(const Entry& entry, std::span<const Site> sites);

    /// What a reading may cost and still get on the list.
    float limit() const { return limit_; }
    void offer(const Reading& reading);

    /// Cheapest first.
    std::vector<Reading> readings;

private:
    void offer_first_readings(const Entry& entry, std::span<const Site> sites);

    float margin_;
    float limit_ = 0;
};

class Site {
public:
    /// The structure of `entry`, before what the entry says was done to it.
    Site(SiteIndex index, const StructureType& type, const Entry& entry);

    SiteIndex index() const { return index_; }
    const StructureType& type() const { return *type_; }
    /// Where its builders stood, on average; or where a flag line puts it.
    std::optional<Point> centre() const { return centre_; }
    Time last_seen() const { return last_seen_; }
    bool is_gone() const { return is_gone_; }
    /// The site is gone, and a shelter stands in its place.
    bool is_shelter() const { return is_gone_ && last_deed_ == Deed::built; }
    PartSet built() const { return built_; }

    /// Offers every way in which `entry` can be about this structure, each at `base_cost` and more.
    void offer_readings(const Entry& entry, float base_cost, Shortlist& shortlist) const;
    float cost_of_place(const Entry& entry) const;
    void advance(const Entry& entry, const Reading& reading);

private:
    /// What must hold just before a deed.
    struct Conditions {
        PartSet standing;
        PartSet absent;
    };

    void offer_reading(const Entry& entry, PartIndex part, float cost, Shortlist& shortlist) const;
    bool repeats(const Entry& entry, PartIndex part) const;
    Conditions conditions_for(const Meaning& meaning, PartIndex part) const;
    bool meet(Conditions conditions, Reading& reading) const;
    float cost_of_part(const Entry& entry, PartIndex part) const;
    float cost_of_inference(const Reading& reading) const;
    float cost_of_wire(Deed deed) const;
    float cost_of_raid() const;
    bool has_room_for_wire() const;
    void locate(const Entry& entry, PartIndex part);
    void change_parts(const Meaning& meaning, const Reading& reading);

    const StructureType* type_;
    SiteIndex index_;
    std::optional<Point> centre_;  ///< its height is that of the ground floor
    float sightings_ = 0;
    PartSet built_;
    PartSet certain_;  ///< the parts that lines show to stand, or not to
    bool wires_are_certain_;
    bool is_gone_ = false;
    bool was_raided_ = false;
    std::uint8_t wires_ = 0;
    std::uint64_t builders_ = 0;  ///< a bit for each who worked here; one in 64 strangers shares a bit
    std::uint8_t destroy_cycles_ = 0;
    Deed last_deed_ = Deed::placed;
    PartIndex last_part_ = PartIndex::none;
    Time last_seen_ = 0;
    std::array<std::uint64_t, 2> last_entries_{};  ///< two, since players often work in pairs
};

/// How long the game's progress bar for a deed takes, in whole seconds; 0 if that is not known.
Time seconds_for(Deed deed);

}  // namespace stockade::admin_log
