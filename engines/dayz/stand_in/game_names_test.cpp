#include "engines/dayz/stand_in/game_names.hpp"

#include <string>

#include <gtest/gtest.h>

#include "base/files.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"
#include "testing/files.hpp"

namespace stockade::dayz {
namespace {

/// What the miniature game lacks once a word in one of its scripts is replaced.
std::string missing_after_renaming(const std::string& script, const std::string& word) {
    test::TemporaryFolder folder;
    copy(test::source_path("corpora/miniature-game"), folder / "game", std::filesystem::copy_options::recursive);
    std::string text = read_file(folder / "game/scripts" / script);
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word)) text.insert(at + 1, "x");
    folder.write("game/scripts/" + script, text);
    return StandIn(enforce::load_game({.game = folder / "game"})).game_names.missing();
}

TEST(GameNames, AGameThatLacksOneIsTold) {
    EXPECT_EQ(missing_after_renaming("4_World/building.c", "NoSuchWord"), "");
    EXPECT_EQ(missing_after_renaming("4_World/building.c", "m_IsBuilt"),
              "the script member ConstructionPart.m_IsBuilt, in scripts/");
    EXPECT_EQ(missing_after_renaming("4_World/actions.c", "SetupAction"),
              "the script method ActionBase.SetupAction, in scripts/");
    EXPECT_EQ(missing_after_renaming("4_World/actions.c", "ActionTarget"),
              "the script class ActionTarget, in scripts/");
}

}  // namespace
}  // namespace stockade::dayz
