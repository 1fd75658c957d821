// Each folder of corpora/script-lints is a mod over the miniature game. A line of its scripts that should get a warning
// ends in `// expect ID`, and no other line may get one.
#include "engines/dayz/lints/lints.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/platform.hpp"
#include "engines/dayz/compile_report.hpp"
#include "engines/dayz/lints/name_uses.hpp"
#include "testing/files.hpp"

namespace stockade::dayz {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAreArray;

class LintedScripts : public testing::TestWithParam<std::string> {
protected:
    LintedScripts() {
        const auto options = std::filesystem::copy_options::recursive;
        copy(test::source_path("corpora/miniature-game"), folder / "game", options);
        copy(test::source_path("corpora/script-lints/game"), folder / "game", options);
    }

    static std::filesystem::path mod(const std::string& name) {
        return test::source_path("corpora/script-lints/" + name);
    }

    std::vector<Finding> lint(const std::string& name) {
        const auto game = enforce::load_game({.game = folder / "game", .judged = {mod(name)}});
        for (const auto& error : compile_report_of(*game).errors) ADD_FAILURE() << error.message;
        return lint_scripts(*game);
    }

    std::vector<std::string> wordings(const std::string& name) {
        std::vector<std::string> lines;
        for (const Finding& each : lint(name)) lines.emplace_back(each.text() + "; " + each.fix);
        return lines;
    }

    static std::vector<std::string> expected_in(const std::string& name) {
        const std::string mark = "// expect ";
        std::vector<std::string> expected;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(mod(name))) {
            if (entry.path().extension() != ".c") continue;
            std::ifstream file(entry.path());
            std::string line;
            for (int number = 1; std::getline(file, line); ++number) {
                if (const std::size_t at = line.find(mark); at != std::string::npos)
                    expected.push_back(fmt::format("{}:{} {}", entry.path().filename().string(), number,
                                                   line.substr(at + mark.size())));
            }
        }
        return expected;
    }

    test::TemporaryFolder folder;
};

TEST_P(LintedScripts, WarnAtTheMarkedLinesAlone) {
    std::vector<std::string> found;
    for (const Finding& each : lint(GetParam())) {
        found.emplace_back(fmt::format("{}:{} {}", std::filesystem::path(each.where.file).filename().string(),
                                       each.where.line, each.id()));
    }
    EXPECT_THAT(found, UnorderedElementsAreArray(expected_in(GetParam())));
    EXPECT_THAT(found, Not(IsEmpty()));
}

INSTANTIATE_TEST_SUITE_P(Corpus, LintedScripts, testing::Values("names", "absent", "refs", "calls", "actions"),
                         [](const auto& each) { return each.param; });

TEST_F(LintedScripts, AWarningSaysWhatToWrite) {
    EXPECT_THAT(wordings("names"), Contains(R"("Hatchett" is no class in the configs, so nothing is created (also at )"
                                            R"(1 other place); write "Hatchet" if you meant that, or add it to )"
                                            "CfgVehicles"));
    EXPECT_THAT(wordings("calls"), Contains("Pen.Fall does not pass isChained on to super, so Post.Fall gets the "
                                            "default, whatever the caller gave; write super.Fall(force, isChained)"));
}

TEST_F(LintedScripts, AGameWithoutSomeConfigsMayHaveAnyStockName) {
    std::filesystem::remove_all(folder / "game/DZ/rest");
    std::vector<std::string> names;
    for (const Finding& each : lint("names")) {
        if (each.id() == "no-such-class" || each.id() == "no-such-sound-set") names.push_back(each.subject.name);
    }
    EXPECT_THAT(names, testing::UnorderedElementsAre("Coop_Kitt", "Coop_Crow_SoundSet", "Coop_Creak_SoundShader"));
}

TEST(RealGameScripts, HaveEveryFunctionThatTakesAName) {
    const char* const folder = environment_variable("STOCKADE_GAME");
    if (folder == nullptr) GTEST_SKIP() << "STOCKADE_GAME is not set";
    const auto game = enforce::load_game({.game = folder});
    Program program(game->syntax);
    for (const NamingSlot& row : naming_slots()) {
        SCOPED_TRACE(fmt::format("{}.{}", row.owner, row.function));
        Type* const owner = program.find_type(row.owner);
        ASSERT_NE(owner, nullptr);
        const std::vector<Function*> functions =
            row.owner == row.function ? program.complete(*owner).constructors
                                      : program.find_functions(owner, program.names.intern(row.function));
        EXPECT_TRUE(std::ranges::any_of(functions, [&](const Function* each) {
            if (row.slot == Holder::result) return each->result->kind == Kind::string;
            return row.slot <= each->parameters.size() && each->parameters[row.slot - 1].type->kind == Kind::string;
        }));
    }
}

}  // namespace
}  // namespace stockade::dayz
