// What the core takes from outside: each limit on actions, content, tiles and snapshots, from both of its sides.
#include <functional>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/archive.hpp"
#include "core/grid/builtin_tiles.hpp"
#include "core/snapshot.hpp"
#include "core/world.hpp"

namespace stockade {
namespace {

template <class Attempt>
bool is_taken(Attempt attempt) {
    try {
        attempt();
        return true;
    } catch (const Malformed&) {
        return false;
    }
}

/// A sound value, and a way to hand it to the core. Each check changes one thing in a copy.
template <class Value>
class Border {
public:
    Border(Value sound, std::function<void(const Value&)> hand_over)
        : sound_(std::move(sound)), hand_over_(std::move(hand_over)) {}

    bool takes(const std::function<void(Value&)>& change) const {
        Value changed = sound_;
        change(changed);
        return is_taken([&] { hand_over_(changed); });
    }

private:
    Value sound_;
    std::function<void(const Value&)> hand_over_;
};

// These name the value `it`, and need a `border` in scope.
#define TAKES(...) border.takes([&](auto& it) { __VA_ARGS__; })
#define EXPECT_TAKEN(...) EXPECT_TRUE(TAKES(__VA_ARGS__))
#define EXPECT_REFUSED(...) EXPECT_FALSE(TAKES(__VA_ARGS__))
#define EXPECT_LIMIT(member, last_taken, first_refused) \
    EXPECT_TAKEN((member) = (last_taken));              \
    EXPECT_REFUSED((member) = (first_refused))

constexpr Health health_max = number_max * hit_point;
constexpr Milliseconds time_max = 2 * total_max;
constexpr Label last_label{label_limit - 1};
constexpr Label label_past_the_last{label_limit};

ContentSpec hut_and_tent() {
    const StructureSpec hut{.name = "Hut",
                            .kit = "HutKit",
                            .parts = {{.name = "post", .id = 1, .materials = {{"Nail", "Nowhere", 1}}}},
                            .slots = {{"Logs", "Log", 4}},
                            .zones = {{"yard", 10 * hit_point}}};
    const StructureSpec tent{
        .name = "Tent", .family = Family::shelter_site, .kit = "TentKit", .parts = {{.name = "leather", .id = 1}}};
    return {.structures = {hut, tent}, .tools = {{"Saw", 1, 1}}, .tiles = builtin_tiles()};
}

Border<Action> border_for(const Action& sound) {
    static const Content content(hut_and_tent());
    return {sound, [](const Action& action) { validate(action, content); }};
}

TEST(Limits, OfAnActionsNumbers) {
    const Border border = border_for({.verb = Verb::wait});
    const Border custom = border_for({.verb = Verb::custom, .custom = CustomVerb{"paint"}});
    EXPECT_TRUE(custom.takes([](Action& it) { it.custom.edit().operands.assign(operands_max, {.text = "red"}); }));
    EXPECT_FALSE(custom.takes([](Action& it) { it.custom.edit().operands.assign(operands_max + 1, {.text = "red"}); }));
    EXPECT_FALSE(custom.takes([](Action& it) { it.custom.edit().name.clear(); }));
    EXPECT_FALSE(custom.takes([](Action& it) { it.custom.edit().operands = {{true, label_past_the_last}}; }));
    EXPECT_FALSE(custom.takes([](Action& it) { it.verb = id_at<Verb>(verb_count); }));
    EXPECT_LIMIT(it.amount, 0, -1);
    EXPECT_LIMIT(it.amount, number_max, number_max + 1);
    EXPECT_LIMIT(it.label, last_label, label_past_the_last);
    EXPECT_LIMIT(it.player, PlayerIndex{63}, PlayerIndex{64});
    EXPECT_LIMIT(it.client, ClientIndex{63}, ClientIndex{64});
    EXPECT_LIMIT(it.code, 0, -1);
    EXPECT_LIMIT(it.health, -1, -2);
    EXPECT_LIMIT(it.packet, 0, -1);
    EXPECT_LIMIT(it.packet, number_max - 1, number_max);
    EXPECT_LIMIT(it.pose.height, -1, -2);
    EXPECT_LIMIT(it.pose.stance, Stance::prone, Stance{3});
    EXPECT_LIMIT(it.pose.side, Side::outside, Side{2});
    EXPECT_LIMIT(it.rotation, Rotation::by_270, Rotation{4});
    EXPECT_LIMIT((it.verb = Verb::attach, it.amount), 1, 0);
    EXPECT_LIMIT((it.verb = Verb::hit, it.amount), health_max, health_max + 1);
    EXPECT_LIMIT((it.begun = true, it.verb), Verb::fold, Verb::open);
}

TEST(Limits, OfAnActionsNames) {
    const Border border = border_for({});
    EXPECT_LIMIT((it.verb = Verb::place, it.type), TypeIndex{1}, TypeIndex{2});
    EXPECT_LIMIT((it.verb = Verb::tile, it.tile_type), TileTypeIndex{2}, TileTypeIndex{3});
    EXPECT_LIMIT((it.verb = Verb::build, it.part), PartName::unknown, PartName{2});
    EXPECT_LIMIT((it.verb = Verb::detach, it.slot), SlotName::unknown, SlotName{2});
    EXPECT_LIMIT((it.verb = Verb::damage, it.zone), ZoneName::unknown, ZoneName{1});
    EXPECT_LIMIT((it.verb = Verb::build, it.tool), ToolIndex::none, ToolIndex{1});
    for (const Verb verb : {Verb::destroy, Verb::repair, Verb::hold}) {
        EXPECT_LIMIT((it.verb = verb, it.tool), ToolIndex{0}, ToolIndex::none);
    }
    Action action;
    EXPECT_THROW(from_bytes(std::string{0, static_cast<char>(verb_count)}, action), Malformed);
}

TEST(Limits, OfContent) {
    const Border<ContentSpec> border(hut_and_tent(), [](const ContentSpec& spec) { const Content content(spec); });
    EXPECT_LIMIT(it.structures[0].family, Family::territory_flag, Family{5});
    EXPECT_LIMIT(it.structures[0].zones[0].health, 1, 0);
    EXPECT_LIMIT(it.structures[0].zones[0].health, health_max, health_max + 1);
    EXPECT_LIMIT(it.structures[0].zones[0].levels[0], 1000, 1001);
    EXPECT_LIMIT(it.structures[0].zones[0].levels[4], 0, -1);
    EXPECT_LIMIT(it.tools[0].health, 1, 0);
    EXPECT_LIMIT(it.tiles[0].health, health_max, health_max + 1);
    EXPECT_LIMIT(it.structures[1].name, "Huts", "HUT");
    EXPECT_LIMIT(it.tiles[1].name, "WALL", "Wall");
    EXPECT_REFUSED(it.tools.push_back({"saw"}));
    EXPECT_REFUSED(it.structures[0].zones.resize(names_max, {"yard", 1}));
    EXPECT_TAKEN(it.structures[0].parts.resize(128));
    EXPECT_THROW(TAKES(it.structures[0].parts.resize(129)), InputError);
}

TEST(Limits, OfTerrain) {
    const Border<Heightmap> border(
        {}, [](const Heightmap& terrain) { const Grid grid({}, std::make_shared<const Heightmap>(terrain)); });
    EXPECT_LIMIT(it.width, 0, -1);
    EXPECT_LIMIT(it.width, heightmap_side_max, heightmap_side_max + 1);
    EXPECT_LIMIT(it.depth, heightmap_side_max, heightmap_side_max + 1);
    EXPECT_REFUSED(it.values = {0});
}

TEST(Limits, OfTiles) {
    Grid grid(builtin_tiles(), nullptr);
    const Border<Tile> border({.health = 1}, [&](const Tile& tile) { grid.restore(std::array{tile}); });
    EXPECT_REFUSED(it.label = label_past_the_last);
    EXPECT_LIMIT(it.type, TileTypeIndex{2}, TileTypeIndex{3});
    EXPECT_LIMIT(it.rotation, Rotation::by_270, Rotation{4});
    EXPECT_LIMIT(it.health, 1, 0);
    EXPECT_LIMIT(it.health, 100 * hit_point, 100 * hit_point + 1);
    EXPECT_LIMIT(it.cell.x, cell_limit - 1, cell_limit);
    EXPECT_LIMIT(it.cell.y, -1, -2);
    EXPECT_LIMIT(it.cell.y, 0, 1);

    EXPECT_THROW(grid.restore(std::array{Tile{.health = 1}, Tile{.cell = {5, 0, 0}, .health = 1}}), Malformed);
    EXPECT_THROW(grid.place({}, TileTypeIndex{3}, {}, {}), Malformed);
    EXPECT_THROW(grid.judge_place(TileTypeIndex{3}, {}, {}), Malformed);
    EXPECT_THROW(grid.hit({}, -1), Malformed);
    EXPECT_THROW(Grid({{.name = "Ghost", .health = 0}}, nullptr), Malformed);
    EXPECT_NO_THROW(Grid({{.name = "Glass", .health = 1}}, nullptr));
}

class SnapshotLimits : public testing::Test {
protected:
    static constexpr Milliseconds now = 1000;
    static constexpr Label hut{0};
    static constexpr Label tent{1};
    static constexpr Label wall{2};

    /// It has one of everything, with a packet in flight for each label.
    WorldSnapshot sound_snapshot() {
        for (const Action& action : {Action{.verb = Verb::wait, .amount = now},
                                     {.verb = Verb::place, .label = hut},
                                     {.verb = Verb::place, .label = tent, .type = TypeIndex{1}},
                                     {.verb = Verb::tile, .label = wall},
                                     {.verb = Verb::attach, .label = hut, .amount = 1},
                                     {.verb = Verb::damage, .label = hut, .amount = 1},
                                     {.verb = Verb::hold, .tool = ToolIndex{0}},
                                     {.verb = Verb::save},
                                     {.verb = Verb::connect}}) {
            EXPECT_EQ(world.apply(action), Verdict::accepted) << name_of(action.verb);
        }
        WorldSnapshot snapshot;
        from_bytes(world.snapshot(), snapshot);
        snapshot.saved.ground = {{ItemIndex{0}, 1}};
        return snapshot;
    }

    World world{{std::make_shared<const Content>(hut_and_tent())}};
    Border<WorldSnapshot> border{sound_snapshot(),
                                 [&](const WorldSnapshot& snapshot) { world.restore(to_bytes(snapshot)); }};
};

TEST_F(SnapshotLimits, OfWhatIsSaved) {
    EXPECT_LIMIT(it.saved.clock, 0, -1);
    EXPECT_LIMIT((it.network = {}, it.saved.clock), total_max, total_max + 1);
    EXPECT_LIMIT(it.saved.ground[0].count, 1, 0);
    EXPECT_LIMIT(it.saved.ground[0].item, ItemIndex{3}, ItemIndex{4});
    EXPECT_LIMIT(it.saved.structures[1].label, Label{3}, hut);
    EXPECT_REFUSED(it.saved.structures[1].label = wall);
    EXPECT_REFUSED(it.saved.structures[1].label = label_past_the_last);
    EXPECT_LIMIT(it.saved.structures[1].type, TypeIndex{0}, TypeIndex{2});
    EXPECT_LIMIT(it.saved.structures[1].shelter, PartIndex{0}, PartIndex{1});
    EXPECT_REFUSED(it.saved.structures[0].shelter = PartIndex{0});
    for (const std::size_t word : {0, 1, 2}) {
        EXPECT_LIMIT(it.saved.structures[0].sync.words[word], 0x7FFF'FFFF, 0x8000'0000);
    }
    EXPECT_LIMIT(it.saved.structures[0].kit_health, 0, -1);
    EXPECT_LIMIT(it.saved.structures[0].kit_health, health_max, health_max + 1);
    EXPECT_LIMIT(it.saved.structures[0].stacks[0].slot, SlotIndex{0}, SlotIndex{1});
    EXPECT_REFUSED(it.saved.structures[0].stacks[0].slot = SlotIndex{2});
    EXPECT_LIMIT(it.saved.structures[0].stacks[0].stack.count, 1, 0);
    EXPECT_LIMIT(it.saved.structures[0].stacks[0].stack.count, 4, 5);
    EXPECT_LIMIT(it.saved.structures[0].stacks[0].stack.code, 0, -1);
    EXPECT_LIMIT(it.saved.structures[0].zones[0].zone, ZoneIndex{0}, ZoneIndex{1});
    EXPECT_LIMIT(it.saved.structures[0].zones[0].health, 0, -1);
    EXPECT_LIMIT(it.saved.structures[0].zones[0].health, 10 * hit_point, 10 * hit_point + 1);
}

TEST_F(SnapshotLimits, OfWhatASaveLeavesOut) {
    EXPECT_REFUSED(++it.layout);
    EXPECT_REFUSED(it.unsaved.emplace_back());
    EXPECT_LIMIT(it.unsaved[0].built, PartSet::of(PartIndex{0}), PartSet::of(PartIndex{1}));
    EXPECT_LIMIT(it.unsaved[0].obstructed, PartSet::of(PartIndex{0}), PartSet::of(PartIndex{1}));
    EXPECT_LIMIT(it.unsaved[0].swing_ends_at, 0, -1);
    EXPECT_LIMIT(it.unsaved[0].last_action.clears_at, time_max, time_max + 1);
    EXPECT_LIMIT((it.condemned = {hut}, it.unsaved[0].deleted_at), now + 1, now);

    using Labels = std::vector<Label>;
    const auto condemn_both = [](WorldSnapshot& it) { it.unsaved[0].deleted_at = it.unsaved[1].deleted_at = now + 9; };
    EXPECT_LIMIT((condemn_both(it), it.condemned), (Labels{tent, hut}), (Labels{hut, hut}));
    EXPECT_REFUSED(condemn_both(it), it.condemned = {hut});
    EXPECT_REFUSED(condemn_both(it), it.condemned = {hut, wall});
    EXPECT_REFUSED(condemn_both(it), it.condemned = {hut, tent}, ++it.unsaved[0].deleted_at);
    EXPECT_REFUSED(it.condemned = {hut});

    const auto condemn_three = [&](WorldSnapshot& it) {
        condemn_both(it);
        it.saved.structures.push_back({.label = Label{3}});
        it.unsaved.push_back(it.unsaved[0]);
    };
    EXPECT_LIMIT((condemn_three(it), it.condemned), (Labels{hut, tent, Label{3}}), (Labels{hut, tent, hut}));
}

TEST_F(SnapshotLimits, OfPlayers) {
    EXPECT_TAKEN(it.players.resize(64));
    EXPECT_REFUSED(it.players.resize(65));
    EXPECT_LIMIT(it.players[0].tool, ToolIndex::none, ToolIndex{1});
    EXPECT_LIMIT(it.players[0].tool_health, 0, -1);
    EXPECT_LIMIT(it.players[0].box_part, PartName{1}, PartName{2});
    const auto busy = [](WorldSnapshot& it) -> Player& {
        return it.players[0] = {.work = {.verb = Verb::fold}, .work_ends_at = now + 1};
    };
    EXPECT_LIMIT(busy(it).work_ends_at, now + 1, now);
    EXPECT_LIMIT(busy(it).work.verb, Verb::mount, Verb::open);
    EXPECT_LIMIT(busy(it).work.player, PlayerIndex{0}, PlayerIndex{1});
    EXPECT_LIMIT(busy(it).work.label, last_label, label_past_the_last);
}

TEST_F(SnapshotLimits, OfClients) {
    const auto client = [](WorldSnapshot& it) -> ClientSnapshot& { return it.network.clients[0]; };
    EXPECT_LIMIT(it.network.updates_sent, total_max, total_max + 1);
    EXPECT_LIMIT(client(it).index, ClientIndex{63}, ClientIndex{64});
    EXPECT_REFUSED(it.network.clients.emplace_back());
    EXPECT_REFUSED(client(it).channels.push_back(client(it).channels[0]));
    EXPECT_LIMIT(client(it).channels[0].sent.sequence, 1, 0);
    EXPECT_LIMIT(client(it).channels[0].resend_at, now + 1, now);
    EXPECT_LIMIT(client(it).channels[0].rebuild_at, time_max, time_max + 1);
    EXPECT_LIMIT(client(it).channels[0].rebuilt_from.words[0], 0x7FFF'FFFF, 0x8000'0000);
    EXPECT_LIMIT(client(it).channels[0].sent.replica.type, TypeIndex{1}, TypeIndex{2});
    EXPECT_LIMIT(client(it).channels[0].received.label, last_label, label_past_the_last);
    EXPECT_LIMIT(client(it).in_flight[0].arrives_at, now + 1, now);
    EXPECT_REFUSED(client(it).in_flight[0].arrives_at = never);
    EXPECT_LIMIT(client(it).in_flight[0].update.label, wall, Label{3});
    EXPECT_LIMIT(client(it).in_flight[0].update.replica.kind, Replica::Kind::tile, Replica::Kind{3});
    EXPECT_LIMIT(client(it).in_flight[0].update.replica.sync.words[0], 0x7FFF'FFFF, 0x8000'0000);
    EXPECT_LIMIT(client(it).in_flight[2].update.replica.tile_type, TileTypeIndex{2}, TileTypeIndex{3});
}

TEST_F(SnapshotLimits, OfItsLengthAndVersion) {
    std::string bytes = world.snapshot();
    EXPECT_NO_THROW(world.restore(bytes));
    EXPECT_THROW(world.restore(bytes + '\0'), Malformed);
    ++bytes.front();
    EXPECT_THROW(world.restore(bytes), Malformed);
}

TEST_F(SnapshotLimits, AWorldThatIsAssignedHasTheOthersStructures) {
    World other(world.setup());
    other = world;
    ASSERT_NE(other.structures().find(tent), nullptr);
    EXPECT_EQ(other.structures().find(tent)->label(), tent);
}

TEST_F(SnapshotLimits, ADamagedLastSaveIsRefusedWhateverTheWorldHadLoaded) {
    for (const Verb before : {Verb::save, Verb::restart}) {
        EXPECT_TAKEN(static_cast<void>(it));
        EXPECT_THAT(world.events(), testing::IsEmpty());
        world.apply({.verb = before});
        EXPECT_REFUSED(it.last_save.pop_back());
        EXPECT_EQ(world.hash(), World(world.setup()).hash());
    }
}

#undef EXPECT_LIMIT
#undef EXPECT_REFUSED
#undef EXPECT_TAKEN
#undef TAKES

}  // namespace
}  // namespace stockade
