#include "testing/harness/plain_generator.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace stockade::test {
namespace {

constexpr std::uint32_t first_tile_label = 1000;
constexpr std::uint32_t tile_labels = 24;

class PlainMove {
public:
    PlainMove(const PlainWorld& world, const PlainHabits& habits, Random& random)
        : world_(world), content_(world.setup().content->spec()), habits_(habits), random_(random) {}

    /// False if there is no site to work on yet.
    bool go_to_a_site() {
        for (std::uint32_t label = random_.below(habits_.sites);; label += habits_.sites) {
            label_ = std::to_string(label);
            if (!world_.scene.structures.contains(label_)) {
                add(Verb::place, habits_.type).health = random_.pick({full_health, full_health, full_health, 40});
                return false;
            }
            site_ = &world_.scene.structures.at(label_);
            if (site_->shelter.empty()) return !site_->deleted_at || random_.one_in(4);
        }
    }

    void build() {
        const PartSpec* part = any_part([&](const PartSpec& each) {
            const auto stands = [&](const std::string& name) { return site_->stands(name); };
            return !stands(each.name) && site_->has_all_required(each) && std::ranges::none_of(each.conflicted, stands);
        });
        if (part == nullptr) return random_.one_in(2) ? raid() : dismantle();
        if (site_->open && !is_careless()) add(Verb::close);
        for (const MaterialSpec& entry : part->materials) supply(entry, std::max(1, entry.quantity));
        work(Verb::build, part->name, tool_for(&ToolSpec::builds, part->build_tools));
    }

    void dismantle() {
        const PartSpec* part = part_to_remove();
        if (part == nullptr) return;
        if (const PlainStack* lock = site_->stack(plain_lock_slot); lock != nullptr && !is_careless()) {
            add(Verb::unlock).code = lock->code;
        }
        work(Verb::dismantle, part->name, tool_for(&ToolSpec::dismantles, part->dismantle_tools));
    }

    void destroy() {
        const PartSpec* part = part_to_remove();
        const std::string tool = any_tool();
        for (int cycles = random_.pick({1, 2, 4, 4}); part != nullptr && cycles > 0; --cycles) {
            work(Verb::destroy, part->name, tool);
        }
    }

    void repair() {
        const PartSpec* part = any_standing_part();
        if (part == nullptr) return;
        if (const ZoneSpec* zone = site_->zone_of(*part, world_.setup().rules)) {
            const Health left = zone->health * zone->levels[1 + random_.below(3)] / 1000 + random_.below(2);
            if (left < site_->health(*zone)) add(Verb::damage, zone->name).amount = site_->health(*zone) - left;
        }
        if (random_.one_in(4))
            return work(Verb::dismantle, part->name, tool_for(&ToolSpec::dismantles, part->dismantle_tools));
        for (const MaterialSpec& entry : part->materials) supply(entry, repair_quantity(entry));
        work(Verb::repair, part->name, any_tool());
    }

    void raid() {
        const PartSpec* part = any_standing_part();
        const ZoneSpec* zone = part == nullptr || is_careless() ? nullptr : site_->zone(part->name);
        if (zone == nullptr) zone = site_->zone(any_name(site_->type->zones));
        if (zone == nullptr) return;
        const Health left = site_->health(*zone);
        add(Verb::damage, zone->name).amount =
            std::max<Health>(0, random_.pick({zone->health, left, left, left - 1, left / 2}));
    }

    void use_gate() {
        if (site_->stack(plain_lock_slot) != nullptr && !is_careless()) {
            add(Verb::unlock).code = random_.between(0, 3);
        } else if (site_->slot(plain_lock_slot) != nullptr && random_.one_in(3)) {
            attach(std::string(plain_lock_slot), 1).code = random_.between(0, 3);
        } else {
            add(site_->open == is_careless() ? Verb::open : Verb::close);
        }
    }

    void use_wire() {
        const SlotSpec* slot = any_of(site_->type->slots, [](const SlotSpec& each) { return each.mountable; });
        if (slot == nullptr) return move_items();
        const PlainStack* wire = site_->stack(slot->name);
        if (wire == nullptr) attach(slot->name, 1);
        if ((wire != nullptr && wire->mounted) == is_careless()) return work(Verb::mount, slot->name, "");
        if (const ZoneSpec* zone = site_->zone(slot->name); zone != nullptr && random_.one_in(2)) {
            add(Verb::damage, zone->name).amount = zone->health;
        } else {
            add(Verb::unmount, slot->name);
        }
    }

    void move_items() {
        const SlotSpec* slot = site_->slot(any_name(site_->type->slots));
        if (slot == nullptr) return;
        if (random_.one_in(site_->stack(slot->name) != nullptr ? 2 : 8)) {
            add(Verb::detach, slot->name);
        } else {
            attach(slot->name, random_.pick({1, 1, 2, 10, std::max(1, slot->stack_max)})).ruined = random_.one_in(4);
        }
    }

    void get_in_the_way() {
        if (!site_->obstacles.empty() && !random_.one_in(4)) {
            add(Verb::clear, *site_->obstacles.begin());
        } else {
            add(random_.pick({Verb::obstacle, Verb::enter}), any_name(site_->type->parts));
        }
    }

    void race() {
        random_.one_in(3) ? dismantle() : build();
        if (actions.empty() || !uses(actions.back().verb, field::begun)) return;
        actions.back().begun = true;
        PlainAction rival = actions.back();
        rival.player = (rival.player + 1) % 3;
        actions.push_back(rival);
        if (!random_.one_in(4)) add(Verb::wait).amount = 15000;
    }

    void abandon() {
        if (site_->has_base()) return dismantle();
        for (const auto& [slot, stack] : site_->stacks) add(Verb::detach, slot);
        work(Verb::fold, "", "");
    }

    void try_anything() {
        const auto verb = id_at<Verb>(1 + random_.below(index_of(Verb::enter)));
        const StructureSpec& type = random_.one_in(8) ? random_.pick(content_.structures) : *site_->type;
        const std::string name = uses(verb, field::part)   ? any_name(type.parts)
                                 : uses(verb, field::slot) ? any_name(type.slots)
                                 : uses(verb, field::zone) ? any_name(type.zones)
                                                           : "";
        if (uses(verb, field::begun)) return work(verb, name, uses(verb, field::tool) ? any_tool() : "");
        add(verb, name).amount = uses(verb, field::amount) ? random_.pick<std::int64_t>({1, 2, 1000, number_max}) : 0;
    }

    void change_player() {
        PlainAction& action = add(random_.pick({Verb::stand, Verb::stand, Verb::cancel, Verb::hold}));
        if (action.verb == Verb::hold) {
            action.tool = any_tool();
            action.health = random_.pick({full_health, 0, 4, 8, 30});
        } else if (action.verb == Verb::stand && random_.one_in(2)) {
            action.pose = {id_at<Stance>(random_.below(3)), id_at<Side>(random_.below(2)),
                           random_.pick({right_height, 0, 2199, 2200, 4899, 4900})};
        }
    }

    void wait() { add(Verb::wait).amount = random_.pick({0, 1, 50, 99, 100, 199, 200, 250, 1000, 3000, 7500, 15000}); }
    void save_or_load() { add(random_.pick({Verb::save, Verb::restart, Verb::crash})); }

    void disturb_network() {
        const std::size_t client = random_.one_in(8) ? 1 : 0;
        if (world_.clients.contains(client) && random_.one_in(3)) return wait();
        const bool joins = world_.clients.contains(client) == is_careless();
        const Verb fault = random_.pick({Verb::delay, Verb::drop, Verb::drop, Verb::duplicate, Verb::reorder});
        PlainAction& action = add(joins ? Verb::connect : random_.one_in(10) ? Verb::disconnect : fault);
        action.client = client;
        if (action.verb == Verb::delay) action.amount = random_.pick({1, 60, 300, 5000});
    }

    void use_tiles() {
        label_ = std::to_string(first_tile_label + random_.below(tile_labels));
        const auto& tiles = world_.scene.grid.tiles();
        if (tiles.contains(label_) != is_careless()) {
            const Verb verb = random_.pick({Verb::hit, Verb::remove});
            add(verb).amount = verb == Verb::hit ? 50 * hit_point : 0;
            return;
        }
        Cell cell{random_.between(-1, 1), random_.pick({0, 0, 0, -1, -2}), random_.between(-1, 1)};
        if (!tiles.empty() && !random_.one_in(8)) {
            cell = std::next(tiles.begin(), random_.below(tiles.size()))->second.cell;
            cell = {cell.x + random_.pick({-1, 0, 0, 1}), cell.y + random_.pick({0, 1, 1}),
                    cell.z + random_.pick({-1, 0, 0, 1})};
        }
        PlainAction& tile = add(Verb::tile, random_.pick(habits_.tile_types));
        tile.cell = cell;
        tile.rotation = id_at<Rotation>(random_.below(rotation_count));
    }

    std::vector<PlainAction> actions;

private:
    bool is_careless() { return random_.percent(habits_.careless_percent); }

    template <class Spec, class Predicate>
    const Spec* any_of(const std::vector<Spec>& specs, Predicate suits) {
        std::vector<const Spec*> suited;
        for (const Spec& spec : specs) {
            if (suits(spec)) suited.push_back(&spec);
        }
        return suited.empty() ? nullptr : random_.pick(suited);
    }

    template <class Spec>
    std::string any_name(const std::vector<Spec>& specs) {
        return specs.empty() ? "" : random_.pick(specs).name;
    }

    template <class Predicate>
    const PartSpec* any_part(Predicate suits) {
        return is_careless() ? site_->part(any_name(site_->type->parts)) : any_of(site_->type->parts, suits);
    }

    const PartSpec* any_standing_part() {
        return any_part([&](const PartSpec& each) { return site_->stands(each.name); });
    }

    const PartSpec* part_to_remove() {
        const PartSpec* part = any_standing_part();
        for (std::size_t depth = 0; part != nullptr && depth < site_->built.size() && !is_careless(); ++depth) {
            const PartSpec* above = any_of(site_->type->parts, [&](const PartSpec& other) {
                return contains_name(other.required, part->name) && site_->stands(other.name);
            });
            if (above == nullptr) break;
            part = above;
        }
        return part != nullptr && part->is_base && !random_.one_in(3) ? nullptr : part;
    }

    std::string any_tool() { return any_name(content_.tools); }

    std::string tool_for(std::uint32_t ToolSpec::* mask, std::uint32_t wanted) {
        if (is_careless()) return any_tool();
        const ToolSpec* tool = any_of(content_.tools, [&](const ToolSpec& each) { return (each.*mask & wanted) != 0; });
        return tool == nullptr || site_->type->family == Family::shelter_site ? "" : tool->name;
    }

    PlainAction& add(Verb verb, std::string name = "") {
        return actions.emplace_back(
            PlainAction{.verb = verb,
                        .label = uses(verb, field::label) ? label_ : "",
                        .name = std::move(name),
                        .player = uses(verb, field::player) ? random_.below(habits_.players) : 0});
    }

    PlainAction& attach(const std::string& slot, std::int64_t count) {
        PlainAction& action = add(Verb::attach, slot);
        action.amount = count;
        return action;
    }

    void supply(const MaterialSpec& entry, std::int64_t needed) {
        const PlainStack* stack = site_->stack(entry.slot);
        const bool is_spoilt = stack != nullptr && stack->ruined && !random_.one_in(4);
        if (is_spoilt) add(Verb::detach, entry.slot);
        const std::int64_t there = stack == nullptr || is_spoilt ? 0 : stack->count;
        const SlotSpec* slot = site_->slot(entry.slot);
        const std::int64_t room = slot != nullptr && slot->stack_max > 0 ? slot->stack_max - there : number_max;
        const std::int64_t wanted = (needed - there) * random_.pick({1, 4}) - (is_careless() ? 1 : 0);
        if (there < needed) attach(entry.slot, std::max<std::int64_t>(1, std::min(wanted, room)));
    }

    void work(Verb verb, const std::string& name, const std::string& tool) {
        PlainAction& action = add(verb, name);
        action.tool = tool;
        action.begun = random_.percent(habits_.begun_percent);
        if (action.begun && !random_.one_in(3)) add(Verb::wait).amount = random_.pick({7499, 7500, 15000, 15000});
    }

    const PlainWorld& world_;
    const ContentSpec& content_;
    const PlainHabits& habits_;
    Random& random_;
    std::string label_;
    const PlainStructure* site_ = nullptr;
};

struct PlainOdds {
    void (PlainMove::*move)();
    bool needs_site;
    std::uint32_t percent_of_runs;
    std::uint32_t weight_max;
};

constexpr std::array<PlainOdds, 15> plain_odds = {{
    {&PlainMove::wait, false, 50, 16},
    {&PlainMove::disturb_network, false, 15, 20},
    {&PlainMove::save_or_load, false, 20, 3},
    {&PlainMove::change_player, false, 25, 12},
    {&PlainMove::dismantle, true, 50, 24},
    {&PlainMove::destroy, true, 30, 16},
    {&PlainMove::repair, true, 30, 16},
    {&PlainMove::raid, true, 60, 24},
    {&PlainMove::use_gate, true, 40, 24},
    {&PlainMove::use_wire, true, 25, 16},
    {&PlainMove::move_items, true, 30, 16},
    {&PlainMove::get_in_the_way, true, 20, 8},
    {&PlainMove::race, true, 20, 8},
    {&PlainMove::abandon, true, 25, 32},
    {&PlainMove::try_anything, true, 40, 20},
}};

PlainOdds spin(const PlainHabits& habits, Random& random) {
    std::uint32_t turn = random.below(256);
    for (std::size_t kind = 0; kind < plain_odds.size(); ++kind) {
        if (turn < habits.weights[kind]) return plain_odds[kind];
        turn -= habits.weights[kind];
    }
    return {&PlainMove::build, true};
}

}  // namespace

PlainHabits::PlainHabits(const Content& content, const Subjects& subjects, Random random)
    : sites(random.pick({1U, 1U, 1U, 2U, 3U})),
      players(random.pick({1U, 1U, 2U, 3U})),
      careless_percent(random.pick({0U, 2U, 5U, 20U})),
      begun_percent(random.pick({0U, 0U, 0U, 10U, 50U})) {
    std::size_t things = tile_labels;
    const std::size_t turn = random.below(subjects.turns());
    if (turn < subjects.structures.size()) {
        type = content[subjects.structures[turn]].spec->name;
        things = content[subjects.structures[turn]].parts.size() + 4;
    }
    if (type.empty() || random.one_in(8)) {
        for (const TileTypeIndex tile : subjects.tiles) tile_types.push_back(content[tile].name);
    }
    for (const PlainOdds& odds : plain_odds) {
        weights.push_back(random.percent(odds.percent_of_runs) ? 1 + random.below(odds.weight_max) : 0);
    }
    length = things * random.pick({4, 8, 16, 32});
}

std::vector<PlainAction> plain_move(const PlainWorld& world, const PlainHabits& habits, Random& random) {
    PlainMove move(world, habits, random);
    const PlainOdds chosen = spin(habits, random);
    if (chosen.needs_site && !habits.tile_types.empty() && (habits.type.empty() || random.one_in(2))) {
        move.use_tiles();
    } else if (!chosen.needs_site || move.go_to_a_site()) {
        (move.*chosen.move)();
    }
    if (move.actions.empty()) move.wait();
    return std::move(move.actions);
}

Action in_numbers(const PlainAction& action, const Content& content) {
    const Vocabulary& names = content.names();
    const Verb verb = action.verb;
    Action numbered{.verb = verb,
                    .begun = action.begun,
                    .player = id_at<PlayerIndex>(action.player),
                    .client = id_at<ClientIndex>(action.client),
                    .label = id_at<Label>(action.label.empty() ? 0 : std::stoul(action.label)),
                    .tool = action.tool.empty() ? ToolIndex::none : *names.tools.find(action.tool),
                    .amount = action.amount,
                    .ruined = action.ruined,
                    .rotation = action.rotation,
                    .code = action.code,
                    .health = action.health,
                    .pose = action.pose,
                    .cell = action.cell};
    if (uses(verb, field::type)) numbered.type = *names.types.find(action.name);
    if (uses(verb, field::tile_type)) numbered.tile_type = *names.tile_types.find(action.name);
    if (uses(verb, field::part)) numbered.part = names.parts.find(action.name).value_or(PartName::unknown);
    if (uses(verb, field::slot)) numbered.slot = names.slots.find(action.name).value_or(SlotName::unknown);
    if (uses(verb, field::zone)) numbered.zone = names.zones.find(action.name).value_or(ZoneName::unknown);
    return numbered;
}

}  // namespace stockade::test
