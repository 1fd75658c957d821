
// What is true of one type's parts in every game, by induction over single steps.
//
// It errs in one direction only: what it rules out cannot happen, and what it allows is left to the search.
#pragma once

#include <vector>

#include "core/content.hpp"

namespace stockade::proof {

class PartModel {
public:
    /// Both must outlive it.
    PartModel(const StructureType& type, const WorldSetup& setup);

    const StructureType& type() const { return type_; }
    const WorldSetup& setup() const { return setup_; }
    RuleSet rules() const { return setup_.rules; }

    /// The first tool that fits. It is `ToolIndex::none` for bare hands, and if none fits.
    ToolIndex building_tool(PartIndex part) const { return element_at(rows_, part).building_tool; }
    ToolIndex dismantling_tool(PartIndex part) const { return element_at(rows_, part).dismantling_tool; }
    PartSet with_building_tool() const { return with_building_tool_; }
    PartSet with_dismantling_tool() const { return with_dismantling_tool_; }
    ToolIndex destroying_tool() const { return destroying_tool_; }
    ToolIndex repairing_tool() const { return repairing_tool_; }
    /// The parts that a player can cut down, and those that one can repair.
    PartSet cuttable() const { return cuttable_; }
    PartSet repairable() const { return repairable_; }

    /// The other parts that have its sync bit. A restart builds or removes it with them.
    PartSet twins(PartIndex part) const { return element_at(rows_, part).twins; }
    /// The parts that a restart can change: those with twins, and those with no sync bit.
    PartSet changed_by_restart() const { return changed_by_restart_; }
    /// The parts that the ruin of a zone destroys.
    PartSet raidable() const { return raidable_; }

    /// The requirements that it may come to stand without.
    PartSet may_lose(PartIndex part) const { return element_at(rows_, part).may_lose; }

    /// Building any other part is always refused.
    PartSet may_accept() const { return may_accept_; }
    /// No other part ever stands.
    PartSet may_stand() const { return may_stand_; }
    bool may_stand_together(PartSet parts) const;
    /// Whether `part` may be built while `standing` stands, if it has its materials.
    bool may_follow(PartIndex part, PartSet standing) const;
    /// Whether a slot may ever take an item.
    bool may_fill(SlotIndex slot) const;
    bool may_supply(const Material& material) const {
        const Slot& slot = type_[material.slot];
        return may_fill(material.slot) && material.quantity <= (slot.is_counted[rules()] ? slot.stack_max : 0);
    }

private:
    struct Row {
        ToolIndex building_tool = ToolIndex::none;
        ToolIndex dismantling_tool = ToolIndex::none;
        PartSet twins;
        PartSet may_lose;
        PartSet rests_on;  ///< all that stands whenever it does
    };

    PartSet requirements_at_risk(const Part& part) const;
    bool raid_may_separate(const Part& part, const Part& required) const;
    void find_what_parts_rest_on();
    void find_what_may_stand();
    bool build_may_be_accepted(const Part& part) const;
    PartSet supports_of(PartSet parts) const;

    const StructureType& type_;
    const WorldSetup& setup_;
    std::vector<Row> rows_;
    ToolIndex destroying_tool_;
    ToolIndex repairing_tool_;
    PartSet cuttable_;
    PartSet repairable_;
    PartSet with_building_tool_;
    PartSet with_dismantling_tool_;
    PartSet changed_by_restart_;
    PartSet raidable_;
    PartSet may_accept_;
    PartSet may_stand_;
};

}  // namespace stockade::proof
