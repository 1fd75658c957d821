#include "formats/mod/game.hpp"

#include <gtest/gtest.h>

#include "base/platform.hpp"
#include "enforce/compiler/program.hpp"

namespace stockade::enforce {
namespace {

TEST(RealGameScripts, AllParseAndResolve) {
    const char* const folder = environment_variable("STOCKADE_GAME");
    if (folder == nullptr) GTEST_SKIP() << "STOCKADE_GAME is not set";
    const std::shared_ptr<const Game> game = load_game({folder});
    for (const Build build : {Build::server, Build::client}) {
        Program program(game->syntax_of(build));
        program.compile_all(Author::game);
        EXPECT_GT(program.functions.size(), 20'000U);
        for (const Problem& each : program.problems()) {
            // Before 1.28, DayZDiag was less strict.
            if (each.kind != Problem::Kind::only_in_diag || game->version.minor >= 28)
                ADD_FAILURE() << to_string(each.where()) << ": " << each.cause;
        }
    }
}

}  // namespace
}  // namespace stockade::enforce
