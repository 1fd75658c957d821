// What players do to structures. A move brings what its action needs, so that most are accepted and play goes deep.
#pragma once

#include <vector>

#include "core/world.hpp"
#include "fuzz/generators/plan.hpp"

namespace stockade {

/// The tools, zones and slots that moves on one structure type choose from.
struct TypeTables {
    TypeTables(const StructureType& type, const WorldSetup& setup);

    struct Tools {
        std::vector<ToolIndex> building;
        std::vector<ToolIndex> dismantling;
    };
    std::vector<Tools> tools;  ///< by part; never empty, and `ToolIndex::none` where that is right or nothing fits
    std::vector<ToolIndex> destroying;  ///< likewise
    std::vector<ToolIndex> repairing;
    std::vector<ZoneIndex> zone_to_raid;  ///< by part
    std::vector<SlotIndex> wire_slots;
};

class SiteMoves {
public:
    SiteMoves(Plan& plan, const World& world, const Structure& structure, const TypeTables& tables)
        : plan_(plan),
          random_(plan.random),
          world_(world),
          structure_(structure),
          type_(structure.type()),
          tables_(tables) {}

    void build();
    void dismantle();
    void destroy();
    void repair();
    void raid();
    void use_gate();
    void use_wire();
    void move_items();
    void get_in_the_way();
    void race();
    void abandon();
    void try_anything();
    /// Builds towards `goal`. Once that stands it attacks what the goal rests on, and chooses another.
    void pursue(PartIndex& goal);

private:
    Action& add(Verb verb) { return plan_.add(verb, structure_.label()); }
    Action& attach(SlotIndex slot, std::int64_t count);
    void damage(ZoneIndex zone, Health amount);
    void wear_down_to(ZoneIndex zone, Health left);
    void work(Verb verb, const Part& part, ToolIndex tool);
    void maybe_begin(Action& action);
    void supply(const Material& material, std::int64_t needed);
    void take_off_locks();
    void build(PartIndex index);
    void raid(PartIndex part);

    void make_way_for(PartIndex part);

    PartIndex any_of(PartSet parts);
    PartIndex first_step_towards(PartIndex goal) const;
    PartIndex next_to_remove();
    ToolIndex any_tool();
    SlotIndex any_slot();

    Plan& plan_;
    Random& random_;
    const World& world_;
    const Structure& structure_;
    const StructureType& type_;
    const TypeTables& tables_;
};

}  // namespace stockade
