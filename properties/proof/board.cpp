
#include "properties/proof/board.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "core/archive.hpp"
#include "core/construction/judge.hpp"
#include "core/construction/worksite.hpp"
#include "properties/proof/supply.hpp"

namespace stockade::proof {

namespace {

/// Stands for "as many as it takes" in a slot with no limit.
constexpr std::int64_t plenty = std::int64_t{1} << 48;

}  // namespace

Board::Board(const PartModel& model, const Goal& goal)
    : model_(model),
      type_(model.type()),
      goal_(goal),
      scope_(model, goal),
      ground_(model.setup().content->names().items) {}

Position Board::start() const {
    Position position;
    position.structure.reset(Label{}, type_);
    if (goal_.audited_part != PartIndex::none) position.credit.resize(type_[goal_.audited_part].materials.size());
    restock(position.structure);
    return position;
}

std::optional<Position> Board::play(const Position& from, const Action& move) {
    if (!allows(from, move)) return std::nullopt;
    Position next = from;
    journal_.clear();
    perform(next.structure, move);
    update_accounts(next);
    restock(next.structure);
    return next;
}

bool Board::allows(const Position& position, const Action& move) const {
    const Structure& structure = position.structure;
    const Settings settings = model_.setup().settings;
    const Worker worker{.tool = move.tool == ToolIndex::none ? nullptr : &(*model_.setup().content)[move.tool],
                        .rules = model_.rules()};
    const auto part = [&]() -> const Part& { return type_[type_.part_named[move.part]]; };
    const auto accepts = [](Verdict verdict) { return verdict == Verdict::accepted; };
    switch (move.verb) {
        case Verb::build: return accepts(judge_build(structure, part(), worker, {}));
        case Verb::dismantle: return accepts(judge_dismantle(structure, part(), worker));
        case Verb::repair: return accepts(judge_repair(structure, part(), worker));
        case Verb::destroy: {
            const ZoneIndex zone = part().zone[model_.rules()];
            const bool a_raid_is_quicker = zone != ZoneIndex::none && structure.health(zone) > 0 &&
                                           type_[zone].victims[model_.rules()] == PartSet::of(part().index);
            return !a_raid_is_quicker && accepts(judge_destroy(structure, part(), worker, settings));
        }
        case Verb::damage: {
            const ZoneIndex zone = type_.zone_named[move.zone];
            return structure.health(zone) > 0 && accepts(judge_damage(structure, type_[zone], settings));
        }
        case Verb::attach: {
            const SlotIndex slot = type_.slot_named[move.slot];
            return !structure.holds(slot) && accepts(judge_attach(structure, slot, move.amount, {}));
        }
        case Verb::detach: {
            const SlotIndex slot = type_.slot_named[move.slot];
            const bool is_worth_it = slot == type_.flag_slot || position.leftovers.contains(slot);
            return is_worth_it && accepts(judge_detach(structure, slot));
        }
        case Verb::unlock: return accepts(judge_unlock(structure, move.code));
        case Verb::open: return accepts(judge_open(structure));
        // Attached items would prevent a fold, but `with_supplies` leaves them out or detaches them.
        case Verb::fold: return !structure.has_base();
        default: return type_.parts_in(structure.sync) != structure.built();
    }
}

void Board::perform(Structure& structure, const Action& move) {
    Worksite site(structure, model_.rules(), 0, ground_, journal_);
    const auto part = [&]() -> const Part& { return type_[type_.part_named[move.part]]; };
    switch (move.verb) {
        case Verb::build:
        case Verb::repair:
            journal_.push_back({.kind = EventKind::worked, .part = part().index, .verb = move.verb});
            return move.verb == Verb::build ? site.build(part()) : site.repair(part());
        case Verb::dismantle: return site.dismantle(part());
        case Verb::destroy: return site.destroy_cycle(part());
        case Verb::damage: return site.raid(type_.zone_named[move.zone], move.amount);
        case Verb::attach: return site.attach(type_.slot_named[move.slot], {move.amount});
        case Verb::detach: return site.drop(type_.slot_named[move.slot]);
        case Verb::unlock: return site.drop(type_.lock_slot);
        case Verb::open: return site.swing_gate(true);
        case Verb::fold: structure.deleted_at = 0; return site.fold();
        default: return structure.set_built(type_.parts_in(structure.sync));
    }
}

void Board::update_accounts(Position& position) const {
    for (const Event& event : journal_) {
        if (event.kind == EventKind::kit_dropped && goal_.counts_kits) ++position.kits_yielded;
        if (goal_.audited_part != PartIndex::none) audit(position, event);
    }
    std::erase_if(position.leftovers, [&](const auto& entry) {
        return entry.second == 0 || std::ranges::count(scope_.counted_slots, entry.first) == 0;
    });
}

void Board::audit(Position& position, const Event& event) const {
    STOCKADE_DEBUG_ASSERT(position.credit.size() == type_[goal_.audited_part].materials.size());
    const bool is_audited = event.part == goal_.audited_part;
    switch (event.kind) {
        case EventKind::attached: position.leftovers[event.slot] = event.count; break;
        case EventKind::dropped:
        case EventKind::lost: position.leftovers.erase(event.slot); break;
        case EventKind::worked: {
            std::vector<std::int64_t> taken = take_least(type_, type_[event.part], event.verb, position.leftovers);
            if (is_audited && event.verb == Verb::build) position.credit = std::move(taken);
            break;
        }
        case EventKind::refunded:
            if (is_audited) position.credit[account_of(type_[event.part], event.item)] -= event.count;
            break;
        case EventKind::part_destroyed:
        case EventKind::part_fell:
            if (is_audited) std::ranges::fill(position.credit, 0);
            break;
        default: break;
    }
}

void Board::restock(Structure& structure) const {
    for (const SlotIndex slot : scope_.stocked_slots) {
        const std::int64_t most = std::min(type_[slot].stack_max, plenty);
        if (structure.stack(slot).count == most) continue;
        // A stack with no limit could have been as large as it needs to be, so it does not run out.
        const bool is_endless = most == plenty && structure.holds(slot);
        if (is_endless || takes_items(structure, slot)) structure.set_stack(slot, {most});
    }
}

std::string Board::key_of(const Position& position) const {
    const Structure& structure = position.structure;
    std::string key;
    OutputArchive archive(key);
    archive << structure.built() << structure.sync << structure.open << position.kits_yielded << position.credit;
    for (const SlotIndex slot : scope_.stocked_slots) {
        archive << (structure.stack(slot).count == plenty ? std::int64_t{-1} : structure.stack(slot).count);
    }
    for (const SlotIndex claim : {type_.lock_slot, type_.flag_slot}) {
        if (claim != SlotIndex::none) archive << structure.stack(claim).count;
    }
    for (const ZoneIndex zone : scope_.remembered_zones) archive << structure.health(zone);
    for (const auto& [slot, count] : position.leftovers) archive << slot << count;
    return key;
}

}  // namespace stockade::proof
