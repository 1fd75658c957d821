#pragma once

#include <string>

#include "base/platform.hpp"
#include "testing/command_fixture.hpp"

namespace stockade::test {

/// Its mod has a Coop, whose floor, post, beam and roof each take two nails.
class MiniatureGame : public CommandFixture {
protected:
    MiniatureGame() {
        bring("miniature-game", "game");
        bring("scripts/cascade-finished-in-script");
    }

    /// The members start on line 3.
    void script(const std::string& members, const std::string& more = "") {
        folder.write("mod/scripts/4_World/coop.c",
                     "class CoopKit: KitBase {}\nclass Coop: BaseBuildingBase {\n" + members + "\n}\n" + more);
    }

    Json replayed(const std::string& steps) {
        folder.write("game.scenario", "content mod\nplace c Coop\nattach c Material_Nails 8\n" + steps);
        return json_of("stockade replay game.scenario --game game");
    }

    std::string told(const std::string& steps) {
        replayed(steps);
        return run("stockade replay game.scenario --game game").out;
    }
};

/// For what the miniature game lacks. Its `game` is the one that STOCKADE_GAME names.
class RealGame : public CommandFixture {
protected:
    void SetUp() override {
        const char* const game = environment_variable("STOCKADE_GAME");
        if (game == nullptr) GTEST_SKIP() << "STOCKADE_GAME is not set";
        create_directory_symlink(std::filesystem::absolute(game), folder / "game");
    }
};

}  // namespace stockade::test
