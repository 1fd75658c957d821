#include "replay/admin_log/site.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/assert.hpp"
#include "core/construction/cascade.hpp"
#include "core/players.hpp"

namespace stockade::admin_log {
namespace {

// How far from the middle of a structure, and from the height of its floor, a builder typically stands.
constexpr float spread_metres = 1.25F;
constexpr float height_spread_metres = 1;
constexpr float height_cost_max = 4;
// A flag line gives the pole's own position, which is worth this many of its builders'.
constexpr float sightings_in_a_flag_line = 100;

// Turning to another structure: without taking a step, and within a few minutes.
constexpr float turning_cost = 2;
constexpr float moving_on_cost = 1;
constexpr Time attention_span = 5 * minute;

constexpr float stranger_cost = 1.5F;
constexpr float other_part_cost = 0.3F;
constexpr float uncertain_part_cost = 0.6F;
constexpr float derived_type_cost = 2;
constexpr float repeat_cost = 6;
constexpr float raid_cost = 8;
// Otherwise a structure that is raided often would be explained as two.
constexpr float further_raid_cost = 3;
constexpr float predating_cost = 10;
// More, if it would stand where another of its type does.
constexpr float overlap_cost = 3;
constexpr float overlap_metres = 2;
constexpr float unlogged_build_cost = 11;

constexpr std::uint8_t cycles_to_destroy = 4;

std::uint64_t bit_of(PersonIndex person) { return std::uint64_t{1} << index_of(person) % 64; }

float floor_height_of(const StructureType& type, PartIndex part) {
    if (part == PartIndex::none || type[part].materials.empty()) return 0;
    return static_cast<float>(type[type[part].materials.front().slot].floor_height) / 1000;
}

}  // namespace

Time seconds_for(Deed deed) {
    if (deed == Deed::built) return work_time(Verb::build) / 1000;
    if (deed == Deed::dismantled) return work_time(Verb::dismantle) / 1000;
    if (deed == Deed::destroyed) return work_time(Verb::destroy) / 1000;
    if (deed == Deed::repaired) return work_time(Verb::repair) / 1000;
    return deed == Deed::folded || deed == Deed::mounted ? work_time(Verb::fold) / 1000 : 0;
}

Site::Site(SiteIndex index, const StructureType& type, const Entry& entry)
    : type_(&type), index_(index), centre_(entry.position), wires_are_certain_(entry.meaning->deed == Deed::placed) {
    if (entry.meaning->deed == Deed::placed) certain_ = type.all_parts;
}

// Readings

void Shortlist::refill(const Entry& entry, std::span<const Site> sites) {
    // Most lines have a reading that infers nothing, and a low limit spares working out raids that cannot beat it.
    for (const float ceiling : {raid_cost, std::numeric_limits<float>::max()}) {
        readings.clear();
        limit_ = ceiling;
        for (const Site& site : entry.meaning->deed == Deed::placed ? std::span<const Site>() : sites) {
            if (entry.position && !is_within(reach, *site.centre(), *entry.position)) continue;
            const float cost = site.cost_of_place(entry);
            if (cost < limit_) site.offer_readings(entry, cost, *this);
        }
        offer_first_readings(entry, sites);
        if (limit_ < ceiling) return;
    }
}

void Shortlist::offer_first_readings(const Entry& entry, std::span<const Site> sites) {
    const Meaning& meaning = *entry.meaning;
    for (const Subject& subject : meaning.subjects) {
        // Types that inherit a name or a kit follow the one that it is meant for.
        const bool is_derived = meaning.names_type && &subject != &meaning.subjects.front();
        const float cost = (meaning.deed == Deed::placed ? 0 : predating_cost) + (is_derived ? derived_type_cost : 0);
        if (cost >= limit_) continue;
        const auto is_in_the_way = [&](const Site& site) {
            return &site.type() == subject.type && !site.is_gone() &&
                   is_within(overlap_metres, *site.centre(), *entry.position);
        };
        const bool overlaps =
            meaning.deed != Deed::placed && entry.position && std::ranges::any_of(sites, is_in_the_way);
        Site(SiteIndex::none, *subject.type, entry).offer_readings(entry, cost + (overlaps ? overlap_cost : 0), *this);
    }
}

void Shortlist::offer(const Reading& reading) {
    STOCKADE_DEBUG_ASSERT(reading.type != nullptr);
    if (reading.cost >= limit_) return;
    readings.insert(std::ranges::upper_bound(readings, reading.cost, {}, &Reading::cost), reading);
    limit_ = std::min(limit_, readings.front().cost + margin_);
    while (readings.size() > readings_max || readings.back().cost > limit_) readings.pop_back();
}

void Site::offer_readings(const Entry& entry, float base_cost, Shortlist& shortlist) const {
    for (const Subject& subject : entry.meaning->subjects) {
        if (subject.type != type_) continue;
        if (subject.parts.empty()) offer_reading(entry, PartIndex::none, base_cost, shortlist);
        for (const PartIndex part : subject.parts) offer_reading(entry, part, base_cost, shortlist);
    }
}

void Site::offer_reading(const Entry& entry, PartIndex part, float cost, Shortlist& shortlist) const {
    if (repeats(entry, part)) return shortlist.offer({cost + repeat_cost, index_, type_, part, true});
    if (entry.meaning->deed == Deed::packed ? !is_shelter() && index_ != SiteIndex::none : is_gone_) return;
    const Conditions conditions = conditions_for(*entry.meaning, part);
    const PartSet unmet = (conditions.standing - built_) | (conditions.absent & built_);
    if (entry.meaning->as_written && (index_ == SiteIndex::none || !unmet.empty())) return;
    if (unmet.intersects(certain_) && cost + cost_of_raid() >= shortlist.limit()) return;

    Reading reading{cost + cost_of_part(entry, part) + cost_of_wire(entry.meaning->deed), index_, type_, part};
    if (!unmet.empty()) {
        if (!meet(conditions, reading)) return;
        reading.cost += cost_of_inference(reading);
    }
    shortlist.offer(reading);
}

bool Site::repeats(const Entry& entry, PartIndex part) const {
    const Deed deed = entry.meaning->deed;
    if (deed != Deed::built && deed != Deed::dismantled && deed != Deed::folded) return false;
    return deed == last_deed_ && part == last_part_ && std::abs(entry.origin.time - last_seen_) <= seconds_for(deed);
}

Site::Conditions Site::conditions_for(const Meaning& meaning, PartIndex part) const {
    const StructureType& type = *type_;
    Conditions conditions;
    switch (meaning.deed) {
        case Deed::placed:
        case Deed::packed: break;
        case Deed::cut_lock: conditions.standing = PartSet::of(type.gate); break;
        case Deed::folded: conditions.absent = type.all_parts; break;
        case Deed::built: conditions = {type[part].required.parts, type[part].conflicted | PartSet::of(part)}; break;
        case Deed::dismantled:
        case Deed::destroyed: conditions = {PartSet::of(part), type[part].dependents}; break;
        case Deed::repaired: conditions.standing = PartSet::of(part); break;
        case Deed::mounted:
        case Deed::unmounted:
            if (!built_.intersects(type.bases)) conditions.standing = PartSet::of(type.bases.first());
            break;
        case Deed::raised:
        case Deed::lowered: conditions.standing = type[type.flag_slot].required.parts; break;
    }
    if (meaning.leaves_gate && part != type.gate) {
        (*meaning.leaves_gate ? conditions.standing : conditions.absent).insert(type.gate);
    }
    return conditions;
}

/// Finds the least that must have been built, and then lost, for the conditions to hold.
bool Site::meet(Conditions conditions, Reading& reading) const {
    reading.added = with_requirements(*type_, conditions.standing, built_);
    for (const PartIndex part : reading.added) {
        const Part& added = (*type_)[part];
        // A shelter's part ends the site, so none stands on one.
        if (!added.shelter.empty() || added.conflicted.intersects(reading.added)) return false;
        conditions.absent |= added.conflicted & built_;
    }
    const PartSet built = built_ | reading.added;
    reading.removed = built - left_by_raid(*type_, RuleSet::dayz_1_29, built, conditions.absent);
    // Without its base a structure is deleted, and what stands there next is another.
    return !reading.removed.intersects(conditions.standing | type_->bases);
}

// Costs

float Site::cost_of_place(const Entry& entry) const {
    if (!entry.position || !centre_ || sightings_ == 0) return 0;
    const float variance = spread_metres * spread_metres * (1 + 1 / sightings_);
    const bool is_stranger = (builders_ & bit_of(entry.origin.person)) == 0;
    const float cost = squared_distance(*entry.position, *centre_) / (2 * variance) + (is_stranger ? stranger_cost : 0);
    const bool is_previous_target =
        entry.previous_number == last_entries_[0] || entry.previous_number == last_entries_[1];
    if (is_previous_target || entry.since_previous > attention_span) return cost;
    return cost + (entry.stood_still ? turning_cost : moving_on_cost);
}

float Site::cost_of_part(const Entry& entry, PartIndex part) const {
    // A repair or a destruction takes several lines.
    const bool continues = entry.meaning->deed == last_deed_ && (last_deed_ == Deed::repaired || destroy_cycles_ > 0);
    const float cost = continues && part != last_part_ ? other_part_cost : 0;
    if (!entry.position || !centre_) return cost;
    const float off = (entry.position->height - centre_->height - floor_height_of(*type_, part)) / height_spread_metres;
    return cost + (sightings_ == 0 ? 0 : std::min(off * off / 2, height_cost_max));
}

float Site::cost_of_inference(const Reading& reading) const {
    const auto count = [](PartSet parts) { return static_cast<float>(parts.size()); };
    const float cost = count((reading.added | reading.removed) - certain_) * uncertain_part_cost +
                       count(reading.added & certain_) * unlogged_build_cost;
    return cost + (reading.removed.intersects(certain_ | reading.added) ? cost_of_raid() : 0);
}

float Site::cost_of_raid() const { return was_raided_ ? further_raid_cost : raid_cost; }

float Site::cost_of_wire(Deed deed) const {
    if (deed == Deed::mounted ? has_room_for_wire() : deed != Deed::unmounted || wires_ > 0) return 0;
    return wires_are_certain_ ? raid_cost : uncertain_part_cost;
}

bool Site::has_room_for_wire() const { return wires_ < std::ranges::count_if(type_->slots, &Slot::mountable); }

// Change

void Site::advance(const Entry& entry, const Reading& reading) {
    STOCKADE_DEBUG_ASSERT(reading.type == type_);
    if (reading.is_repeat) return;
    const Deed deed = entry.meaning->deed;
    locate(entry, reading.part);
    change_parts(*entry.meaning, reading);
    if (deed == Deed::mounted && has_room_for_wire()) ++wires_;
    if (deed == Deed::unmounted && wires_ > 0) --wires_;
    builders_ |= bit_of(entry.origin.person);
    last_deed_ = deed;
    last_part_ = reading.part;
    last_seen_ = entry.origin.time;
    const bool replaces_latest = entry.previous_number == last_entries_[0];
    last_entries_ = {entry.number, replaces_latest && sightings_ > 0 ? last_entries_[1] : last_entries_[0]};
}

void Site::locate(const Entry& entry, PartIndex part) {
    // A player who has not moved says nothing new about where the structure is.
    const bool adds_nothing = entry.stood_still && entry.previous_number == last_entries_[0] && sightings_ > 0;
    if (!entry.position || !centre_ || adds_nothing) return;
    const float weight = is_about_a_flag(entry.meaning->deed) ? sightings_in_a_flag_line : 1;
    sightings_ += weight;
    const float share = weight / sightings_;
    centre_->east += share * (entry.position->east - centre_->east);
    centre_->north += share * (entry.position->north - centre_->north);
    centre_->height += share * (entry.position->height - floor_height_of(*type_, part) - centre_->height);
}

void Site::change_parts(const Meaning& meaning, const Reading& reading) {
    const PartSet part = PartSet::of(reading.part);
    built_ = (built_ | reading.added) - reading.removed;
    // A raid that took one part may have taken others, and wire with them.
    if (!reading.removed.empty()) {
        certain_ = certain_ - (built_ - type_->bases);
        wires_are_certain_ = false;
        was_raided_ = true;
    }
    certain_ |= reading.added | reading.removed | part;
    if (meaning.leaves_gate) certain_.insert(type_->gate);
    if (!part.empty() && !meaning.names_part && meaning.deed != Deed::repaired) certain_ = built_ & type_->bases;

    const bool continues = last_deed_ == Deed::destroyed && last_part_ == reading.part;
    destroy_cycles_ = meaning.deed == Deed::destroyed ? (continues ? destroy_cycles_ : 0) + 1 : 0;
    const bool is_destroyed = destroy_cycles_ == cycles_to_destroy ||
                              (destroy_cycles_ > 0 && (*type_)[reading.part].zone.dayz == ZoneIndex::none);
    if (meaning.deed == Deed::built) {
        built_ |= part;
        is_gone_ = !(*type_)[reading.part].shelter.empty();
    } else if (meaning.deed == Deed::dismantled || is_destroyed) {
        built_ = built_ - part;
        destroy_cycles_ = 0;
        is_gone_ = part.intersects(type_->bases);
    } else {
        is_gone_ = meaning.deed == Deed::folded || meaning.deed == Deed::packed;
    }
}

}  // namespace stockade::admin_log
