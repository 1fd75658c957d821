#include "engines/dayz/own_moves.hpp"

#include <set>
#include <string>

#include "properties/state/in_names.hpp"
#include "testing/played_mod_fixture.hpp"

namespace stockade::dayz {
namespace {

using OwnMoves = test::PlayedMod;

TEST_F(OwnMoves, ACargoIsFilledOnlyWithToolsThatTheGameHas) {
    const WorldSetup world = open_log(folder.write("a.scenario", "needs game\ncontent mod\n"))->header().setup;
    const auto servers = std::make_shared<ServerPool>(
        enforce::GamePaths{.game = test::source_path("corpora/miniature-game"), .judged = {folder / "mod"}});
    const std::shared_ptr<Server> server = servers->borrow(world);
    ASSERT_TRUE(world.content->names().tools.find("Crowbar").has_value());
    ASSERT_FALSE(server->can_place("Crowbar"));
    const ScriptAction crate{ScriptVerb::spawn, {label_operand(Label{}), word_operand("Crate"), word_operand("1")}};
    ASSERT_EQ(server->apply(in_names(crate.to_action(), *world.content)).outcome, Outcome::accepted);

    std::set<std::string> spawned;
    for (std::uint64_t random = 0; random < 100; ++random) {
        const OwnMoveRequest request{.random = random, .first_free_label = id_at<Label>(1), .wants_a_tour = true};
        for (const Action& action : own_move(request, servers->repertoire(world), *server, *world.content)) {
            const std::optional<ScriptAction> step = as_script_action(action.custom);
            if (step && step->verb == ScriptVerb::spawn) spawned.insert(step->operands[1].text);
        }
    }
    EXPECT_THAT(spawned, testing::Contains(testing::AnyOf("Hammer", "Hatchet")));
    for (const std::string& name : spawned) EXPECT_TRUE(server->can_place(name)) << name;
}

}  // namespace
}  // namespace stockade::dayz
