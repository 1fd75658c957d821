#include "replay/admin_log/script_errors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "formats/load_content.hpp"
#include "replay/admin_log/wording.hpp"
#include "replay/log.hpp"

namespace stockade::admin_log {
namespace {

using testing::ElementsAre;

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

/// "time: summary [stack] +repeats" for each error in building code.
std::vector<std::string> building_errors_in(const NamedFiles& files, Disclosure disclosure = Disclosure::everything) {
    static const LogHeader header = header_for(load_content({}), {}, RuleSet::dayz_1_29);
    ScriptErrors errors(*header.setup.content);
    for (const auto& [name, text] : files) errors.read({name, text}, 0);
    errors.finish();
    const Sources sources;
    std::vector<std::string> told;
    for (const ScriptError& kept : errors.kept()) {
        const ScriptError error = Redactor(sources, disclosure).error(kept);
        told.push_back(fmt::format("{}: {} [{}] +{}", error.time ? format_time(*error.time) : "undated",
                                   summary_of(error), fmt::join(error.stack, "; "), error.repeats));
    }
    return told;
}

constexpr std::string_view gate_error =
    "NULL pointer to instance\r\nClass:      'MyGate'\r\nEntity id:7\r\n\r\nFunction: 'Open'\r\nStack trace:\r\n"
    "Mod/4_World/alarm.c:18\r\nscripts/4_World/entities\\fence.c:15\r\n\r\n";

std::string gate_error_told(std::string_view time, int repeats = 0) {
    return fmt::format(
        "{}: NULL pointer to instance in MyGate.Open [Mod/4_World/alarm.c:18; scripts/4_World/entities\\fence.c:15] "
        "+{}",
        time, repeats);
}

NamedFiles one_error_in_three_files() {
    return {
        {"script_2024-03-05_23-00-00.log", fmt::format("SCRIPT       : ready\nSCRIPT    (E): {}", gate_error)},
        {"crash_2024-03-05_23-00-00.log", fmt::format("-----\nHOST, 06.03 2024 0:00:07\n{}Runtime mode\n", gate_error)},
        {"server.RPT", fmt::format("Current time:  2024/03/05 23:00:00\n 0:00:07.25 SCRIPT    (E): {}", gate_error)}};
}

TEST(ScriptErrors, AreReadFromEachKindOfFile) {
    const NamedFiles files = one_error_in_three_files();
    EXPECT_THAT(building_errors_in({files[0]}), ElementsAre(gate_error_told("undated")));
    EXPECT_THAT(building_errors_in({files[1]}), ElementsAre(gate_error_told("2024-03-06 00:00:07")));
    EXPECT_THAT(building_errors_in({files[2]}), ElementsAre(gate_error_told("2024-03-06 00:00:07")));
}

TEST(ScriptErrors, OneThatThreeFilesHoldIsToldOnce) {
    EXPECT_THAT(building_errors_in(one_error_in_three_files()), ElementsAre(gate_error_told("2024-03-06 00:00:07")));
}

TEST(ScriptErrors, RepeatsAreCountedForFiveSeconds) {
    std::string text;
    for (const char* time : {"18:00:00", "18:00:05", "18:00:06"})
        text += fmt::format("{} SCRIPT (E): {}", time, gate_error);
    EXPECT_THAT(building_errors_in({{"script_2024-03-05_17-00-00.log", text}}),
                ElementsAre(gate_error_told("2024-03-05 18:00:00", 1), gate_error_told("2024-03-05 18:00:06")));
}

TEST(ScriptErrors, NewerHeadingsAndDumpedStacksAreRead) {
    const std::string text =
        "18:00:00.1 SCRIPT    (E): Virtual Machine Exception\n\nReason: Index out of bounds\n\nStack trace:\n"
        "Mod/watchtower.c:7 Function Climb\n"
        "18:01:00.1 SCRIPT    (E):    -- Stack trace --\n\n18:01:00.1 SCRIPT    (E):    Log() Mod/totem.c : 40\n"
        "18:01:00.2 Player connected from C:/a.c:1\n";
    EXPECT_THAT(building_errors_in({{"a_2024-03-05_17-00-00.RPT", text}}),
                ElementsAre("2024-03-05 18:00:00: Index out of bounds [Mod/watchtower.c:7 Function Climb] +0",
                            "2024-03-05 18:01:00: an error [Mod/totem.c:40 Function Log] +0"));
}

TEST(ScriptErrors, OnlyBuildingCodeCounts) {
    const auto counts = [](std::string_view frame) {
        return !building_errors_in({{"script.log", fmt::format("SCRIPT (E): oops\nStack trace:\n{}\n", frame)}})
                    .empty();
    };
    for (const char* frame : {R"(a\ActionBuildPart.c:1)", "a/basebuildingbase/hut.c:1", "a/bbp_door.c:1"})
        EXPECT_TRUE(counts(frame)) << frame;
    for (const char* frame : {"BaseBuildingPlus/4_World/playerbase.c:1", "a/selfdefence.c:1", "a/carscript.c:1"})
        EXPECT_FALSE(counts(frame)) << frame;
}

TEST(ScriptErrors, AnonymisingLeavesNoMessageOfAScriptsAndNoFolder) {
    const NamedFiles files = {{"script.log", "SCRIPT (E): Ann has no lock\nStack trace:\nC:\\Ann\\fence.c:1\n"}};
    EXPECT_THAT(building_errors_in(files, Disclosure::aliases), ElementsAre("undated: an error [fence.c:1] +0"));
}

TEST(ScriptErrors, KeepingNamesKeepsOnlyAModsOwnFolders) {
    const NamedFiles files = {
        {"script.log",
         "SCRIPT (E): NULL pointer to instance of Ann, 4711\nFunction: 'code 4711'\nStack trace:\n"
         "Mod/scripts/4_World/fence.c:1 Function Open\nC:/Ann/scripts/a.c:2 code 4711\n"
         "home/ann/scripts/b.c:3\nAnn typed 4711 in c.c:4\n"}};
    EXPECT_THAT(building_errors_in(files, Disclosure::names),
                ElementsAre("undated: NULL pointer to instance [Mod/scripts/4_World/fence.c:1 Function Open; a.c:2; "
                            "b.c:3; a script] +0"));
}

TEST(ScriptErrors, AFailedLoadIsToldOnceForEachStructureInEitherFormOfTime) {
    for (const std::string stamp : {"14:00:21", "2026/04/02, 14:00:21.723"}) {
        const std::string failure = fmt::format(
            "{0} !!! Scripted variables corrupted upon \"Fence\"\n{0} SCRIPT    (E): Virtual Machine Exception\n\n"
            "Reason: [EntityAI::OnStoreLoad] Scripted variables corrupted upon \"Fence\"\n\nStack trace:\na/b.c:1\n"
            "{0} !!! Scripted variables corrupted upon \"Apple\"\n",
            stamp);
        EXPECT_THAT(
            building_errors_in({{"a_2026-04-02_14-00-00.RPT", failure + failure}}),
            ElementsAre("2026-04-02 14:00:21: a saved Fence failed to load: Scripted variables corrupted [] +1"));
    }
}

}  // namespace
}  // namespace stockade::admin_log
