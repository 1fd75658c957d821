// A host's own game, in process.
#include <cstring>
#include <string>

#include <stockade/rapidcheck.hpp>

#include "examples/own_game/towers.hpp"
#include "testing/command_fixture.hpp"

namespace stockade::cli {
namespace {

using testing::HasSubstr;

using HostedGame = test::CommandFixture;

TEST_F(HostedGame, TheExamplesBugIsFoundAndReplays) {
    const Json output = json_of("stockade-own-game fuzz --runs 100 --out found");
    EXPECT_THAT(outline_of(output), testing::ElementsAre("error nothing-floats"));
    EXPECT_EQ(json_of("stockade-own-game replay found/nothing-floats.scenario")["steps"], 4);
    EXPECT_EQ(run("stockade-own-game replay found").status, 1);
    EXPECT_EQ(run("stockade-faulty-game replay found").status, 0);
}

TEST_F(HostedGame, ItIsPlayedJustAsThroughAPipe) {
    const Json in_process = json_of("stockade-own-game fuzz --runs 200");
    const Json piped = json_of("stockade fuzz --runs 200 --engine 'stockade-own-game engine'");
    for (const char* key : {"findings", "actions", "reach"}) EXPECT_EQ(in_process[key], piped[key]) << key;
}

TEST_F(HostedGame, AnyFailureOfItsCodeEndsAsAShortScenarioThatReplays) {
    for (const std::string fault : {"throw", "crash", "exit", "hang"}) {
        const std::string program = "TOWERS_FAULT=" + fault + " stockade-faulty-game ";
        const Json output = json_of(program + "fuzz --runs 30 --engine-timeout 2");
        ASSERT_THAT(outline_of(output), testing::ElementsAre("error no-engine-failure")) << fault;
        folder.write("found.scenario", output["findings"][0]["scenario"].get<std::string>());
        const Json replayed = json_of(program + "replay found.scenario --engine-timeout 1");
        EXPECT_EQ(replayed["steps"], 3) << fault;
        EXPECT_EQ(replayed["violations"].size(), 1U) << fault;
    }
}

TEST_F(HostedGame, RapidcheckShrinksAFailureAndLeavesItsScenario) {
    api::GameTester tester(api::make_game<OwnGame>);
    const auto result =
        rc::detail::checkTestable([&] { api::assert_passes(tester, *api::games(tester), folder / "out"); },
                                  rc::detail::TestMetadata{}, rc::detail::TestParams{.seed = 1, .maxSuccess = 1000});
    ASSERT_TRUE(result.is<rc::detail::FailureResult>());
    const Json replayed = json_of("stockade-own-game replay out/nothing-floats.scenario");
    EXPECT_EQ(replayed["violations"].size(), 1U);
    EXPECT_LE(replayed["steps"], 6);
    EXPECT_EQ(run("ls out").out, "nothing-floats.scenario\n");
}

TEST_F(HostedGame, MutatedGamesStayWithinWhatTheGameDeclares) {
    api::GameTester tester(api::make_game<Towers<Bug::none>>);
    std::string game = "any bytes\xFF\n";
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        game = tester.mutate(game, seed, [&](std::uint8_t* bytes, std::size_t size) {
            if (size > 0) bytes[seed % size] = 0xFF;
        });
        ASSERT_EQ(game, tester.tidy(game));
        ASSERT_THAT(game, testing::Not(testing::ContainsRegex("paint [a-z]+ -|Block -?[0-9]{3}")));
        ASSERT_FALSE(tester.check(game).has_value()) << game;
    }
}

TEST_F(HostedGame, ANumberThatTheMutatorPutsInReachesTheGame) {
    api::GameTester tester(api::make_game<Towers<Bug::magic_colour>>);
    const std::string game = "tile a Block 0 0 0\ndo paint a 7\n";
    EXPECT_FALSE(tester.check(game).has_value());
    const auto put_in_the_key = [](std::uint8_t* bytes, std::size_t size) {
        constexpr std::int32_t key = 0xC0FFEE;
        std::memcpy(bytes + size - sizeof key, &key, sizeof key);
    };
    std::optional<api::Failure> failure;
    for (std::uint64_t seed = 0; seed < 20 && !failure; ++seed)
        failure = tester.check(tester.mutate(game, seed, put_in_the_key));
    ASSERT_TRUE(failure.has_value());
    EXPECT_THAT(failure->scenario, HasSubstr("do paint a 12648430"));
}

}  // namespace
}  // namespace stockade::cli
