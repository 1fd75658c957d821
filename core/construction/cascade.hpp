
// What a raid brings down. It depends on nothing but which parts stand, so the core, the prover and the importer all
// ask these functions.
#pragma once

#include <cstdint>

#include "core/construction/structure_type.hpp"

namespace stockade {

enum class Fate : std::uint8_t {
    destroyed,      ///< by the raid itself
    fell,           ///< with a part that it requires
    spared,         ///< a gate, because a frame stands
    script_failed,  ///< a gate whose exception read a part that the type lacks; it then falls
};

/// The `standard` rules. Returns what stands afterwards.
template <class Tell>
PartSet cascade_to_the_end(const StructureType& type, PartSet standing, PartSet destroyed, Tell tell) {
    PartSet undermined;  // a spared gate stays here, since its frame may yet fall
    PartSet just_fallen = destroyed;
    for (int depth = 1; !just_fallen.empty(); ++depth) {
        for (const PartIndex part : just_fallen) undermined |= type[part].dependents;
        just_fallen = {};
        for (const PartIndex part : standing& undermined) {
            if (type[part].is_gate && standing.intersects(type.frames())) continue;
            tell(Fate::fell, part, depth);
            standing.erase(part);
            just_fallen.insert(part);
        }
    }
    for (const PartIndex gate : standing& undermined) tell(Fate::spared, gate, 0);
    return standing;
}

/// The `dayz-1.29` rules. Returns what stands afterwards.
template <class Tell>
PartSet cascade_one_level(const StructureType& type, PartSet standing, PartIndex destroyed, Tell tell) {
    for (const PartIndex part : type[destroyed].dependents& standing) {
        if (type[part].is_gate) {
            // The script asks the lower frame and then the upper whether it stands, without checking that it exists.
            const bool lower_answers = type.lower_frame == PartIndex::none || standing.contains(type.lower_frame);
            const PartIndex last_asked = lower_answers ? type.lower_frame : type.upper_frame;
            if (last_asked == PartIndex::none) tell(Fate::script_failed, part, 0);
            if (standing.contains(last_asked)) {
                tell(Fate::spared, part, 0);
                continue;
            }
        }
        tell(Fate::fell, part, 1);
        standing.erase(part);
    }
    return standing;
}

/// Destroys those of `victims` that stand, and calls `tell(Fate, PartIndex, int depth)` for all that follows, in
/// order. Returns what stands afterwards.
template <class Tell>
PartSet raid_parts(const StructureType& type, RuleSet rules, PartSet standing, PartSet victims, Tell tell) {
    const PartSet destroyed = victims & standing;
    for (const PartIndex part : destroyed) {
        tell(Fate::destroyed, part, 0);
        standing.erase(part);
        if (rules == RuleSet::dayz_1_29) standing = cascade_one_level(type, standing, part, tell);
    }
    return rules == RuleSet::standard ? cascade_to_the_end(type, standing, destroyed, tell) : standing;
}

inline PartSet left_by_raid(const StructureType& type, RuleSet rules, PartSet standing, PartSet victims) {
    return raid_parts(type, rules, standing, victims, [](Fate, PartIndex, int) {});
}

/// Those of `parts` that do not stand, with all that must be built before them.
inline PartSet with_requirements(const StructureType& type, PartSet parts, PartSet standing = {}) {
    PartSet needed;
    for (PartSet fresh = parts - standing; !fresh.empty();) {
        needed |= fresh;
        PartSet required;
        for (const PartIndex part : fresh) required |= type[part].required.parts;
        fresh = required - standing - needed;
    }
    return needed;
}

}  // namespace stockade
