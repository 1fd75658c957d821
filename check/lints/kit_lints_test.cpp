#include <gmock/gmock.h>

#include "base/files.hpp"
#include "check/lints/lints.hpp"
#include "formats/load_content.hpp"
#include "testing/files.hpp"
#include "testing/lints_of.hpp"
#include "testing/mod_builders.hpp"

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(KitLints, ASoundKitHasNoFindings) {
    for (const char* path : {"tiles/kit", "seeds/roblox_xml/kit.rbxmx", "seeds/roblox_binary/lz4.rbxm"}) {
        const LoadedContent content = load_content({.judged = {test::source_path("corpora") / path}});
        EXPECT_THAT(test::lints_of(content, RuleSet::standard), IsEmpty()) << path;
        EXPECT_THAT(test::omissions_in(content), IsEmpty()) << path;
    }
}

TEST(KitLints, EachFaultOfAnAssetIsFoundAtItsPath) {
    struct Case {
        std::string from;
        const char* to;
        std::vector<std::string> ids;
    };
    const std::vector<Case> cases = {
        {">StartingRotation<", ">Rotation<", {"asset-missing-child"}},
        {">ObjectType<", ">Type<", {"asset-missing-child", "no-asset"}},
        {"NumberValue", "IntValue", {"asset-wrong-class"}},
        {"\"Part\"", "\"Model\"", {"asset-wrong-class"}},
        {">180<", ">INF<", {"asset-rotation"}},
        {"Value\">StoneWall", "Value\">Stonewall", {"unknown-object-type", "no-asset"}},
        {"Value\">StoneWall", "Value\">WoodWall", {"no-asset", "duplicate-asset"}},
        {"<X>12", "<X>18", {}},
        {"<X>12", "<X>18.1", {"asset-size"}},
        {"<X>12</X><Y>8", "<X>8</X><Y>4", {}},
        {"<X>12</X><Y>8", "<X>7.9</X><Y>4", {"asset-size"}},
    };
    TemporaryFolder folder;
    for (const Case& each : cases) {
        std::string place = read_file(test::source_path("corpora/seeds/roblox_xml/place.rbxlx"));
        place.replace(place.find(each.from), each.from.size(), each.to);
        std::vector<std::string> ids;
        for (const Finding& finding :
             test::lints_of(load_content({.judged = {folder.write("place.rbxlx", place)}}), RuleSet::standard)) {
            ids.emplace_back(finding.id());
            EXPECT_THAT(finding.message, HasSubstr(std::string(finding.id()) == "no-asset"
                                                       ? "BuildingSystem/Assets"
                                                       : "ReplicatedStorage/BuildingSystem/Assets/StoneWall"));
        }
        EXPECT_THAT(ids, testing::UnorderedElementsAreArray(each.ids)) << each.to;
    }
}

TEST(KitLints, AssetsThatStayInStudioAreSaidToBeUnchecked) {
    const TemporaryFolder folder;
    copy(test::source_path("corpora/tiles/kit"), folder.path(), std::filesystem::copy_options::recursive);
    remove_all(folder / "src/Assets");
    const LoadedContent content = load_content({.judged = {folder.path()}});
    EXPECT_THAT(test::lints_of(content, RuleSet::standard), IsEmpty());
    EXPECT_THAT(test::omissions_in(content), testing::ElementsAre(HasSubstr("the tiles' assets")));
}

TEST(KitLints, ATableThatTheProjectLeavesOutIsReadWithAWarning) {
    TemporaryFolder folder;
    copy(test::source_path("corpora/tiles/kit"), folder.path(), std::filesystem::copy_options::recursive);
    folder.write("default.project.json", R"({"tree": {"$path": "source"}})");
    const LoadedContent content = load_content({.judged = {folder.path()}});
    EXPECT_THAT(content.judged_tiles, testing::ElementsAre("WoodWall", "StoneWall"));
    EXPECT_THAT(content.warnings.at(0).cause, HasSubstr("is not part of this project"));
}

}  // namespace
}  // namespace stockade
