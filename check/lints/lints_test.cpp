#include "check/lints/lints.hpp"

#include <map>

#include <gmock/gmock.h>

#include "check/stages.hpp"
#include "testing/files.hpp"
#include "testing/lints_of.hpp"
#include "testing/mod_builders.hpp"

namespace stockade {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view sound_config = R"(class CfgPatches { class Huts { requiredAddons[] = {DZ_Data}; }; };
#define PART(ID) id = ID; build_action_type = 2; collision_data[] = {lo, hi};
#define ZONE(NAME, PART_NAME) class NAME { class Health { hitpoints = 9; }; componentNames[] = {PART_NAME}; };
#define USES(SLOT, COUNT) class Materials { class M { slot_name = SLOT; quantity = COUNT; }; };
class CfgVehicles {
    class HutKit: Inventory_Base {};
    class Hut: BaseBuildingBase {
        scope = 2; model = "huts\hut.p3d"; attachments[] = {Material_Nails, Material_WoodenLogs};
        class AnimationSources { class Deployed { source = user; }; class Base: Deployed {}; class Frame: Base {}; class Panel: Base {}; };
        class DamageSystem { class DamageZones { ZONE(Base, base) ZONE(Frame, frame) ZONE(Panel, panel) }; };
        class Construction { class hut {
            class base { PART(1) is_base = 1; USES(Material_WoodenLogs, 2) };
            class frame { PART(2) required_parts[] = {base}; USES(Material_Nails, 99) };
            class panel { PART(3) required_parts[] = {frame}; USES(Material_Nails, 5) };
        }; };
    };
    // more
};)";

constexpr std::string_view sound_script = R"(class HutKit extends KitBase {}
class Hut extends BaseBuildingBase {
    override string GetConstructionKitType() { return "HutKit"; }
    override bool IsFacingCamera(string selection) { return false; }
    // methods
}
// classes)";

constexpr std::string_view sound_model_config = R"(class CfgModels { class hut { class Animations {
    class Deployed { selection = outline; }; class Base { selection = base; }; class Frame { selection = frame; };
    class Hide { source = panel; selection = panel; }; }; }; };)";

/// Replaces the one place where the text stands, in whichever file that is.
struct Edit {
    std::string from;
    std::string to;
};

class LintedMod {
public:
    explicit LintedMod(std::initializer_list<Edit> edits) : LintedMod(std::vector<Edit>(edits)) {}
    explicit LintedMod(const std::vector<Edit>& edits) {
        std::map<std::string, std::string> files = {
            {"config.cpp", std::string(sound_config)},
            {"hut.c", std::string(sound_script)},
            {"model.cfg", std::string(sound_model_config)},
            {"hut.p3d", test::make_p3d({{1, {"outline", "base", "frame", "panel"}},
                                        {test::geometry_lod, {"BASE", "FRAME", "PANEL"}},
                                        {test::memory_lod, {"lo", "hi", "kit_spawn_position"}}})}};
        for (const Edit& edit : edits) {
            int count = 0;
            for (auto& [name, text] : files) {
                for (std::size_t at = 0; (at = text.find(edit.from, at)) != std::string::npos;
                     at += edit.to.size(), ++count) {
                    text.replace(at, edit.from.size(), edit.to);
                }
            }
            EXPECT_EQ(count, 1) << edit.from;
        }
        TemporaryFolder folder;
        for (const auto& [name, text] : files) folder.write(name, text);
        content = load_content({.judged = {folder.path()}});
        findings = test::lints_of(content, content.default_rules);
        fold_inherited(findings, content);
    }

    std::string outline() const {
        std::string text;
        for (const Finding& each : findings) {
            text += (text.empty() ? "" : "; ") + std::string(name_of(each.severity())) + " " + std::string(each.id()) +
                    " " + each.subject.name + "@" + std::to_string(each.where.line);
        }
        return text;
    }

    LoadedContent content;
    std::vector<Finding> findings;
};

struct LintCase {
    std::vector<Edit> edits;
    std::string outline;
    std::string words;  ///< in the first finding's message or fix
};

void expect_lints(const std::vector<LintCase>& cases) {
    for (const LintCase& each : cases) {
        const LintedMod mod(each.edits);
        EXPECT_EQ(mod.outline(), each.outline) << each.edits.front().to;
        if (mod.findings.empty()) continue;
        EXPECT_THAT(mod.findings.front().text() + " | " + mod.findings.front().fix, HasSubstr(each.words));
    }
}

Edit add_to(const std::string& part, const std::string& keys) {
    return {"class " + part + " { PART", "class " + part + " { " + keys + " PART"};
}
Edit panel_on_base() { return {"required_parts[] = {frame}", "required_parts[] = {base}"}; }
Edit absent_addon() { return {"DZ_Data", "Absent"}; }

TEST(Lints, SoundContentHasNoFindingsAndNoGaps) {
    const LintedMod mod(std::vector<Edit>{});
    EXPECT_EQ(mod.outline(), "");
    EXPECT_THAT(test::omissions_in(mod.content), IsEmpty());
    EXPECT_THAT(test::lints_of(load_content({}), RuleSet::standard), IsEmpty());
}

TEST(Lints, Ids) {
    expect_lints({
        {{{"PART(3)", "PART(93)"}}, ""},
        {{{"PART(3)", "PART(94)"}}, "error id-out-of-range panel@14", "write id = 3;"},
        {{{"PART(3)", "PART(0)"}}, "error id-out-of-range panel@14", "has no id"},
        {{{"PART(3)", "PART(2)"}}, "error duplicate-id panel@14", R"(shares id 2 with "frame")"},
    });
    std::string parts;
    for (int id = 4; id <= 93; ++id)
        parts += "class p" + std::to_string(id) + ": panel { id = " + std::to_string(id) + "; };";
    const std::string last = "USES(Material_Nails, 5) };";
    EXPECT_THAT(LintedMod({{last, last + parts}}).outline(), ::testing::Not(HasSubstr("error")));
    EXPECT_THAT(LintedMod({{last, last + parts + "class extra: panel {};"}}).outline(),
                HasSubstr("error too-many-parts @7"));
}

TEST(Lints, RequirementsAndMaterialsReportTheRootCauseOnce) {
    expect_lints({
        {{{"= {base}", "= {Base}"}},
         "error unknown-part frame@13",
         R"(blocks "panel" too | part names in required_parts are case-sensitive; write "base")"},
        {{{"= {frame}", "= {frmae}"}}, "error unknown-part panel@14", R"(if you meant "frame")"},
        {{{"= {base}", "= {panel}"}}, "error unbuildable-part frame@13", R"("frame" and "panel" require each other)"},
        {{{"= {base}", "= {frame}"}}, "error unbuildable-part frame@13", "requires itself"},
        {{{"Nails, 99", "Nails, 100"}}, "error unbuildable-part frame@13", "whose stackMax is 99"},
        {{{"{Material_Nails, Material_WoodenLogs}", "{}"}},
         "error unbuildable-part base@12",
         R"(attachments[] = {"Material_WoodenLogs", "Material_Nails"};)"},
        {{{"{Material_Nails, ", "{"}, panel_on_base()},
         "error unbuildable-part frame@13",
         R"("frame" and "panel" need the slot)"},
        {{{"required_parts[] = {frame};", ""}}, "warning no-foundation panel@14", R"({"base"})"},
        {{{"is_base = 1;", ""}}, "warning no-base @7", "null pointer"},
        {{{"Hut extends BaseBuildingBase", "Hut extends Fence"}}, "warning no-base @7", "a Fence with no gate part"},
        {{{"Nails, 99", "Nails, 1; lockable = 1"}}, "warning shared-lock-slot panel@14", R"(which "frame" locks)"},
        {{add_to("panel", "dismantle_action_type = 512;")}, "warning no-tool panel@14", "cannot dismantle"},
        {{{"PART(3)", "PART(3) build_action_type = 512;"}}, "warning no-tool panel@14", "cannot build"},
        {{{"PART(3)", "PART(3) build_action_type = 0;"},
          {"// methods", "bool CanUseHandConstruction() { return true; }"}},
         ""},
        {{{"PART(3)", "PART(3) build_action_type = 0;"},
          {"// methods", "bool CanUseHandConstruction() { return super.CanUseHandConstruction(); }"}},
         "warning no-tool panel@14"},
    });
}

TEST(Lints, Conflicts) {
    const Edit panel_shuns_frame = add_to("panel", "conflicted_parts[] = {frame};");
    const Edit frame_shuns_panel = add_to("frame", "conflicted_parts[] = {panel};");
    expect_lints({
        {{panel_on_base(), panel_shuns_frame, frame_shuns_panel, {"Nails, 99", "Nails, 1; lockable = 1"}}, ""},
        {{panel_on_base(), panel_shuns_frame},
         "warning one-sided-conflict panel@14",
         R"(add "panel" to the conflicted_parts[] of "frame")"},
        {{panel_shuns_frame}, "note required-conflict panel@14", "never offered"},
        {{panel_on_base(), add_to("panel", "conflicted_parts[] = {Frame};")},
         "warning unknown-conflict panel@14",
         "case-sensitive"},
        // It requires the frame, so it must not be told to conflict with it.
        {{add_to("panel", "conflicted_parts[] = {Frame};")},
         "warning unknown-conflict panel@14",
         "conflicted_parts[] = {};"},
    });
}

TEST(Lints, Zones) {
    expect_lints({
        {{{"ZONE(Panel, panel)", ""}}, "note no-zone panel@14", "raids cannot harm it"},
        {{{"ZONE(Panel, panel)", "ZONE(Panel, boards)"}}, "warning zone-mismatch panel@10", "lacks \"panel\""},
        {{{"ZONE(Panel, panel)", "ZONE(Boards, panel)"}}, "warning zone-mismatch panel@10", "not named after it"},
        {{{"ZONE(Panel, panel)", "ZONE(Pannel, pannel)"}}, "warning zone-mismatch panel@10", "looks meant for"},
        {{{"ZONE(Base, base)", "ZONE(Body, panel) ZONE(Base, base)"}}, "warning zone-mismatch panel@10", "wrong zone"},
        {{{"class panel {", "class Panel {"}}, "warning zone-mismatch Panel@14", "capital letter"},
    });
}

TEST(Lints, Models) {
    expect_lints({
        {{{"PANEL", "OTHER"}}, "warning missing-selection panel@14", "in its Geometry LOD"},
        {{{"selection = outline", "selection = lines"}}, ""},  // with no such mesh, there is nothing to hide
        {{{"selection = outline;", "selection = outline; maxValue = 9;"}},
         "warning missing-animation Deployed@2",
         "from 0 to 1"},
        {{{"{lo, hi}", "{lo, top}"}}, "warning missing-memory-point base@12", R"("base", "frame" and "panel")"},
        {{{"kit_spawn_position", "kit_spawn_positiom"}}, ""},  // a plain type never reads it
        {{{"class Panel: Base {};", ""}}, "warning missing-animation panel@9", "AnimationSources has no class"},
        {{{"class Panel: Base {", "class Panel { source = time;"}}, "warning missing-animation panel@9", "\"user\""},
        {{{"source = panel;", ""}}, "warning missing-animation panel@14", "no animation in"},
        {{{"source = panel;", "source = panel; maxValue = 9;"}}, "warning missing-animation panel@3", "from 0 to 1"},
        {{{"CfgModels { class hut", "CfgModels { class other"}},
         "warning missing-animation @8",
         "no class for hut.p3d"},
        {{{"{lo, hi}", "{}"}}, "note no-collision-data frame@13", "can block building them"},
    });
    const LintedMod binarised({{"MLOD", "ODOL"}, {"PANEL", "OTHER"}});
    EXPECT_EQ(binarised.outline(), "");
    EXPECT_THAT(test::omissions_in(binarised.content), Contains("the model of Hut (binarised, ODOL)"));
}

TEST(Lints, AFenceNeedsAPointForItsKit) {
    const LintedMod mod({{"kit_spawn_position", "kit_spawn_positiom"}, {"extends BaseBuildingBase", "extends Fence"}});
    EXPECT_THAT(mod.outline(), HasSubstr("warning missing-memory-point @8"));
}

TEST(Lints, AFenceTakesOnlyLogsBeforeItsBaseUnlessItsScriptsSayOtherwise) {
    const Edit is_a_fence{"extends BaseBuildingBase", "extends Fence"};
    const Edit nailed_base{"USES(Material_WoodenLogs, 2)", "USES(Material_Nails, 2)"};
    EXPECT_THAT(LintedMod({is_a_fence, nailed_base}).outline(), HasSubstr("error unbuildable-part base"));
    const Edit takes_all{"// methods", "override bool CanReceiveAttachment(EntityAI item, int slot) { return true; }"};
    EXPECT_THAT(LintedMod({is_a_fence, nailed_base, takes_all}).outline(), HasSubstr("note unbuildable-part base"));
}

TEST(Lints, APartOfAFenceThatNeedsNailsComesAfterTheBase) {
    const Edit is_a_fence{"extends BaseBuildingBase", "extends Fence"};
    const Edit stands_alone{"required_parts[] = {frame};", ""};
    EXPECT_THAT(LintedMod({is_a_fence, stands_alone}).outline(), ::testing::Not(HasSubstr("no-foundation")));
    const Edit of_logs{"USES(Material_Nails, 5)", "USES(Material_WoodenLogs, 1)"};
    EXPECT_THAT(LintedMod({is_a_fence, stands_alone, of_logs}).outline(), HasSubstr("no-foundation"));
}

TEST(Lints, AnItemWithNoQuantityMeetsNoPositiveOne) {
    const Edit has_slot{"attachments[] = {", "attachments[] = {Material_MetalWire, "};
    EXPECT_THAT(LintedMod({has_slot, {"USES(Material_Nails, 5)", "USES(Material_MetalWire, 1)"}}).outline(),
                HasSubstr("error unbuildable-part panel"));
    EXPECT_EQ(LintedMod({has_slot, {"USES(Material_Nails, 5)", "USES(Material_MetalWire, -1)"}}).outline(), "");
}

TEST(Lints, Scripts) {
    expect_lints({
        {{{"override string", "// override string"}}, "warning no-kit @7", "never override"},
        {{{"\"HutKit\"", "\"HutKid\""}}, "warning no-kit @3", "no class of CfgVehicles"},
        {{{"\"HutKit\"", "m_Kit"}}, ""},
        {{{"extends KitBase", "extends ItemBase"}}, "note no-kit-base @3", "does not extend KitBase"},
        {{{"IsFacingCamera", "Other"}}, "warning no-facing-override @7", "only its base"},
        {{{"IsFacingCamera", "Other"}, {"// classes", "modded class BaseBuildingBase { bool IsFacingCamera() {} }"}},
         ""},
        {{{"IsFacingCamera", "Other"}, {"extends BaseBuildingBase", "extends Unseen"}}, ""},
    });
}

TEST(Lints, SavingAndLoadingMayBeInDifferentLayersOfAClass) {
    const Edit saves{"// methods",
                     "int eggs; void OnStoreSave(Serializer to) { super.OnStoreSave(to); to.Write(eggs); }"};
    const auto loads = [](const std::string& reads) {
        return Edit{"// classes", "modded class Hut { bool OnStoreLoad(Serializer from) { super.OnStoreLoad(from); " +
                                      reads + " } }"};
    };
    expect_lints({{{saves, loads("from.Read(eggs);")}, ""}, {{saves, loads("")}, "warning save-load-mismatch @7"}});
    const Edit saves_more{"class HutKit extends",
                          "modded class Hut { int hens; void OnStoreSave(Serializer to) { super.OnStoreSave(to); "
                          "to.Write(hens); } } class HutKit extends"};
    EXPECT_THAT(LintedMod({saves, loads("from.Read(eggs);"), saves_more}).outline(), HasSubstr("save-load-mismatch"));
}

TEST(Lints, AnOverrideSoftensOnlyWhatItCouldChange) {
    const Edit has_materials{"// classes", "modded class Construction { override bool HasMaterials() {} }"};
    expect_lints({
        {{has_materials, {"Nails, 99", "Nails, 100"}},
         "warning unbuildable-part frame@13",
         "override of HasMaterials at "},
        {{has_materials, {"= {base}", "= {frame}"}}, "error unbuildable-part frame@13"},
        {{{"// classes", "modded class Construction { override void ReceiveMaterialsServer() {} }"},
          {"Nails, 99", "Nails, 100"}},
         "error unbuildable-part frame@13"},
        {{{"// methods", "void RegisterPartForSync(int id) {}"}, {"PART(3)", "PART(94)"}},
         "warning id-out-of-range panel@14"},
        {{{"// classes", "class Other { void RegisterPartForSync() {} }"}, {"PART(3)", "PART(94)"}},
         "error id-out-of-range panel@14"},
    });
    std::vector<Finding> found = {{.rule = intern_rule("cascade-complete"), .subject = Subject::part("Hut", "")},
                                  {.rule = intern_rule("no-conflict"), .subject = Subject::part("Hut", "")}};
    const LoadedContent overridden = LintedMod({{"// methods", "override void EEHealthLevelChanged() {}"}}).content;
    for (Finding& finding : found)
        qualify_finding(finding, overridden, {std::make_shared<const Content>(overridden.spec)});
    EXPECT_EQ(found[0].severity(), Severity::warning);
    EXPECT_EQ(found[1].severity(), Severity::error);
}

TEST(Lints, AnInheritedFindingIsReportedOnceThroughATypeThatPlayersCanHave) {
    const LintedMod mod({{"scope = 2;", "scope = 0;"},
                         {"PART(3)", "PART(2)"},
                         {"IsFacingCamera", "Other"},
                         {"// more", "class Red: Hut { scope = 2; };\nclass Blue: Hut { scope = 2; };"}});
    ASSERT_EQ(mod.outline(), "error duplicate-id panel@14; warning no-facing-override @17");
    EXPECT_EQ(mod.findings[0].subject.type, "Red");
    EXPECT_THAT(mod.findings[0].text(), HasSubstr("(also in Blue)"));
}

TEST(Lints, WhatWasNotLoadedIsNamedAndBlamedOnNobody) {
    const std::string roof = "class roof { required_parts[] = {unseen}; USES(Unseen, 1) };";
    const Edit heir{"// more",
                    "class Annex: Shed { class Construction: Construction { class shed: shed {" + roof + "}; }; };"};
    expect_lints({
        {{heir}, ""},
        {{absent_addon(), {"// more", "class Shed { class Construction { class shed {" + roof + "}; }; };"}}, ""},
        {{{"Hut: BaseBuildingBase", "Hut: Shed"}, {"attachments[] = {Material_Nails, ", "attachments[] += {"}}, ""},
        {{{"Hut: BaseBuildingBase", "Hut: Shed"}, {"PART(3)", "PART(0)"}}, "error id-out-of-range panel@14"},
        {{absent_addon(), {"PART(3)", "PART(3) build_action_type = 512;"}}, "note no-tool panel@14", "was not loaded"},
    });
    const LintedMod mod({heir, absent_addon()});
    EXPECT_THAT(mod.content.judged_structures, ::testing::ElementsAre("Hut"));
    EXPECT_THAT(test::omissions_in(mod.content), ::testing::ElementsAre(HasSubstr("Absent (required, but not given")));
}

TEST(Lints, APatchToStockContentIsBlamedAtItsOwnLine) {
    const auto patch = [](const std::string& text) {
        return Edit{"class CfgVehicles {", text + " class CfgVehicles {"};
    };
    expect_lints({
        {{patch("class CfgSlots { class Slot_Material_FPole_Stones { stackMax = 18; }; };")},
         "error unbuildable-part support@5"},
        {{patch("class CfgVehicles { class Fence { class Construction: Construction { class wall: wall { class base { "
                "id = 5; }; }; }; }; };")},
         "error duplicate-id base@5"},
    });
    const Edit on_another_mods_part = patch(
        "class CfgVehicles { class Fence { class Construction: Construction { class wall: wall { class wall_wood_up { "
        "required_parts[] = {unseen}; }; }; }; }; };");
    EXPECT_THAT(LintedMod({on_another_mods_part}).outline(), HasSubstr("error unknown-part"));
    EXPECT_THAT(LintedMod({on_another_mods_part, absent_addon()}).outline(), HasSubstr("warning unknown-part"));
}

}  // namespace
}  // namespace stockade
