#include "base/files.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/text.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Files, AnOutputReplacesItsFileOnlyOnceItIsPublished) {
    TemporaryFolder folder;
    const std::filesystem::path path = folder.write("log", "old");
    OutputFile(path).write("abandoned");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);

    OutputFile output(path);
    output.write("new");
    EXPECT_EQ(read_file(path), "old");
    output.publish();
    EXPECT_EQ(read_file(path), "new");
}

TEST(Files, AnOutputGoesWhereItsLinksLead) {
    TemporaryFolder folder;
    create_symlink("previous", folder / "latest");
    create_symlink("runs/log", folder / "previous");
    for (const std::string text : {"when there is no file yet", "when there is one"}) {
        write_file(folder / "latest", text);
        EXPECT_EQ(read_file(folder / "runs/log"), text);
    }

    create_symlink("loop", folder / "loop");
    EXPECT_THAT(test::error_of([&] { write_file(folder / "loop", ""); }),
                AllOf(HasSubstr((folder / "loop").string()), HasSubstr("symbolic links")));
}

TEST(Files, AnInputIsNotOverwrittenUnderAnotherName) {
    TemporaryFolder folder;
    const std::array inputs = {folder.write("config.cpp", "")};
    create_symlink(inputs[0], folder / "link");
    EXPECT_THROW(refuse_overwriting(folder / "link", inputs), InputError);
    EXPECT_NO_THROW(refuse_overwriting(folder / "other", inputs));
}

TEST(Files, AServersLogIsNeverReplaced) {
    using namespace std::string_literals;
    const std::pair<std::string, std::string> logs[] = {
        {"a.ADM", ""},
        {"b.rpt", "== DayZServer_x64.exe\n"},
        {"script_2026-03-05_18-00-09.log", "SCRIPT : ready\n"},
        {"a.ADM.1", "\n\n*****\nAdminLog started on 2026-03-05 at 18:00:07\n"},
        {"console.txt", "12:00 [stockade] reset => ok\n"},
        {"wide.txt", "\xFF\xFE[\0s\0t\0o\0c\0k\0a\0d\0e\0]\0"s}};
    TemporaryFolder folder;
    for (const auto& [name, text] : logs) {
        const std::filesystem::path log = folder.write(name, text);
        create_symlink(log, folder / (name + ".link"));
        EXPECT_THROW(write_file(log, "new"), InputError) << name;
        EXPECT_THROW(write_file(folder / (name + ".link"), "new"), InputError) << name;
        EXPECT_EQ(read_file(log), text);
    }
}

TEST(Files, AnEarlierOutputIsReplacedWhateverItsName) {
    TemporaryFolder folder;
    for (const char* text : {"", "rules standard\n", "# [stockade] said\n", "{\n}\n", "<?xml ?>", "last"})
        write_file(folder / "out.log", text);
    EXPECT_EQ(read_file(folder / "out.log"), "last");
}

TEST(Files, OneThatCannotBeReadIsNamed) {
    TemporaryFolder folder;
    folder.write("large", "12345");
    for (const std::string name : {"missing", "large", "."}) {
        EXPECT_THAT(test::error_of([&] { read_file(folder / name, 4); }),
                    AllOf(HasSubstr((folder / name).string()), HasSubstr("fix: ")));
    }
}

TEST(Json, AMistakeHasItsLine) {
    EXPECT_THAT(test::error_of([] { parse_json("{\n\"a\": 1\n\"b\": 2}", "a.json"); }), HasSubstr("a.json:3"));
}

TEST(Text, CannotReorderWhatFollowsIt) {
    // In two pieces, since linters refuse a literal that holds an override.
    const std::string right_to_left = std::string("\xE2\x80") + "\xAE";
    EXPECT_EQ(printable("a" + right_to_left + "…שלום"), "a\\xe2\\x80\\xae…שלום");
    EXPECT_EQ(escape_direction_controls("a" + right_to_left + "…\xE2", "\\u"), "a\\u202e…\xE2");
}

TEST(Text, CannotSteerATerminal) { EXPECT_EQ(printable("é\x1B[2J\n\xFF"), "é\\x1b[2J\\x0a\\xff"); }

TEST(Text, CannotBeAWorkflowCommand) {
    EXPECT_EQ(printable("::error::x"), "\\x3a:error::x");
    EXPECT_EQ(printable("  ::error::x"), "  \\x3a:error::x");
    EXPECT_EQ(printable("a\n::error"), "a\\x0a::error");
    EXPECT_EQ(printable(":"), "\\x3a");
    EXPECT_EQ(printable(":a std::string"), ":a std::string");
    EXPECT_EQ(describe({{"::f", 1}, "bad", "", 2, "\t::error"}, "error"),
              "\\x3a:f:1:2: error: bad\n   \\x3a:error\n   ^");
}

TEST(Text, OnlyWellFormedUtf8HasALength) {
    const std::pair<std::string_view, std::size_t> cases[] = {
        {"", 0},      {"ab", 1},           {"Яa", 2},           {"€", 3},
        {"😀", 4},    {"\x80", 0},         {"\xE2\x82", 0},     {"\xC0\xAF", 0},
        {"\xD0z", 0}, {"\xED\xA0\x80", 0}, {"\xE0\x9F\xBF", 0}, {"\xF4\x90\x80\x80", 0}};
    for (const auto& [text, length] : cases) EXPECT_EQ(utf8_length(text), length) << printable(text);
}

TEST(Text, SuggestsOnlyANearName) {
    const std::array<std::string, 2> names = {"wall_base_down", "wall_gate"};
    EXPECT_EQ(closest_name("Wall_gtae", names), "wall_gate");
    EXPECT_EQ(closest_name("roof", names), std::nullopt);
}

}  // namespace
}  // namespace stockade
