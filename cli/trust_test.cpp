// That `check` reports what is wrong, once, with a fix that works, and nothing else.
#include "testing/command_fixture.hpp"

namespace stockade {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

class TrustedFindings : public test::CommandFixture {
protected:
    Json check(const std::string& corpus) const {
        bring(corpus);
        return json_of("stockade check mod");
    }
    std::vector<std::string> palisade_with(const std::string& script) {
        bring("mods/palisade");
        folder.write("mod/scripts/4_World/more.c", script);
        std::vector<std::string> outline = outline_of(json_of("stockade check mod"));
        std::erase_if(outline, [](const std::string& each) {
            return each.ends_with("no-kit") || each.ends_with("no-facing-override");
        });
        return outline;
    }
};

TEST_F(TrustedFindings, SoundModsGiveNone) {
    for (const std::string name : {"no-base-handled", "kit-places-itself", "model-noise"}) {
        EXPECT_THAT(check("lints/" + name)["findings"], IsEmpty()) << name;
    }
}

TEST_F(TrustedFindings, AnOverrideSoftensOnlyWhatItCanChange) {
    EXPECT_THAT(outline_of(check("lints/unrelated-override")), ElementsAre("error cascade-complete"));
    EXPECT_THAT(outline_of(check("scripts/cascade-finished-in-script")), ElementsAre("warning cascade-complete"));

    const auto both_errors = ElementsAre("error cascade-complete", "error no-script-error");
    const std::string on_damage = "override void EEHealthLevelChanged(int was, int now, string zone)";
    EXPECT_THAT(palisade_with("modded class ItemBase { " + on_damage + " { Print(zone); } }"), both_errors);
    EXPECT_THAT(palisade_with("modded class Watchtower { " + on_damage + " {} }"), both_errors);
    EXPECT_THAT(palisade_with("modded class BaseBuildingBase { " + on_damage +
                              " { super.EEHealthLevelChanged(was, now, zone); Print(zone); } }"),
                both_errors);
    EXPECT_THAT(palisade_with("modded class BaseBuildingBase { " + on_damage + " {} }"),
                ElementsAre("warning cascade-complete", "warning no-script-error"));
    EXPECT_THAT(
        palisade_with("modded class Construction { override bool ExceptionCheck(string part) { return false; } }"),
        ElementsAre("error cascade-complete"));
}

TEST_F(TrustedFindings, AFenceWithNoGateIsBlamedOnlyForTheMethodsThatStillRun) {
    const std::string message = finding_in(check("lints/gateless-fence"), "no-base").value("message", "");
    EXPECT_THAT(message, AllOf(HasSubstr("raid"), Not(HasSubstr("spawn")), Not(HasSubstr("load"))));
}

TEST_F(TrustedFindings, ASuggestedNameFitsThePart) {
    EXPECT_THAT(finding_in(check("lints/harmful-suggestion"), "unknown-conflict").value("fix", ""),
                AllOf(HasSubstr("conflicted_parts[] = {}"), Not(HasSubstr("side_base"))));
    EXPECT_THAT(finding_in(check("lints/renamed-base"), "unknown-part").value("fix", ""),
                HasSubstr(R"(required_parts[] = {"coop_floor"};)"));
}

TEST_F(TrustedFindings, APrintedFixClearsItsFinding) {
    const std::string fix = finding_in(check("lints/unrelated-override"), "cascade-complete").value("fix", "");
    edit("mod/config.cpp", R"(required_parts[]={"floor","beam"};)", fix.substr(fix.find("required_parts[]")));
    EXPECT_THAT(json_of("stockade check mod")["findings"], IsEmpty());
}

TEST_F(TrustedFindings, TwoFindingsOnOneLineKeepTheirOwnFixes) {
    folder.write("mod/config.cpp", R"(class CfgVehicles { class Hut: BaseBuildingBase {
        attachments[] = {Material_Nails, Material_WoodenPlanks};
        class Construction { class hut { class base { id = 1; is_base = 1; build_action_type = 2; class Materials {
            class A { slot_name = Material_Nails; quantity = 500; }; class B { slot_name = Material_WoodenPlanks; quantity = 400; };
        }; }; }; }; }; };)");
    std::vector<std::string> fixes;
    const Json output = json_of("stockade check mod");
    for (const Json& finding : output["findings"]) {
        if (finding["id"] == "unbuildable-part") fixes.push_back(finding["fix"]);
    }
    EXPECT_THAT(fixes, UnorderedElementsAre(HasSubstr("500"), HasSubstr("400")));
}

TEST_F(TrustedFindings, APartWithOtherToolsThanItsTwinsIsOdd) {
    const Json output = check("lints/odd-tool");
    EXPECT_THAT(outline_of(output), ElementsAre("warning odd-tool"));
    EXPECT_EQ(finding_in(output, "odd-tool")["type"], "NarrowScreen");
}

TEST_F(TrustedFindings, NotesOfOneKindShareALineUnlessAllAreAskedFor) {
    bring("lints/odd-tool");
    EXPECT_EQ(run("stockade check mod | grep -c no-zone").out, "1\n");
    EXPECT_EQ(run("stockade check -v mod | grep -c no-zone").out, "2\n");
}

TEST_F(TrustedFindings, SlipsInScriptsAreFoundWithoutRunningThem) {
    const Json output = check("scripts/five-slips");
    EXPECT_THAT(outline_of(output), UnorderedElementsAre("warning sync-not-member", "warning script-part-name",
                                                         "warning save-load-mismatch"));
    EXPECT_EQ(finding_in(output, "sync-not-sent")["severity"], "note");
    EXPECT_EQ(finding_in(output, "script-part-name")["fix"], R"(in class Coop, write "post" if you meant that)");
}

TEST_F(TrustedFindings, AValueThatIsLoadedAsAnotherTypeIsNamedAsThat) {
    bring("scripts/five-slips");
    edit("mod/scripts/4_World/coop.c", "ctx.Write(m_Eggs); ctx.Write(m_Owner); ctx.Write(m_Lit);",
         "int count = m_Eggs; ctx.Write(count);");
    edit("mod/scripts/4_World/coop.c", "return ctx.Read(m_Owner) && ctx.Read(m_Eggs);",
         "float count; return ctx.Read(count);");
    EXPECT_THAT(finding_in(json_of("stockade check mod"), "save-load-mismatch").value("message", ""),
                HasSubstr("reads count with other types"));
}

TEST_F(TrustedFindings, ABaselineForgetsASlipThatWasMended) {
    bring("mods/palisade");
    edit("mod/config.cpp", R"({"walkway"})", R"({"walkway",})");
    const std::string update = "stockade check mod --baseline known.json --update-baseline";
    run(update);
    EXPECT_THAT(read_file(folder / "known.json"), HasSubstr("syntax-slip"));
    bring("mods/palisade");
    run(update);
    EXPECT_THAT(read_file(folder / "known.json"), Not(HasSubstr("syntax-slip")));
}

TEST_F(TrustedFindings, ModsThatDisagreeAreNamedWithTheWinner) {
    bring("lints/two-mods-one-value");
    EXPECT_THAT(finding_in(json_of("cd mod && stockade check Cheap Dear"), "mods-disagree").value("message", ""),
                AllOf(HasSubstr("2 in Cheap/config.cpp:5"), HasSubstr("Dear/config.cpp wins")));
    EXPECT_THAT(finding_in(json_of("cd mod && stockade check Dear Cheap"), "mods-disagree").value("message", ""),
                HasSubstr("Dear/config.cpp wins"))
        << "the order of the command line does not decide";
}

TEST_F(TrustedFindings, OneCauseIsOneFinding) {
    bring("lints/two-mods-one-id");
    const Json output = json_of("stockade check mod/A mod/B");
    EXPECT_THAT(outline_of(output), ElementsAre("error duplicate-id"));
    EXPECT_EQ(finding_in(output, "duplicate-id")["consequences"].size(), 6U);
}

TEST_F(TrustedFindings, AModOfScriptsAloneIsChecked) {
    bring("lints/script-only-mod");
    const test::ShellResult result = run("stockade check mod");
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, HasSubstr("overrides the building rules in HasMaterials"));
}

TEST_F(TrustedFindings, AStructureThatTheEconomyLacksVanishes) {
    bring("lints/kit-places-itself");
    folder.write("types.xml", R"(<types><type name="Fence"/><!-- <type name="Coop"/> --></types>)");
    EXPECT_THAT(outline_of(json_of("stockade check mod types.xml")), ElementsAre("warning not-in-types"));
    folder.write("types.xml", R"(<types><type name="coop"/></types>)");
    EXPECT_THAT(outline_of(json_of("stockade check mod types.xml")), IsEmpty());
    folder.write("types.xml", "<types>\n<type name=Coop>");
    EXPECT_THAT(run("stockade check mod types.xml").err, HasSubstr("types.xml:2:"));
}

class ConfigForms : public test::CommandFixture {
protected:
    test::ShellResult catalog(const std::string& name) const {
        bring("configs/" + name);
        test::ShellResult result = run("stockade catalog mod --json");
        EXPECT_EQ(result.status, 0) << name << result.err;
        return result;
    }
    Json type_in(const std::string& name, const std::string& type) const {
        return parse_json(catalog(name).out, name)["structures"][type];
    }
};

TEST_F(ConfigForms, ThoseOfRealFilesLoadInSilence) {
    for (const std::string name : {"paste-outside-macro", "string-continuation", "single-quote-url", "has-include"}) {
        EXPECT_EQ(catalog(name).err, "") << name;
    }
    EXPECT_EQ(type_in("paste-after-space", "Hut")["parts"][0]["name"], "north_wall");
    EXPECT_EQ(type_in("counter-ids", "Hut")["parts"][1]["id"], 2);
    EXPECT_THAT(type_in("power", "Hut")["parts"][0].dump(),
                AllOf(HasSubstr(R"("build_action_type":4)"), HasSubstr(R"("material_type":3)")));
}

TEST_F(ConfigForms, ThoseThatTheGameMayReadOtherwiseSaySo) {
    for (const std::string name : {"game-header", "reopen-no-parent", "plus-chain", "delete-referenced"}) {
        EXPECT_THAT(catalog(name).err, HasSubstr(": warning: ")) << name;
    }
    for (const auto& [name, slot] :
         {std::pair{"array-minus", "Wall_Camonet"}, std::pair{"array-flag-2", "Extra_Slot"}}) {
        EXPECT_THAT(catalog(name).err, HasSubstr("unconfirmed")) << name;
        EXPECT_THAT(type_in(name, "Fence")["slots"].dump(), AllOf(HasSubstr("Material_Nails"), Not(HasSubstr(slot))))
            << name;
    }
}

}  // namespace
}  // namespace stockade
