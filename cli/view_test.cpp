// The page itself is tested in a browser, by replay/viewer/page/tests.
#include <gmock/gmock.h>

#include "base/files.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

TEST(ViewCommand, NeverOverwritesItsLog) {
    test::TemporaryFolder folder;
    folder.write("a.scenario", "wait 1\n");
    EXPECT_EQ(test::shell("stockade view a.scenario -o ./a.scenario", folder.path()).status, 2);
    EXPECT_EQ(test::shell("stockade view - -o a.scenario < a.scenario", folder.path()).status, 2);
    EXPECT_EQ(read_file(folder / "a.scenario"), "wait 1\n");
}

TEST(ViewCommand, PutsAnImportsReportInThePageWithoutItsFolders) {
    test::TemporaryFolder folder;
    const std::string logs = test::source_path("corpora/admin-logs/my-server").string();
    const std::string command =
        "stockade import '" + logs + "' --keep-names -o a.stlog && stockade view a.stlog -o a.html";
    ASSERT_EQ(test::shell(command, folder.path()).status, 0);
    const std::string page = read_file(folder / "a.html");
    for (const char* text : {"raised Flag_Wolf", "Worth a look", "GateAlarm/scripts/4_World/fence.c:31"})
        EXPECT_NE(page.find(text), std::string::npos) << text;
    EXPECT_EQ(page.find("my-server"), std::string::npos);
}

}  // namespace
}  // namespace stockade
