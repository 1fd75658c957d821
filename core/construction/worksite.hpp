#pragma once

#include <cstdint>

#include "core/construction/ground.hpp"
#include "core/construction/structure.hpp"
#include "core/event.hpp"

namespace stockade {

constexpr Milliseconds deletion_time = 200;

/// What dismantling a part at this health level gives back for one of its materials.
constexpr std::int64_t refund(std::int64_t quantity, int level, RuleSet rules) {
    // In 32-bit floats the game's 1 - 0.2 * 3 - 0.2 comes to just under a fifth.
    const bool rounds_low = rules == RuleSet::dayz_1_29 && level == level_badly_damaged;
    return std::max<std::int64_t>(1, (quantity * (level_ruined - level) - (rounds_low ? 1 : 0)) / 5);
}

/// The effects of one accepted action on one structure. Nothing here refuses: judge.hpp has done that.
class Worksite {
public:
    Worksite(Structure& structure, RuleSet rules, Milliseconds now, Ground& ground, Journal& journal)
        : structure_(structure),
          type_(structure.type()),
          rules_(rules),
          now_(now),
          ground_(ground),
          journal_(journal) {}

    void fold();
    void attach(SlotIndex slot, const Stack& brought);
    /// Under `dayz-1.29`, a zone that shares its name with a hybrid slot takes the health of what was put there.
    void pass_health_to_zone(SlotIndex slot);
    void drop(SlotIndex slot);
    void build(const Part& part);
    void dismantle(const Part& part);
    void destroy_cycle(const Part& part);
    void repair(const Part& part);
    void raid(ZoneIndex zone, Health damage);
    void swing_gate(bool open);
    void mount(SlotIndex slot);
    void unmount(SlotIndex slot);

    /// Whether clients must be told.
    bool dirty() const { return dirty_; }

private:
    Event& report(EventKind kind, PartIndex part = PartIndex::none);
    void take(SlotIndex slot, std::int64_t count, EventKind fate, PartIndex part);
    void use_up(const Material& material, std::int64_t quantity, EventKind fate, PartIndex part);
    void drop_everything();
    void drop_kit(PartIndex base);
    void set_health(ZoneIndex zone, Health health);
    void note_interaction(const Part& part, Interaction interaction);
    void finish_shelter(const Part& part);
    void remove(const Part& part, Interaction interaction);
    void release_gate();
    void lose_what_is_left(const Part& base, Interaction interaction);
    void destroy(const Part& part);

    Structure& structure_;
    const StructureType& type_;
    RuleSet rules_;
    Milliseconds now_;
    Ground& ground_;
    Journal& journal_;
    bool dirty_ = false;
};

}  // namespace stockade
