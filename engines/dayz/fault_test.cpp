// What a script failure tells, and what it leaves to be judged.
#include <string>

#include "testing/played_mod_fixture.hpp"

namespace stockade::dayz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

using ScriptFaults = test::PlayedMod;

TEST_F(ScriptFaults, AnErrorThatAModRaisesIsOne) {
    for (const std::string call : {"Error(\"no hens\")", "ErrorEx(\"no hens\")"}) {
        script("void Count() { " + call + "; }");
        ASSERT_THAT(play("call c Count"), ElementsAre("no-script-error")) << call;
        EXPECT_THAT(findings[0].message, HasSubstr("\"no hens\""));
        EXPECT_EQ(findings[0].where.line, 2);
    }
    script(R"(void Count() { ErrorEx("few hens", ErrorExSeverity.WARNING); Print("hens"); })");
    EXPECT_THAT(play("call c Count"), IsEmpty());
}

TEST_F(ScriptFaults, AFailureHasItsLocals) {
    script("void Count(int hens) { string name = \"Ada\"; Object nest; nest.GetType(); }");
    ASSERT_THAT(play("call c Count 4"), ElementsAre("no-script-error"));
    EXPECT_THAT(findings[0].locals, ElementsAre(Pair("hens", "4"), Pair("name", "\"Ada\""), Pair("nest", "null")));
}

TEST_F(ScriptFaults, OneThatComesAtEveryBuildHidesNoOther) {
    script("Object none; void Count() { none.GetType(); }", R"(modded class ActionBuildPart {
        override void OnEndServer(ActionData job) { Object none; none.GetType(); } })");
    ASSERT_THAT(play("attach c Material_Nails 4\nbuild c floor Hammer\nbuild c post Hammer\ncall c Count"),
                ElementsAre("no-script-error", "no-script-error"));
    EXPECT_EQ(findings[0].subject.name, "ActionBuildPart.OnEndServer");
    EXPECT_EQ(findings[1].subject.name, "Coop.Count");
}

}  // namespace
}  // namespace stockade::dayz
