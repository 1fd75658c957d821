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

TEST(Text, SuggestsOnlyANearName) {
    const std::array<std::string, 2> names = {"wall_base_down", "wall_gate"};
    EXPECT_EQ(closest_name("Wall_gtae", names), "wall_gate");
    EXPECT_EQ(closest_name("roof", names), std::nullopt);
}

}  // namespace
}  // namespace stockade
