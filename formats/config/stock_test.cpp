#include <gtest/gtest.h>

#include "base/files.hpp"
#include "base/json.hpp"
#include "formats/config/resolve.hpp"
#include "formats/config/writer.hpp"
#include "formats/load_content.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

Json published_form(const PartSpec& part) {
    Json materials = Json::array();
    for (const MaterialSpec& each : part.materials) {
        materials.push(Json::object(
            {{"item", each.item}, {"slot", each.slot}, {"quantity", each.quantity}, {"lockable", each.lockable}}));
    }
    Json json = Json::object({{"name", part.name}, {"main", part.main_part}, {"id", part.id}});
    json.set("is_base", part.is_base).set("is_gate", part.is_gate);
    json.set("required", Json::array(part.required)).set("conflicted", Json::array(part.conflicted));
    json.set("build", part.build_tools).set("dismantle", part.dismantle_tools).set("material_type", part.material_type);
    json.set("materials", materials).set("collision", Json::array(part.collision_points));
    json.set("display", part.display_name);
    if (!part.platform_support.empty()) json.set("platform_support", part.platform_support);
    return json;
}

Json published_form(const ZoneSpec& zone) {
    return Json::object(
        {{"name", zone.name}, {"hitpoints", zone.health / hit_point}, {"components", Json::array(zone.components)}});
}

template <class Spec>
void expect_as_published(const std::vector<Spec>& specs, const Json& published) {
    const std::vector<Json> elements = published.elements();
    ASSERT_EQ(specs.size(), elements.size());
    for (std::size_t index = 0; index < specs.size(); ++index) {
        EXPECT_EQ(published_form(specs[index]).dump_compact(), elements[index].dump_compact());
    }
}

void expect_slots_as_published(const StructureSpec& type, const Json& published, const Json& all_slots) {
    Json slots = Json::array();
    Json mountables = Json::array();
    Json groups = Json::object();
    for (const SlotSpec& slot : type.slots) {
        slots.push(slot.name);
        if (slot.mountable) mountables.push(slot.name);
        EXPECT_EQ(slot.item, all_slots[slot.name]["item"].text());
        EXPECT_EQ(slot.stack_max, all_slots[slot.name]["stack_max"].integer());
    }
    for (const SlotGroupSpec& group : type.groups) groups.set(group.name, Json::array(group.slots));
    EXPECT_EQ(slots.dump(), published["slots"].dump());
    EXPECT_EQ(mountables.dump(), published["mountables"].dump());
    EXPECT_EQ(groups.dump(), published["groups"].dump());
}

TEST(Stock, HasTheFiguresOfTheGame) {
    const std::filesystem::path path = test::shared_path("data/stock.json");
    SKIP_WITHOUT(path);
    const Json published = Json::parse(read_file(path), path);
    const ContentSpec stock = load_content({}).spec;

    Json tools = Json::object();
    for (const ToolSpec& tool : stock.tools) {
        tools.set(tool.name, Json::object({{"build", tool.builds},
                                           {"dismantle", tool.dismantles},
                                           {"hitpoints", tool.health / hit_point}}));
    }
    EXPECT_EQ(tools.dump(), published["tools"].dump());
    EXPECT_EQ(stock.declared_slots.size(), published["slots"].members().size());
    EXPECT_EQ(stock.structures.size(), published["structures"].members().size());
    for (const StructureSpec& type : stock.structures) {
        const Json facts = published["structures"][type.name];
        EXPECT_EQ(type.kit, facts["kit"].text());
        EXPECT_EQ(config::family_names.at(index_of(type.family)), facts["family"].text());
        expect_as_published(type.parts, facts["parts"]);
        expect_as_published(type.zones, facts["zones"]);
        expect_slots_as_published(type, facts, published["slots"]);
    }
}

TEST(Stock, LoadsCleanlyAndIsJudgedWhenAlone) {
    const LoadedContent content = load_content({});
    EXPECT_EQ(content.judged_structures,
              (std::vector<std::string>{"Fence", "Watchtower", "ShelterSite", "TerritoryFlag"}));
    EXPECT_EQ(content.judged_tiles.size(), 3);
    EXPECT_EQ(content.default_rules, RuleSet::standard);
    EXPECT_TRUE(content.warnings.empty());
}

TEST(ConfigWriter, WritesWhatLoadsBackTheSame) {
    ContentSpec content = load_content({}).spec;
    content.tiles.clear();
    StructureSpec odd = content.structures.front();
    odd.name = "Odd";
    odd.kit = "a \"kit\"\non two lines";
    odd.slots.front().stack_max = 7;
    odd.slots.push_back({"Undeclared", "Pebble", 3, true});
    odd.parts[1].collision_corners = {{-1500, 0, 20}, {1500, 900, -20}};
    odd.parts[1].id = -4;
    odd.parts[1].build_tools = 0xFFFF'FFFF;
    odd.parts[1].show_on_init = true;
    odd.zones[0].health = 290;
    odd.zones[1].health = number_max * hit_point - 1;
    odd.zones[1].levels = {1000, 801, 402, 3, 0};
    content.structures.push_back(odd);
    content.tools.push_back({"Odd", 0, 0, 1001});

    const LoadedContent again = load_config_text(write_config(content), false);
    EXPECT_TRUE(again.warnings.empty());
    EXPECT_TRUE(without_locations(again.spec) == without_locations(content));
}

}  // namespace
}  // namespace stockade
