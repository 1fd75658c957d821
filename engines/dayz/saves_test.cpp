// Restarts, and updates to another version of a mod.
#include <string>

#include "base/files.hpp"
#include "testing/played_mod_fixture.hpp"

namespace stockade::dayz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Saves = test::PlayedMod;

std::string saving_and_loading(const std::string& writes, const std::string& reads) {
    return "int eggs; string owner; void Lay() { eggs++; }\n"
           "override void OnStoreSave(ParamsWriteContext ctx) { super.OnStoreSave(ctx); " +
           writes +
           " }\noverride bool OnStoreLoad(ParamsReadContext ctx, int version) { super.OnStoreLoad(ctx, version); " +
           reads + " return true; }";
}

TEST_F(Saves, AValueThatIsReadAndThrownAwayIsLost) {
    script(saving_and_loading("ctx.Write(eggs);", "ctx.Read(eggs);"));
    EXPECT_THAT(play("call c Lay\nrestart\nexpect value c eggs 1"), IsEmpty());
    script(saving_and_loading("ctx.Write(eggs);", "int count; ctx.Read(count);"));
    EXPECT_THAT(play("restart"), IsEmpty()) << "there was nothing to lose";
    ASSERT_THAT(play("call c Lay\nrestart"), ElementsAre("sync-round-trip"));
    EXPECT_THAT(findings[0].message, HasSubstr("loses eggs"));
}

TEST_F(Saves, AnUpdateLoadsTheOldSaveUnderTheNewScripts) {
    const auto update_to = [&](const std::string& members) {
        script(members + " int Version() { return 2; }");
        remove_all(folder / "next");
        copy(folder / "mod", folder / "next", std::filesystem::copy_options::recursive);
        script(saving_and_loading("ctx.Write(eggs);", "ctx.Read(eggs);"));
    };
    const std::string steps = "attach c Material_Nails 2\nbuild c floor Hammer\ncall c Lay\nupdate next\n";
    update_to(saving_and_loading("ctx.Write(eggs); ctx.Write(owner);", "ctx.Read(eggs); ctx.Read(owner);"));
    EXPECT_THAT(play(steps + "expect value c Version() 2\nexpect value c eggs 1\nexpect built c floor"), IsEmpty());

    update_to(saving_and_loading("ctx.Write(owner); ctx.Write(eggs);", "ctx.Read(owner); ctx.Read(eggs);"));
    ASSERT_THAT(play(steps), ElementsAre("sync-round-trip"));
    EXPECT_THAT(findings[0].message, HasSubstr("reads owner, a string, where saving wrote eggs"));
    EXPECT_THAT(error_in("update nowhere"), HasSubstr("a mod that is not there"));
}

TEST_F(Saves, ScriptsReadTheirModsOwnDataUnderAnyPrefix) {
    script(
        R"(string Breed() { string line; FGets(OpenFile("Farm/Data/Breeds.txt", FileMode.READ), line); return line; })");
    folder.write("mod/data/breeds.txt", "bantam\n");
    EXPECT_THAT(play("expect value c Breed() bantam"), IsEmpty());
}

TEST_F(Saves, ReadingPastTheEndOfAFileGivesAnEmptyValue) {
    script(R"(int Names() {
            FileSerializer file = new FileSerializer;
            file.Open("$profile:names.bin", FileMode.WRITE); file.Write("hen"); file.Close();
            file.Open("$profile:names.bin", FileMode.READ);
            string name; int count;
            while (true) { file.Read(name); if (name == "") return count; count++; }
            return -1;
        })");
    EXPECT_THAT(play("expect value c Names() 1"), IsEmpty());
}

TEST_F(Saves, ScriptsReadTheProfileAndNeverChangeIt) {
    script(
        R"(string Setting() { string line; FGets(OpenFile("$profile:coop\\Size.txt", FileMode.READ), line); return line; }
        void Change() { FileHandle file = OpenFile("$profile:Coop/size.txt", FileMode.WRITE); FPrintln(file, "small"); CloseFile(file); })");
    folder.write("profile/Coop/size.txt", "large\n");
    profile = folder / "profile";
    EXPECT_THAT(play("expect value c Setting() large\ncall c Change\nrestart\nexpect value c Setting() small"),
                IsEmpty());
    EXPECT_EQ(read_file(folder / "profile/Coop/size.txt"), "large\n");
    profile = folder / "absent";
    EXPECT_THAT(error_in(""), HasSubstr("this profile folder cannot be read"));
}

}  // namespace
}  // namespace stockade::dayz
