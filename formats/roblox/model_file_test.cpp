#include "formats/roblox/model_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "formats/roblox/rojo.hpp"
#include "testing/files.hpp"

namespace stockade::roblox {
namespace {

using testing::HasSubstr;

std::string model_seed(const std::string& name) { return read_file(test::source_path("corpora/seeds/roblox_" + name)); }

InstanceTree tree_of(std::string bytes) {
    InstanceTree tree;
    add_model(tree, InstanceId::root, std::move(bytes), "m");
    return tree;
}

std::string model_error(const std::string& bytes) {
    return test::error_of([&] { tree_of(bytes); });
}

/// A line for each instance under `path`, with what it holds.
std::string listing_of(const InstanceTree& tree, std::string_view path) {
    std::string text;
    for (const InstanceId id : tree.descendants(tree.find(InstanceId::root, path).value())) {
        const Instance& one = tree[id];
        text += fmt::format("{} {} {} {} {}\n", one.class_name, one.name, one.number,
                            fmt::join(one.size.value_or(Size{}), "x"), one.text);
    }
    return text;
}

TEST(RobloxModel, EveryFormOfOneKitGivesTheSameInstances) {
    const std::string in_place = "ReplicatedStorage/BuildingSystem";
    const std::string expected =
        listing_of(read_project(test::source_path("corpora/tiles/kit/default.project.json")).tree, in_place);
    EXPECT_THAT(
        expected,
        HasSubstr(
            "Part StoneWall 0 12x8x0.5 \nStringValue ObjectType 0 0x0x0 StoneWall\nNumberValue StartingRotation 180"));
    for (const char* name : {"xml/kit.rbxmx", "binary/plain.rbxm", "binary/lz4.rbxm"}) {
        EXPECT_EQ(listing_of(tree_of(model_seed(name)), "BuildingSystem"), expected) << name;
    }
    for (const char* name : {"xml/place.rbxlx", "binary/zstd.rbxl"}) {
        EXPECT_EQ(listing_of(tree_of(model_seed(name)), in_place), expected) << name;
    }
}

TEST(RobloxModel, AFileCutShortIsRefused) {
    for (const char* name : {"xml/kit.rbxmx", "binary/plain.rbxm", "binary/lz4.rbxm", "binary/zstd.rbxl"}) {
        const std::string bytes = model_seed(name);
        for (std::size_t size = 24; size + 1 < bytes.size(); size += 7) {
            ASSERT_THAT(model_error(bytes.substr(0, size)), HasSubstr("is damaged")) << name << " cut to " << size;
        }
    }
}

TEST(RobloxModel, OtherDamageNamesItsCause) {
    const auto changed = [](const std::string& name, std::string_view after, std::size_t distance,
                            std::string_view bytes) {
        std::string seed = model_seed(name);
        return seed.replace(seed.find(after) + distance, bytes.size(), bytes);
    };
    std::string nested = "<roblox>";
    for (std::size_t depth = 0; depth <= instance_depth_max; ++depth) nested += "<Item class='Folder'>";
    for (std::size_t depth = 0; depth <= instance_depth_max; ++depth) nested += "</Item>";
    const std::vector<std::pair<std::string, const char*>> cases = {
        {"", "the file is empty"},
        {"<html/>", "not a Roblox place or model"},
        {nested + "</roblox>", "nested more than 1000 deep"},
        {changed("xml/kit.rbxmx", "<X>12", 3, "1,"), "m:7:"},
        {changed("binary/plain.rbxm", "\r\n", 0, "\n"), "changed as if it were text"},
        {changed("binary/plain.rbxm", "<roblox!", 23, "\x7F"), "more than 2000000 instances"},
        {changed("binary/plain.rbxm", "END", 0, "PRNT"), "does not give each instance one parent"},
        {changed("binary/lz4.rbxm", "INST", 11, "\x7F"), "size is impossible"},
        {changed("binary/lz4.rbxm", "INST", 8, "\x7F"), "cannot be unpacked"},
        {changed("binary/zstd.rbxl", "INST", 8, "\x7F"), "cannot be unpacked"},
    };
    for (const auto& [bytes, message] : cases) EXPECT_THAT(model_error(bytes), HasSubstr(message));
}

TEST(RojoProject, FilesBecomeInstancesByTheirNames) {
    TemporaryFolder folder;
    const auto project = folder.write("default.project.json", R"({"name": "P", "globIgnorePaths": ["**/*.spec.lua"],
        "tree": {"$path": "Src", "Far": {"$path": "../elsewhere"}}})");
    folder.write("src/A/init.luau", "a");
    folder.write("src/A/B.spec.lua", "");
    folder.write("src/C/init.meta.json", R"({"className": "Part", "properties": {"Size": {"Vector3": [1, 2, 3]}}})");
    folder.write("src/C/D.txt", "d");
    folder.write("src/E.json", R"({"x": [1, null]})");
    folder.write("src/F.server.lua", "f");
    folder.write("src/README.md", "");
    const Project read = read_project(project);
    EXPECT_EQ(listing_of(read.tree, "P"),
              "ModuleScript A 0 0x0x0 a\nPart C 0 1x2x3 \nStringValue D 0 0x0x0 d\n"
              "ModuleScript E 0 0x0x0 return {[\"x\"] = {1, nil, }, }\nScript F 0 0x0x0 \nFolder Far 0 0x0x0 \n");
    EXPECT_THAT(read.absent_paths, testing::ElementsAre("../elsewhere"));

    folder.write("default.project.json", R"({"tree": {"$path": "default.project.json"}})");
    EXPECT_THAT(test::error_of([&] { read_project(project); }), HasSubstr("includes itself"));
}

TEST(RojoProject, TheOrderOfAFolderDoesNotChooseItsProjectFile) {
    for (const bool is_json_first : {false, true}) {
        TemporaryFolder folder;
        if (is_json_first) folder.write("default.project.json", "{}");
        folder.write("other.project.json", "{}");
        folder.write("default.project.jsonc", "{}");
        const auto project = folder.write("default.project.json", "{}");
        EXPECT_EQ(project_file_in(project.parent_path()), project);
    }
}

}  // namespace
}  // namespace stockade::roblox
