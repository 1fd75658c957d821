# shellcheck shell=bash
# The faults that `run` plants, one at a time:
#
#   [compile=FILES] [rules=RULES] [content=generated] [within=SECONDS] [target=LIBFUZZER_TARGET] \
#       fault NAME FILE OLD NEW
#
# OLD must occur exactly once in core/FILE. For a header, `compile` names the sources that are to see the change.
# With `content=generated` the campaign is given no content, so that it makes its own.
# The campaign has a second to catch each, unless `within` gives it more.

worksite=construction/worksite.cpp

# The grid
compile='grid/shape.cpp grid/grid.cpp grid/collapse.cpp' fault 'one shared point connects' grid/shape.hpp \
    '(points & (points - 1)) != 0' 'points != 0'
fault 'a capped support search' grid/collapse.cpp 'step < search_.size() &&' 'step < search_.size() && step < 3 &&'
fault 'a stale route is trusted' grid/collapse.cpp 'links_[end].rank < rank_at_risk' 'links_[end].rank <= rank_at_risk'
fault 'faces are not shared between cells' grid/shape.cpp 'if (claimed != 0)' 'if (claimed != 0 && step == Direction{})'

# Large structures, terrain and boundaries
within=10 fault 'a support search gives up after 200 tiles' grid/collapse.cpp \
    'step < search_.size() &&' 'step < search_.size() && step < 200 &&'
within=10 fault 'a search in the forest gives up after 200 tiles' grid/forest_collapse.cpp \
    'step <= marked_.size() &&' 'step <= marked_.size() && step < 200 &&'
within=10 content=generated fault 'a seam takes its lowest pixel' grid/terrain.cpp 'std::max({at(' 'std::min({at('
within=10 content=generated fault 'a point level with a hill is buried' grid/terrain.cpp '*height - 1' '*height'
within=10 content=generated compile="$worksite world_construction.cpp" fault 'a repair takes 16%' construction/judge.hpp \
    'quantity * 15 / 100' 'quantity * 16 / 100'
fault 'a part with one hit point left is destroyed' $worksite 'left >= hit_point' 'left > hit_point'

# Sync words and saves
compile=$worksite fault 'a 32-bit sync word' construction/sync_words.hpp \
    'return (id - 1) / sync_word_bits; }
    static constexpr std::uint32_t bit_of(std::int32_t id) { return 1U << ((id - 1) % sync_word_bits); }' \
    'return (id - 1) / 32; }
    static constexpr std::uint32_t bit_of(std::int32_t id) { return 1U << ((id - 1) % 32); }'
fault 'word 3 not saved' save.cpp \
    '.sync = structure.sync,' '.sync = {{structure.sync.words[0], structure.sync.words[1], 0}},'
fault 'id 93 has no bit on loading' construction/structure_type.cpp \
    'if (has_sync_bit(spec.id))' 'if (spec.id > 0 && spec.id < sync_id_max)'
fault 'an open gate loads closed' save.cpp 'structure.open = saved.open;' ''
fault 'a structure being deleted is saved' world_storage.cpp 'if (!structure.is_being_deleted()) save.' 'save.'
fault 'begun actions outlive a restart' world_storage.cpp 'players_.cancel_all_work();' ''
fault 'a snapshot forgets obstacles' world_storage.cpp 'structure.set_obstructed(state.obstructed);' ''

# Cascades and gates
compile=$worksite fault 'the gate exception with "and" for "or"' construction/cascade.hpp \
    'standing.intersects(type.frames())' 'standing.contains_all(type.frames())'
rules=dayz-1.29 compile=$worksite fault 'the game asks only the lower frame' construction/cascade.hpp \
    'lower_answers ? type.lower_frame : type.upper_frame' 'type.lower_frame'
compile=$worksite fault 'a cascade stops three deep' construction/cascade.hpp \
    '!just_fallen.empty(); ++depth' 'depth <= 3; ++depth'
fault 'a fallen gate stays open' $worksite 'if (structure_.open) swing_gate(false);' ''
compile=world_construction.cpp fault 'a lock goes on an open gate' construction/judge.hpp \
    '!= GateState::full || structure.open)' '!= GateState::full)'

# Materials, health and tools
fault 'a refund paid twice' $worksite 'ground_.add(material.item, count);' 'ground_.add(material.item, 2 * count);'
rules=dayz-1.29 compile=$worksite fault "the game's refund rounds like the standard one" construction/worksite.hpp \
    '(rounds_low ? 1 : 0)' '0'
fault 'a repair goes to full health' $worksite 'level_tops[structure_.level_of(part, rules_) - 1]' 'health'
fault 'a good item mends a ruined stack' $worksite 'stack.ruined || brought.ruined' 'brought.ruined'
compile=world_construction.cpp fault 'a slot takes one too many' construction/judge.hpp \
    'count > slot.stack_max)' 'count > slot.stack_max + 1)'
fault "a floor's slots stay when it goes" $worksite 'for (const SlotIndex slot : part.supported_slots) drop(slot);' ''
fault 'ruined wire stays mounted' $worksite \
    'structure_.set_stack(slot, wire);
    unmount(slot);' 'structure_.set_stack(slot, wire);'

# Players and time
fault 'a begun action not judged again' world_construction.cpp \
    'judge_on(*structure, work, Moment::finish)' 'Verdict::accepted'
fault 'a refusal wears the tool' world_construction.cpp \
    'if (verdict != Verdict::accepted) return verdict;' \
    'if (verdict != Verdict::accepted) return wear_tool(action), verdict;'
fault 'a builder blocks their own work' world_construction.cpp 'if (&player != &players_[builder]) ' ''
fault 'a deletion comes a millisecond late' $worksite 'now_ + deletion_time' 'now_ + deletion_time + 1'

# Replication
target=grid fault 'a removal not replicated' world.cpp \
    'for (const Tile& tile : removed) network_.broadcast(tile.label, {}, now_);' \
    'if (!removed.empty()) network_.broadcast(action.label, {}, now_);'
fault 'a stale update is believed' replication/client.cpp \
    'update.sequence <= channel.received.sequence' 'update.sequence == channel.received.sequence'
fault 'an old acknowledgement ends resending' replication/client.cpp \
    'if (update.sequence == channel.sent.sequence) ' ''
