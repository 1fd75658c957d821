#include "fuzz/generators/generator.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "core/construction/worksite.hpp"

namespace stockade {
namespace {

// In rounds of turns. The first is late, so that a very short campaign stays short, and even, since odd rounds may be
// played on generated content.
constexpr std::uint64_t first_large_build = 10;
constexpr std::uint64_t rounds_per_large_build = 128;

}  // namespace

enum class Generator::Move : std::uint8_t {
    build,
    pursue,
    dismantle,
    destroy,
    repair,
    raid,
    use_gate,
    use_wire,
    move_items,
    get_in_the_way,
    race,
    abandon,
    try_anything,
    change_player,
    place_tile,
    strike_tile,
    wait,
    disturb_network,
    save_or_load,
};

Generator::Generator(WorldSetup setup, PlayedTypes played) : setup_(std::move(setup)), played_(std::move(played)) {
    STOCKADE_ASSERT(!played_.empty());
    for (const StructureType& type : setup_.content->types()) tables_.emplace_back(type, setup_);
}

std::size_t Generator::start_run(std::uint64_t seed, std::uint64_t run) {
    Random& random = plan_.random = Random(hash_of(seed, run));
    plan_.actions.clear();
    position_ = 0;
    plan_.players = random.pick({1U, 1U, 2U, 3U});
    plan_.careless_percent = random.pick({0U, 2U, 5U, 20U});
    plan_.begun_percent = random.pick({0U, 0U, 0U, 10U, 50U});

    const std::size_t turn = run % played_.turns();
    const bool is_tiles_turn = turn == played_.structures.size();
    is_large_build_ =
        large_build_ && is_tiles_turn && run / played_.turns() % rounds_per_large_build == first_large_build;
    if (is_large_build_) return large_build_->start_run(random);

    const bool is_mixed = random.one_in(8);
    types_.clear();
    if (turn < played_.structures.size()) types_.push_back(played_.structures[turn]);
    if (is_mixed && !played_.structures.empty()) types_.push_back(random.pick(played_.structures));
    const bool has_tiles = !played_.tiles.empty() && (is_mixed || is_tiles_turn);
    tile_moves_.start_run(random, setup_, std::span(played_.tiles).first(has_tiles ? played_.tiles.size() : 0));

    next_label_ = tile_moves_.label_count();
    sites_.resize(types_.empty() ? 0 : random.pick({1, 1, 1, 2, 3}));
    for (Label& site : sites_) site = id_at<Label>(next_label_++);
    choose_moves(!sites_.empty(), has_tiles);

    // Building a part takes about four actions, and a short run leaves less to shrink.
    std::size_t things = tile_moves_.label_count();
    for (const TypeIndex type : types_) things += (*setup_.content)[type].parts.size() + 4;
    return things * random.pick({4, 8, 16, 32});
}

void Generator::choose_moves(bool has_sites, bool has_tiles) {
    struct Odds {
        Move move;
        std::uint32_t percent_of_runs;
        std::uint32_t turns_max;  ///< on the wheel
    };
    static constexpr Odds at_sites[] = {
        {Move::dismantle, 50, 24},  {Move::destroy, 30, 16},       {Move::repair, 30, 16},
        {Move::raid, 60, 24},       {Move::use_gate, 40, 24},      {Move::use_wire, 25, 16},
        {Move::move_items, 30, 16}, {Move::get_in_the_way, 20, 8}, {Move::race, 20, 8},
        {Move::abandon, 25, 32},    {Move::try_anything, 40, 20},  {Move::change_player, 25, 12}};
    static constexpr Odds everywhere[] = {
        {Move::wait, 50, 16}, {Move::disturb_network, 20, 48}, {Move::save_or_load, 20, 3}};

    Random& random = plan_.random;
    Move* free = wheel_.data();
    Move* const end = wheel_.data() + wheel_size;
    const auto add = [&](const Odds& odds) {
        if (!random.percent(odds.percent_of_runs)) return;
        free = std::fill_n(free, std::min<std::ptrdiff_t>(1 + random.below(odds.turns_max), end - free), odds.move);
    };
    std::ranges::for_each(everywhere, add);
    if (has_tiles) add({Move::strike_tile, 90, has_sites ? 16U : 64U});
    const auto has_gate = [&](TypeIndex type) { return (*setup_.content)[type].gate != PartIndex::none; };
    if (std::ranges::any_of(types_, has_gate)) add({Move::use_gate, 50, 192});
    if (has_sites) std::ranges::for_each(at_sites, add);
    Move* const first_tile = !has_tiles ? end : has_sites ? free + (end - free) / 2 : free;
    // Building at random seldom finishes a part that needs many others, when those have alternatives.
    std::fill(free, first_tile, random.one_in(4) ? Move::pursue : Move::build);
    goal_ = PartIndex::none;
    std::fill(first_tile, end, Move::place_tile);
}

void Generator::plan_move(const World& world) {
    plan_.actions.clear();
    position_ = 0;
    if (is_large_build_) return large_build_->move(plan_, world.grid());
    Random& random = plan_.random;
    Move move = random.pick(wheel_);
    if (move <= Move::try_anything) {
        move_at_site(move, world);
        if (!plan_.actions.empty()) return;
        move = Move::wait;  // there was nothing to do it to
    }
    switch (move) {
        case Move::change_player: return change_player();
        case Move::place_tile: return tile_moves_.place(plan_, world);
        case Move::strike_tile: return tile_moves_.strike(plan_, world);
        case Move::disturb_network: return disturb_network(world);
        case Move::save_or_load: plan_.add(random.pick({Verb::save, Verb::restart, Verb::crash})); return;
        default:
            plan_.add(Verb::wait).amount =
                random.pick<Milliseconds>({0, 1, 50, 99, 100, 199, 200, 250, 1000, 3000, 7500, 15000});
    }
}

void Generator::move_at_site(Move move, const World& world) {
    Random& random = plan_.random;
    Label& site = sites_[random.below(sites_.size())];
    const Structure* structure = find_site ? find_site(site) : world.structures().find(site);
    if (structure != nullptr && structure->is_shelter() && move != Move::try_anything) {
        site = id_at<Label>(next_label_++);
        structure = nullptr;
    }
    if (structure == nullptr) {
        Action& place = plan_.add(Verb::place, site);
        place.type = random.pick(types_);
        if (random.one_in(4)) place.health = random.pick({0, 1, 100, random.between(2, 99)});
        return;
    }
    if (structure->is_being_deleted() && !random.one_in(4)) {
        // A deletion is too brief for the run's other moves to put a save in it.
        if (random.one_in(8)) plan_.add(random.pick({Verb::restart, Verb::crash}));
        plan_.add(Verb::wait).amount = deletion_time - random.below(2);
        return;
    }

    SiteMoves moves(plan_, world, *structure, tables_[index_of(structure->type().index)]);
    switch (move) {
        case Move::build: return moves.build();
        case Move::pursue: return moves.pursue(goal_);
        case Move::dismantle: return moves.dismantle();
        case Move::destroy: return moves.destroy();
        case Move::repair: return moves.repair();
        case Move::raid: return moves.raid();
        case Move::use_gate: return moves.use_gate();
        case Move::use_wire: return moves.use_wire();
        case Move::move_items: return moves.move_items();
        case Move::get_in_the_way: return moves.get_in_the_way();
        case Move::race: return moves.race();
        case Move::abandon: return moves.abandon();
        default: return moves.try_anything();
    }
}

void Generator::change_player() {
    Random& random = plan_.random;
    const std::size_t tools = setup_.content->spec().tools.size();
    Action& action =
        plan_.add(random.pick({Verb::stand, Verb::stand, Verb::cancel, tools > 0 ? Verb::hold : Verb::stand}));
    action.player = plan_.any_player();
    if (action.verb == Verb::hold) {
        action.tool = id_at<ToolIndex>(random.below(tools));
        // What one piece of work wears off, or a point more or less; or about all that the tool can have.
        const Health wear = tool_wear(random.pick({Verb::build, Verb::dismantle, Verb::destroy, Verb::repair}));
        const Health edge = random.one_in(4) ? (*setup_.content)[action.tool].health : wear;
        const Health near = std::clamp<Health>(edge / hit_point + random.between(-1, 1), 0, number_max);
        action.health = random.pick({full_health, 0, static_cast<std::int32_t>(near), static_cast<std::int32_t>(near)});
    } else if (action.verb == Verb::stand && random.one_in(2)) {
        action.pose = {random.pick({Stance::erect, Stance::crouched, Stance::prone}),
                       random.pick({Side::inside, Side::outside}),
                       random.pick({right_height, 0, 2199, 2200, 4899, 4900})};
    }
}

void Generator::disturb_network(const World& world) {
    Random& random = plan_.random;
    const auto client = id_at<ClientIndex>(random.one_in(8) ? 1 : 0);
    const bool is_connected = world.network().is_connected(client);
    if (is_connected && random.one_in(3)) {
        plan_.add(Verb::wait).amount = random.pick({network_latency, resend_time, 4 * resend_time});
        return;
    }
    const Verb fault = random.pick({Verb::delay, Verb::drop, Verb::drop, Verb::duplicate, Verb::reorder});
    const Verb usual = !is_connected ? Verb::connect : random.one_in(10) ? Verb::disconnect : fault;
    Action& action = plan_.add(plan_.is_careless() ? random.pick({Verb::connect, Verb::disconnect, fault}) : usual);
    action.client = client;
    if (action.verb == Verb::delay) action.amount = random.pick<Milliseconds>({1, 60, 300, 5000});
    if (uses(action.verb, field::packet) && is_connected) {
        // It hurts most to lose the newest, which nothing makes up for, and to have the newest overtake another.
        const std::size_t count = world.network()[client].in_flight().size();
        const std::size_t worst = count - (action.verb == Verb::drop || count < 2 ? 1 : 2);
        action.packet = static_cast<std::int32_t>(count > 0 && random.one_in(2) ? worst : random.below(count));
        if (random.one_in(4)) plan_.add(Verb::wait).amount = 4 * resend_time;
    }
}

}  // namespace stockade
