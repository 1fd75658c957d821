// The rapidcheck properties. A counterexample is printed as a scenario, and saved with its content.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <string>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/archive.hpp"
#include "formats/config/writer.hpp"
#include "formats/lua/tile_table.hpp"
#include "fuzz/generators/generator.hpp"
#include "properties/checker.hpp"
#include "properties/invariants/factories.hpp"
#include "properties/reference/lockstep.hpp"
#include "properties/state/in_names.hpp"
#include "testing/files.hpp"
#include "testing/harness/dice.hpp"
#include "testing/harness/generated_content.hpp"
#include "testing/harness/named_action.hpp"
#include "testing/harness/state_machine.hpp"

namespace stockade::test {
namespace {

// Unless told otherwise, every property of this program tries the same few cases.
// NOLINTNEXTLINE(concurrency-mt-unsafe): there are no threads yet
[[maybe_unused]] const int default_parameters = setenv("RC_PARAMS", "seed=1 max_success=60", 0);

std::string as_scenario(const Log& log) {
    if (!log.header.setup.content) return "";
    const auto path = std::filesystem::path(STOCKADE_COUNTEREXAMPLES) /
                      testing::UnitTest::GetInstance()->current_test_info()->name() / "counterexample.scenario";
    std::filesystem::remove_all(path.parent_path());
    std::filesystem::create_directories(path.parent_path());
    write_log(log, path);
    return "# " + path.string() + "\n" + read_file(path);
}

void expect_no_counterexample(const StateMachine& machine) {
    const StateMachineResult result = check_state_machine(machine);
    EXPECT_TRUE(result.failure.empty()) << result.failure << '\n' << as_scenario(result.counterexample);
    EXPECT_GT(result.actions, 0U);
}

TEST(StateMachine, StockContentMatchesTheReferenceAndBreaksNoInvariant) {
    const LogHeader stock = header_for(load_content({}), {}, RuleSet::standard);
    const auto under_any_rules = [&](Random& random) {
        LogHeader header = stock;
        header.setup.rules = random.pick({RuleSet::standard, RuleSet::dayz_1_29});
        return header;
    };
    expect_no_counterexample({under_any_rules, with_reference()});
}

TEST(StateMachine, GeneratedContentMatchesTheReference) {
    expect_no_counterexample({any_header, that_hold_for_any_content(with_reference())});
}

TEST(StateMachine, AFallenGateThatIsAlsoTheBaseLosesItsLock) {
    const PartSpec post{.name = "wall_base_down", .main_part = "main", .id = 1, .build_tools = 1};
    PartSpec door{.name = "door",
                  .main_part = "main",
                  .id = 2,
                  .is_base = true,
                  .is_gate = true,
                  .required = {post.name},
                  .build_tools = 1};
    door.platform_support = "level";
    const StructureSpec hut{.name = "Hut",
                            .kit = "HutKit",
                            .parts = {post, door},
                            .slots = {{"Att_CombinationLock", "CombinationLock", 1}},
                            .zones = {{.name = post.name, .health = hit_point, .components = {post.name}}}};
    const WorldSetup setup = header_of({.structures = {hut}, .tools = {{"Saw", 1, 1}}}, RuleSet::dayz_1_29).setup;
    Checker checker(setup, that_hold_for_any_content(with_reference()));
    const Content& content = *setup.content;
    for (const Action& action :
         {named_action(content, Verb::place, hut.name), named_action(content, Verb::build, post.name, "Saw"),
          named_action(content, Verb::build, door.name, "Saw"),
          named_action(content, Verb::attach, hut.slots[0].name, "", 1),
          named_action(content, Verb::damage, post.name, "", hit_point)})
        ASSERT_EQ(checker.apply(action), Verdict::accepted);
    const auto is_a_loss = [](const Event& event) { return event.kind == EventKind::lost; };
    EXPECT_EQ(std::ranges::count_if(checker.world().events(), is_a_loss), 1);
    EXPECT_EQ(checker.violations().size(), 0U);
}

/// A world that remembers how it came to be.
struct Game {
    explicit Game(const LogHeader& header) : log{header}, world(header.setup) {}

    Verdict apply(const Action& action) {
        log.steps.push_back({action});
        return world.apply(action);
    }

    Verdict apply(Verb verb, const std::string& name = "", const std::string& tool = "", std::int64_t amount = 0) {
        return apply(named_action(world.content(), verb, name, tool, amount));
    }

    /// The start of one of the campaign's runs.
    void play(Random& random, std::size_t steps) {
        Generator generator(world.setup(), PlayedTypes::all_of(world.content()));
        generator.start_run(0, random.next());
        while (steps-- > 0) apply(generator.next(world));
    }

    std::set<std::string> standing() const { return in_names(*world.structures().find({})).built; }

    void require(bool holds, const std::string& claim) const {
        if (!holds) RC_FAIL("it is not so that " + claim + "\n" + as_scenario(log));
    }

    Log log;
    World world;
};

std::size_t any_length() { return *rc::gen::inRange<std::size_t>(1, 400); }

/// A type whose parts need no materials, and fall to one point of damage.
class Sketch {
public:
    PartSpec& add(const std::string& name, std::vector<std::string> required = {}) {
        type_.zones.push_back({.name = name, .health = hit_point, .components = {name}});
        const auto id = static_cast<std::int32_t>(type_.parts.size() + 1);
        return type_.parts.emplace_back(
            PartSpec{.name = name, .main_part = "main", .id = id, .required = std::move(required), .build_tools = 1});
    }

    /// With every part built, in order.
    Game built(RuleSet rules) const {
        Game game(header_of({.structures = {type_}, .tools = {{"Saw", 1, 1}}}, rules));
        game.apply(Verb::place, type_.name);
        for (const PartSpec& part : type_.parts) {
            game.require(game.apply(Verb::build, part.name, "Saw") == Verdict::accepted, "every part can be built");
        }
        return game;
    }

private:
    StructureSpec type_{.name = "Sketch", .kit = "SketchKit"};
};

RC_GTEST_PROP(HeadlineRules, SyncMasksRoundTripThroughPersistence, ()) {
    const auto ids = *rc::gen::container<std::set<int>>(*rc::gen::inRange<std::size_t>(1, 40),
                                                        rc::gen::resize(rc::kNominalSize, rc::gen::inRange(1, 94)));
    Random random = any_dice();
    Sketch sketch;
    for (const int id : ids) sketch.add("p" + std::to_string(id)).id = id;
    Game game = sketch.built(random.pick({RuleSet::standard, RuleSet::dayz_1_29}));

    std::set<std::string> left;
    for (const std::string& part : game.standing()) {
        if (random.one_in(3)) {
            game.apply(Verb::damage, part, "", hit_point);
        } else {
            left.insert(part);
        }
    }
    game.apply(Verb::restart);
    game.require(game.standing() == left, "a restart keeps exactly the parts that stood");
}

RC_GTEST_PROP(HeadlineRules, ARestoredSnapshotHasTheSameFuture, ()) {
    Random random = any_dice();
    Game game(any_header(random));
    Generator generator(game.world.setup(), PlayedTypes::all_of(game.world.content()));
    generator.start_run(0, random.next());
    for (std::size_t past = any_length(); past > 0; --past) game.apply(generator.next(game.world));

    World restored(game.world.setup());
    restored.restore(game.world.snapshot());
    for (std::size_t future = any_length(); future > 0; --future) {
        const Action action = generator.next(game.world);
        const bool has_same_verdict = game.apply(action) == restored.apply(action);
        game.require(has_same_verdict && game.world.hash() == restored.hash(),
                     "the last step is the same after restoring");
    }
    game.require(game.world.snapshot() == restored.snapshot(), "both end with the same snapshot");
}

RC_GTEST_PROP(HeadlineRules, CascadesAreCompleteAndMinimal, ()) {
    Random random = any_dice();
    const RuleSet rules = random.pick({RuleSet::standard, RuleSet::dayz_1_29});
    const std::size_t count = *rc::gen::inRange<std::size_t>(1, 94);
    const std::string raided = "p" + std::to_string(random.below(count / 2));

    Sketch sketch;
    std::set<std::string> survivors;
    for (std::size_t index = 0; index < count; ++index) {
        const std::string name = "p" + std::to_string(index);
        std::vector<std::string> required(index == 0 ? 0 : random.below(3));
        for (std::string& earlier : required) earlier = "p" + std::to_string(random.below(index));
        const auto brings_it_down = [&](const std::string& support) {
            return rules == RuleSet::standard ? !survivors.contains(support) : support == raided;
        };
        if (name != raided && std::ranges::none_of(required, brings_it_down)) survivors.insert(name);
        sketch.add(name, required);
    }
    Game game = sketch.built(rules);
    game.apply(Verb::damage, raided, "", hit_point);
    game.require(game.standing() == survivors, "what rested on the raided part fell, and nothing else");
}

RC_GTEST_PROP(HeadlineRules, AGateIsSparedExactlyWhileAFrameStands,
              (bool lower_stands, bool upper_stands, bool is_dayz)) {
    Sketch sketch;
    for (const char* name : {"post", "wall_base_down", "wall_base_up"}) sketch.add(name);
    sketch.add("door", {"post"}).is_gate = true;
    sketch.add("latch", {"door"});
    sketch.add("lintel", {"post"});
    Game game = sketch.built(is_dayz ? RuleSet::dayz_1_29 : RuleSet::standard);
    if (!lower_stands) game.apply(Verb::damage, "wall_base_down", "", hit_point);
    if (!upper_stands) game.apply(Verb::damage, "wall_base_up", "", hit_point);
    game.apply(Verb::damage, "post", "", hit_point);

    const bool is_spared = lower_stands || upper_stands;
    game.require(game.standing().contains("door") == is_spared, "the gate stands just when a frame does");
    game.require(game.standing().contains("latch") == (is_spared || is_dayz), "the cascade stops at a spared gate");
    game.require(!game.standing().contains("lintel"), "only a gate is spared");
}

RC_GTEST_PROP(HeadlineRules, TilesConnectWithTwoSharedPointsAndNotWithOne, ()) {
    // In the point order, a column's top is two bits above its bottom.
    constexpr std::uint64_t bottom_points = 0x249249;
    Random random = any_dice();
    const std::uint64_t tops = random.next() & bottom_points;
    const std::uint64_t bottoms = random.next() & bottom_points;
    Game game(header_of({.tiles = {{"Lower", 0, bottom_points | tops << 2}, {"Upper", 0, bottoms}}}));
    const auto turn = id_at<Rotation>(random.below(rotation_count));
    const Cell cell{random.between(-99, 99), 0, random.between(-99, 99)};

    game.apply({.verb = Verb::tile, .rotation = turn, .cell = cell});
    const Verdict verdict = game.apply({.verb = Verb::tile,
                                        .label = Label{1},
                                        .tile_type = TileTypeIndex{1},
                                        .rotation = turn,
                                        .cell = {cell.x, 1, cell.z}});
    const int shared = std::popcount(tops & bottoms);
    game.require(verdict == (shared >= 2 ? Verdict::accepted : Verdict::unsupported),
                 "two shared points hold a tile, and fewer do not");
    game.apply({.verb = Verb::remove});
    game.require(game.world.grid().size() == 0, "the upper tile falls with the lower");
}

RC_GTEST_PROP(RoundTrips, ScenariosAndLogsGiveBackTheirActionsAndTheirWorld, (bool is_binary)) {
    Random random = any_dice();
    Game game(any_header(random));
    game.play(random, any_length());
    const TemporaryFolder folder;
    const std::filesystem::path path = folder.path() / (is_binary ? "game.stlog" : "game.scenario");
    write_log(game.log, path);

    const Log read = read_all(*open_log(path));
    Game again(read.header);
    for (const Step& step : read.steps) again.apply(step.action);
    std::vector<Action> actions = read.actions();
    for (Action& action : actions) action = translate(action, again.world.content(), game.world.content());
    game.require(actions == game.log.actions(), "every member of every action comes back");
    game.require(again.world.hash() == game.world.hash(), "it replays to the same hash once written and read");
}

/// A member that stays at its default comes back even if it is never written.
ContentSpec with_every_member_set(ContentSpec content, Random& random) {
    const auto any_place = [&] { return SourceLocation{"some.cfg", random.between(1, 99)}; };
    for (StructureSpec& type : content.structures) {
        type.where = any_place();
        for (ZoneSpec& zone : type.zones) zone.where = any_place();
        for (PartSpec& part : type.parts) {
            part.display_name = "The " + part.name;
            part.show_on_init = random.one_in(2);
            part.material_type = random.between(0, 5);
            part.collision_corners = {{random.between(-99, 99), 1, 2}, {3, 4, 5}};
            part.where = any_place();
            for (MaterialSpec& material : part.materials) material.where = any_place();
        }
    }
    for (TileSpec& tile : content.tiles) {
        tile.asset_offset = {500 * random.between(-9, 9), 1000, -250};
        tile.starting_rotation = 90 * random.between(0, 3);
        tile.health = random.between(1, 500) * hit_point;
        tile.where = any_place();
    }
    return content;
}

RC_GTEST_PROP(RoundTrips, ContentComesBackFromConfigsTileTablesAndArchives, ()) {
    Random random = any_dice();
    const ContentSpec content = with_every_member_set(any_content(random), random);

    ContentSpec archived;
    from_bytes(to_bytes(content), archived);
    RC_ASSERT(archived == content);

    ContentSpec read = load_config_text(write_config(content), false).spec;
    read.tiles = read_tile_table(write_tile_table(content.tiles), "tiles.lua").tiles;
    RC_ASSERT(without_locations(read) == without_locations(content));
}

}  // namespace
}  // namespace stockade::test
