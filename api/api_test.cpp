#include <cmath>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <stockade/world.hpp>

#include "base/files.hpp"
#include "base/json.hpp"
#include "testing/files.hpp"

namespace stockade::api {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

template <class Attempt>
std::string message_of(Attempt attempt) {
    try {
        attempt();
    } catch (const Error& error) {
        return error.what();
    }
    return "(no error)";
}

class Hosting : public testing::Test {
protected:
    void play(std::initializer_list<std::string_view> actions) {
        for (const std::string_view action : actions) EXPECT_EQ(world.apply(action).reason, "") << action;
    }
    void build_base() { play({"place f Fence", "attach f Material_WoodenLogs 2", "build f base Shovel"}); }

    Content content;
    World world{content};
    TemporaryFolder folder;
};

TEST_F(Hosting, GivesVerdictsAndStateByName) {
    build_base();
    EXPECT_EQ(world.apply("build f wall_gate Pliers").reason, "missing-required");
    play({"tile t Wall 1 0 -2 rot=90"});

    const Structure fence = world.state().structure("f").value();
    EXPECT_EQ(fence.type, "Fence");
    EXPECT_THAT(fence.built, ElementsAre("base"));
    EXPECT_THAT(fence.slots, ElementsAre(Pair("Material_WoodenLogs", 2)));
    EXPECT_THAT(fence.health, Contains(Pair("Wall_Base_Down", 12000)));
    EXPECT_THAT(world.state().structures(), ElementsAre(fence));
    EXPECT_THAT(world.state().ground(), ElementsAre(Pair("FenceKit", 1)));

    const Tile wall = world.state().tile("t").value();
    EXPECT_EQ(wall, (Tile{"t", "Wall", 1, 0, -2, 90, wall.health}));
    play({"hit t 0.5"});
    EXPECT_EQ(world.state().tiles().at(0).health, wall.health - 0.5);
    EXPECT_FALSE(world.state().structure("t") || world.state().tile("f") || world.state().tile("never"));
}

TEST_F(Hosting, OffersVariantsAndCues) {
    build_base();
    EXPECT_THAT(world.cues(), AllOf(Contains(Cue{"part-shown", "f", "base"}), Contains(Cue{"sound", "f", "log"})));
    EXPECT_THAT(world.buildable("f", "wall", "Hammer"), IsEmpty());
    play({"attach f Material_Nails 8", "attach f Material_WoodenPlanks 4"});
    EXPECT_THAT(world.buildable("f", "wall", "Hammer"), ElementsAre("wall_base_down", "wall_base_up"));
    EXPECT_THAT(world.buildable("f", "wall", ""), IsEmpty());
    EXPECT_THAT(world.buildable("g", "wall", "Hammer"), IsEmpty());
}

TEST_F(Hosting, SnapsAPlaceToTheGridAndPlacesItsModel) {
    Tile wall = snap({19.9999, 16, -0.0001, 134});
    EXPECT_EQ(wall, (Tile{.x = 0, .y = 1, .z = -1, .rotation = 90}));
    wall.type = "Wall";
    EXPECT_EQ(content.asset_pose(wall), (Pose{0, 24, -10, 90}));

    EXPECT_EQ(world.apply("tile t Wall " + std::to_string(snap({.x = 1e300}).x) + " 0 0").reason, "out-of-bounds");
    EXPECT_THAT(message_of([] { snap({.y = std::nan("")}); }), HasSubstr("not a number"));
    EXPECT_THAT(message_of([&] { content.asset_pose({.type = "Wal"}); }), HasSubstr("did you mean \"Wall\"?"));
}

TEST_F(Hosting, TellsHowFarAGateHasSwung) {
    build_base();
    play({"attach f Material_Nails 16", "attach f Material_WoodenPlanks 8", "attach f Material_MetalWire",
          "build f wall_base_down Hammer", "build f wall_base_up Hammer", "build f wall_gate Pliers", "open f",
          "wait 510"});
    EXPECT_EQ(world.gate_degrees("f"), 25.5);
    EXPECT_EQ(world.gate_degrees("never"), 0);
}

TEST_F(Hosting, RefusesBadInputAndChangesNothing) {
    const std::string before = world.snapshot();
    EXPECT_THAT(message_of([&] { world.apply("place g Fense"); }), HasSubstr("did you mean \"Fence\"?"));
    EXPECT_THAT(message_of([&] { world.apply("open g"); }), HasSubstr("no earlier `place`"));
    EXPECT_THAT(message_of([&] { world.apply(""); }), HasSubstr("the action is missing"));
    EXPECT_THAT(message_of([&] { world.apply("expect accepted"); }), HasSubstr("`expect` is not an action"));
    EXPECT_THAT(message_of([&] { world.buildable("f", "wall", "Hamer"); }), HasSubstr("did you mean \"Hammer\"?"));
    EXPECT_THAT(message_of([&] { world.buildable("f", "wall", "", 0); }), HasSubstr("no player 0"));
    EXPECT_THAT(message_of([&] { world.buildable("f", "wall", "", 65); }), HasSubstr("no player 65"));
    EXPECT_THAT(message_of([] { return Content({.rules = "standart"}); }), HasSubstr("did you mean \"standard\"?"));
    EXPECT_THAT(message_of([&] { return Content({.paths = {folder / "absent"}}); }), HasSubstr("absent"));
    EXPECT_EQ(world.snapshot(), before);
}

TEST_F(Hosting, CarriesOnFromASnapshot) {
    play({"tile t Wall 0 0 0", "remove t"});
    build_base();
    std::string snapshot = world.snapshot();
    World restored(content, snapshot);
    for (World* each : {&world, &restored}) each->apply("tile u Wall 0 0 0");
    EXPECT_EQ(restored.state().hash(), world.state().hash());
    EXPECT_EQ(restored.state().structures(), world.state().structures());

    const Content other({.paths = {test::source_path("corpora/mods/palisade")}});
    EXPECT_THAT(message_of([&] { return World(other, snapshot); }), HasSubstr("cannot be loaded"));
    EXPECT_THAT(message_of([&] { return World(content, ""); }), HasSubstr("not a whole snapshot"));
    snapshot.back() ^= 1;
    EXPECT_THAT(message_of([&] { return World(content, snapshot); }), HasSubstr("checksum"));
}

TEST_F(Hosting, RecordsFromTheMiddleOfAGame) {
    build_base();
    world.start_recording(folder / "game.stlog");
    World moved = std::move(world);
    moved.apply("attach f Material_Nails 8");
    moved.apply("open f");
    const auto replayed = [&] { return test::shell("stockade replay game.stlog --json", folder.path()); };
    moved.flush_recording();
    EXPECT_EQ(parse_json(replayed().out, "out")["steps"], 2);
    moved.finish_recording();

    const test::ShellResult result = replayed();
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.err, "");
    const Json json = parse_json(result.out, "out");
    EXPECT_EQ(std::stoull(json["hash"].get<std::string>(), nullptr, 16), moved.state().hash());
    EXPECT_EQ(json["structures"]["f"]["slots"]["Material_Nails"], 8);
}

TEST_F(Hosting, PlaysOnWhenALogCannotBeWritten) {
    EXPECT_THAT(message_of([&] { world.start_recording("/dev/full"); }), HasSubstr("cannot write it"));
    build_base();

    const auto config = folder.write("config.cpp", read_file(test::source_path("corpora/mods/palisade/config.cpp")));
    EXPECT_THAT(message_of([&] { World(Content({.paths = {config}})).start_recording(config); }),
                HasSubstr("would overwrite the input"));
}

}  // namespace
}  // namespace stockade::api
