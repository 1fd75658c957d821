#include "engines/process/console_log.hpp"

#include <gmock/gmock.h>

#include "base/line_reader.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

ConsoleScenario console_scenario(const std::string& output, Disclosure disclosure = Disclosure::aliases,
                                 std::uint64_t last_line = total_max) {
    ConsoleLog log;
    log.read({"ann/console.txt", output}, last_line);
    ContentPaths paths;
    paths.engine_types = log.types();
    const LoadedContent content = load_content(paths);
    LogHeader header = header_for(content, paths, content.default_rules);
    header.files = {"console.txt"};
    return log.scenario(header, disclosure);
}

/// The lines of the scenario, without their comments.
std::vector<std::string> statements_of(const ConsoleScenario& scenario) {
    std::vector<std::string> statements;
    LineReader lines({"scenario", scenario.text});
    while (const std::optional<std::string_view> line = lines.next())
        statements.emplace_back(line->substr(0, line->substr(0, line->find('#')).find_last_not_of(' ') + 1));
    return statements;
}

TEST(ConsoleLog, ColoursChangeNothingWhereverTheyAre) {
    const std::string plain =
        console_scenario("[stockade] tile a Wall 0 0 0 rot=0 => ok\n[stockade] list => ok a\n").text;
    EXPECT_THAT(plain, HasSubstr("expect tiles a\n"));
    for (const char* coloured : {
             "\x1B[32m[stockade] tile a Wall 0 0 0 rot=0 => ok\x1B[0m\n\x1B[32m[stockade] list => ok a\x1B[0m\n",
             "\x1B[32m[stockade]\x1B[0m tile a Wall 0 0 0 rot=0 => ok\n\x1B[32m[stockade]\x1B[0m list => ok a\n",
             "[\x1B[1;38;5;2mstockade\x1B[m] tile a Wall 0 0 0 rot=0 => \x1B[32mok\n[stockade] list => ok\x1B[0m "
             "a\x1B[",
         })
        EXPECT_EQ(console_scenario(coloured).text, plain);
}

TEST(ConsoleLog, KeepsTheLastGameInWhichAnythingWasDone) {
    const std::string output =
        "[stockade] tile a Wall 0 0 0 rot=0 => ok\n[stockade] reset => ok\n"
        "[stockade] tile b Wall 1 0 0 rot=0 => no\n[stockade] hello => ok\n";
    EXPECT_THAT(statements_of(console_scenario(output)),
                ElementsAre(testing::StartsWith("tile b Wall 1 0 0"), "expect refused"));
    EXPECT_THAT(statements_of(console_scenario(output, Disclosure::aliases, 2)),
                ElementsAre(testing::StartsWith("tile a Wall 0 0 0"), "expect accepted"));
}

TEST(ConsoleLog, CountsStepsAndExpectationsAndKeepsFailedAssertions) {
    const ConsoleScenario scenario = console_scenario(
        "[stockade] tile a Wall 0 0 0 rot=0 => ok\n[stockade] hit a 5 => skip\n[stockade] remove unplaced => ok\n"
        "[stockade] hit a 5 => error oops\n[stockade] remove a\n");
    EXPECT_EQ(scenario.steps, 3U);
    EXPECT_EQ(scenario.expectations, 1U);
    ASSERT_EQ(scenario.errors.size(), 1U);
    EXPECT_EQ(scenario.errors[0].where.line, 4);
}

TEST(ConsoleLog, HidesWhatMayBePrivateAndStillPlaysTheSameGame) {
    const std::string output =
        "[stockade] place Zebedee_1 Fence => ok\n[stockade] place fence_2 Fence => ok\n"
        "[stockade] place f76561198000000001 Fence => no Quentin owns this\n"
        "[stockade] attach Zebedee_1 Att_CombinationLock code=4711 => ok\n"
        "[stockade] unlock Zebedee_1 9876 => no wrong-code\n[stockade] unlock Zebedee_1 4711 => ok\n"
        "[stockade] list => ok Zebedee_1/base Zebedee_1/Material_Nails=2\n";
    const ConsoleScenario hidden = console_scenario(output);
    for (const char* secret : {"Zebedee", "Quentin", "7656", "4711", "9876", "console"})
        EXPECT_THAT(hidden.text, Not(HasSubstr(secret)));
    EXPECT_THAT(
        statements_of(hidden),
        testing::IsSupersetOf({"place piece1 Fence", "unlock piece1 2", "unlock piece1 1", "expect built piece1 base",
                               "expect gone fence_2", "expect slot piece1 Material_Nails 2"}));
    EXPECT_THAT(hidden.text, testing::AllOf(HasSubstr("code=1 "), HasSubstr("log1.txt:5, wrong-code")));

    EXPECT_THAT(
        console_scenario(output, Disclosure::names).text,
        testing::AllOf(HasSubstr("unlock Zebedee_1 1"), HasSubstr(" console.txt:1"), Not(HasSubstr("Quentin"))));
    EXPECT_THAT(console_scenario(output, Disclosure::everything).text,
                testing::AllOf(HasSubstr("unlock Zebedee_1 4711"), HasSubstr("Quentin owns this")));
}

TEST(ConsoleLog, AMistakeIsNamedByItsLine) {
    for (const std::string line : {"tile a Wall 0.5 0 0 rot=0 => ok", "tile a Wall 0 0 0 rot=0 => true"})
        EXPECT_THAT(test::error_of([&] { console_scenario("\n[stockade] " + line); }), HasSubstr("console.txt:2:"));
}

}  // namespace
}  // namespace stockade
