#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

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
        materials.push_back(
            {{"item", each.item}, {"slot", each.slot}, {"quantity", each.quantity}, {"lockable", each.lockable}});
    }
    Json json = {{"name", part.name}, {"main", part.main_part}, {"id", part.id}};
    json["is_base"] = part.is_base;
    json["is_gate"] = part.is_gate;
    json["required"] = part.required;
    json["conflicted"] = part.conflicted;
    json["build"] = part.build_tools;
    json["dismantle"] = part.dismantle_tools;
    json["material_type"] = part.material_type;
    json["materials"] = materials;
    json["collision"] = part.collision_points;
    json["display"] = part.display_name;
    if (!part.platform_support.empty()) json["platform_support"] = part.platform_support;
    return json;
}

Json published_form(const ZoneSpec& zone) {
    return {{"name", zone.name}, {"hitpoints", zone.health / hit_point}, {"components", zone.components}};
}

template <class Spec>
void expect_as_published(const std::vector<Spec>& specs, const Json& published) {
    ASSERT_EQ(specs.size(), published.size());
    for (std::size_t index = 0; index < specs.size(); ++index) {
        EXPECT_EQ(published_form(specs[index]).dump(), published[index].dump());
    }
}

void expect_slots_as_published(const StructureSpec& type, const Json& published, const Json& all_slots) {
    Json slots = Json::array();
    Json mountables = Json::array();
    Json groups = Json::object();
    for (const SlotSpec& slot : type.slots) {
        slots.push_back(slot.name);
        if (slot.mountable) mountables.push_back(slot.name);
        EXPECT_EQ(Json(slot.item), all_slots[slot.name]["item"]);
        EXPECT_EQ(Json(slot.stack_max), all_slots[slot.name]["stack_max"]);
    }
    for (const SlotGroupSpec& group : type.groups) groups[group.name] = group.slots;
    EXPECT_EQ(slots.dump(), published["slots"].dump());
    EXPECT_EQ(mountables.dump(), published["mountables"].dump());
    EXPECT_EQ(groups.dump(), published["groups"].dump());
}

TEST(Stock, HasTheFiguresOfTheGame) {
    const std::filesystem::path path = test::shared_path("data/stock.json");
    SKIP_WITHOUT(path);
    const Json published = parse_json(read_file(path), path.string());
    const ContentSpec stock = load_content({}).spec;

    Json tools = Json::object();
    for (const ToolSpec& tool : stock.tools) {
        tools[tool.name] = {
            {"build", tool.builds}, {"dismantle", tool.dismantles}, {"hitpoints", tool.health / hit_point}};
    }
    EXPECT_EQ(tools.dump(), published["tools"].dump());
    EXPECT_EQ(stock.declared_slots.size(), published["slots"].size());
    EXPECT_EQ(stock.structures.size(), published["structures"].size());
    for (const StructureSpec& type : stock.structures) {
        const Json facts = published["structures"][type.name];
        EXPECT_EQ(Json(type.kit), facts["kit"]);
        EXPECT_EQ(Json(config::family_names.at(index_of(type.family))), facts["family"]);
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
