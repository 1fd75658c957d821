#include "replay/admin_log/import.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "formats/load_content.hpp"
#include "replay/admin_log/imported_log.hpp"
#include "replay/admin_log/report.hpp"
#include "replay/replay.hpp"
#include "testing/files.hpp"

namespace stockade::admin_log {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A line of Ann's, half a minute after the one before unless it says otherwise.
struct Doing {
    std::string text;
    double east = 0;
    double height = 0;
    std::string player = "Ann";
    Time seconds = 30;
};
using Doings = std::vector<Doing>;

Doings operator+(Doings first, const Doings& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string log_of(const Doings& doings) {
    std::string log = "AdminLog started on 2024-03-05 at 18:00:00\n";
    Time time = 18 * hour;
    for (const Doing& doing : doings) {
        const std::string stamp = format_time(time += doing.seconds);
        log += fmt::format("{} | Player \"{}\" (id={}= pos=<{}, 500, {}>){}\n", stamp.substr(stamp.size() - 8),
                           doing.player, doing.player, 100 + doing.east, 10 + doing.height, doing.text);
    }
    return log;
}

Doings framed_fence(double east = 0) {
    return {{" placed Fence Kit", east},
            {"Built base on Fence with Shovel", east},
            {"Built wall_base_down on Fence with Hammer", east},
            {"Built wall_base_up on Fence with Hammer", east}};
}
Doings gated_fence() { return framed_fence() + Doings{{"Built wall_gate on Gate with Pliers"}}; }

struct Imported {
    explicit Imported(std::string log, const Selection& selection = {}, const LoadedContent& loaded = stock(),
                      std::size_t violations_of_the_content = 0) {
        const LogHeader header = header_for(loaded, {}, RuleSet::dayz_1_29);
        const Content& content = *header.setup.content;
        Import import(content, loaded.strings, selection);
        import.read({"test.ADM", std::move(log)});
        import.finish_reading();
        Chronicle chronicle;
        Replay replay(std::make_unique<ImportedLog>(import, header, chronicle, Disclosure::names));
        while (replay.has_next()) {
            validate(replay.step().action, content);
            steps.push_back(replay.step());
            EXPECT_EQ(replay.advance().verdict, Verdict::accepted);
        }
        replay.finish();
        EXPECT_EQ(replay.violations().size(), violations_of_the_content);

        const Report report(chronicle, import.sources(), content, Disclosure::everything);
        report.tell([&](const AccountSection& section) { text += text_of(section); });
        report.add_to(json);
        for (const auto& [site, history] : chronicle.histories) {
            const std::string name = history.name({import.sources(), Disclosure::everything});
            const std::optional<Label> label = replay.labels().find(name);
            const Structure* structure = label ? replay.game().state().world()->structures().find(*label) : nullptr;
            const std::string state = history.type == nullptr   ? "told"
                                      : structure == nullptr    ? "gone"
                                      : structure->is_shelter() ? std::string(structure->type_name())
                                                                : list_of(structure->built(), *history.type);
            structures.push_back(name + ": " + state);
        }
        for (const Remark& notice : chronicle.notices.first)
            notices.emplace_back(concern_names[index_of(notice.concern)]);
    }

    static const LoadedContent& stock() {
        static const LoadedContent content = load_content({});
        return content;
    }
    std::int64_t count(std::string_view group, std::string_view name) const {
        return json[group][name].get<std::int64_t>();
    }

    std::vector<Step> steps;
    std::string text;
    Json json = Json::object();
    std::vector<std::string> structures;
    std::vector<std::string> notices;
};

struct Story {
    std::string name;
    Doings doings;
    std::vector<std::string> structures;
    std::vector<std::string> notices;
    std::int64_t predating = 0;
    std::int64_t raids = 0;
    std::int64_t unexplained = 0;
};

std::vector<Story> stories() {
    const std::string frames = "fence1: base, wall_base_down, wall_base_up";
    const Doing mount = {"Player SurvivorBase<1> Mounted BarbedWire on Fence"};
    const Doing strike = {" destroyed Fence with Chainsaw"};
    return {
        {"gate built twice",
         gated_fence() + Doings{gated_fence().back()},
         {frames + ", wall_gate"},
         {"built-again"},
         0,
         1},
        {"gate gone by name",
         gated_fence() + Doings{{"Built wall_wood_up on Fence with Hammer", 0, 0, "Ann", hour}},
         {frames + ", wall_wood_up"},
         {"vanished"},
         0,
         1},
        {"gate outlives a frame",
         gated_fence() + Doings{{"Built wall_base_down on Gate with Hammer", 0, 0, "Ann", hour}},
         {frames + ", wall_gate"},
         {"built-again"},
         0,
         1},
        {"the name picks the gate over a nearer fence",
         gated_fence() + framed_fence(3) + Doings{{"Built wall_wood_up on Gate with Hammer", 2.5}},
         {frames + ", wall_wood_up, wall_gate", "fence2: base, wall_base_down, wall_base_up"}},
        {"a later line settles an earlier one",
         framed_fence() + framed_fence(4) +
             Doings{{"Built wall_wood_up on Fence with Hammer", 1.8, 0, "Bob"},
                    {"Built wall_metal_up on Fence with Hammer", -1, 0, "Cy"}},
         {frames + ", wall_metal_up", "fence2: base, wall_base_down, wall_base_up, wall_wood_up"}},
        {"predates", {{"Built wall_wood_up on Gate with Hammer"}}, {frames + ", wall_wood_up, wall_gate"}, {}, 1},
        {"crossed stairs",
         {{"Built wall_platform_stairs_left on Fence with Hammer"},
          {"Dismantled Right Stairs from Fence with Hatchet"}},
         {"fence1: base, wall_platform"},
         {},
         1},
        {"the floor picks the frame",
         {{"Built level_1_wall_1_base_down on Watchtower with Hammer"},
          {"Built level_2_wall_1_base_down on Watchtower with Hammer", 0, 2.7},
          {"Dismantled Lower Frame from Watchtower with Hatchet", 0, 2.7}},
         {"watchtower1: level_1_base, level_1_roof, level_1_wall_1_base_down, level_2_base"},
         {},
         1},
        {"a floor has no zone to raid",
         {{"Built level_2_base on Watchtower with Hammer"},
          {"Built level_1_roof on Watchtower with Hammer", 0, -2.7, "Ann", hour}},
         {"watchtower1: level_1_base, level_1_roof"},
         {"built-again"},
         1,
         1},
        {"stranger",
         gated_fence() + Doings{{"Dismantled Gate from Fence with Pliers", 0, 0, "Eve"}},
         {frames},
         {"stranger"}},
        {"wrong tool",
         framed_fence() + Doings{{"Built wall_gate on Gate with Shovel"}},
         {frames + ", wall_gate"},
         {"wrong-tool"}},
        {"7 s is enough",
         framed_fence() + Doings{{"Built wall_wood_up on Fence with Hammer", 0, 0, "Ann", 7}},
         {frames + ", wall_wood_up"}},
        {"6 s is not",
         framed_fence() + Doings{{"Built wall_wood_up on Fence with Hammer", 0, 0, "Ann", 6}},
         {frames + ", wall_wood_up"},
         {"too-fast"}},
        {"a lost race",
         framed_fence() + Doings{{"Built wall_base_up on Fence with Hammer", 0, 0, "Bob", 2}},
         {frames},
         {},
         0,
         0,
         1},
        {"no part names",
         {{" placed Fence Kit"},
          {" built Fence with Shovel"},
          {" built Fence with Hammer"},
          {" dismantled Fence with Hatchet"},
          {" dismantled Fence with Shovel"}},
         {"fence1: gone"}},
        {"repair", gated_fence() + Doings(2, {" repaired Gate with Hammer"}), {frames + ", wall_gate"}},
        {"three cycles", framed_fence() + Doings(3, strike), {frames}},
        {"four cycles", framed_fence() + Doings(4, strike), {"fence1: base, wall_base_up"}},
        {"wire", Doings{{"Player S<1> Unmounted BarbedWire from Fence"}} + Doings(2, mount), {"fence1: base"}, {}, 1},
        {"fold", {{" placed Tent"}, {" placed Zaunbausatz<FenceKit>"}, {" folded Fence"}}, {"fence1: gone"}},
        {"shelter", {{" placed Shelter Kit"}, {" built ShelterStick with Hands "}}, {"sheltersite1: ShelterStick"}},
        {"raw keys",
         {{" placed #STR_CfgVehicles_FenceKit0"},
          {"Built base on #STR_CfgVehicles_Fence0 with #STR_CfgVehicles_Shovel0"},
          {"Dismantled #STR_CfgVehicles_Construction_Part_Base from #STR_CfgVehicles_Fence0 with Shovel"}},
         {"fence1: gone"}},
        {"a language with no table",
         {{" placed Aitasarja"},
          {"Built base on Lipputanko with Moukari"},
          {"Built support on Lipputanko with Lapio"},
          {"Built pole on Lipputanko with Vasara"},
          {"Dismantled Tanko from Lipputanko with Kirves"}},
         {"territoryflag1: base, support"},
         {},
         1},
        {"a flag, and then work on its pole",
         {{" has raised Flag_Wolf on TerritoryFlag at <101, 10, 500>"},
          {"Dismantled Pole from Flag Pole with Hatchet"}},
         {"territoryflag1: base, support"},
         {"stranger"},
         1},
        {"a gate and a platform never meet",
         {{"Built wall_platform_stairs_left on Gate with Hammer"}},
         {},
         {},
         0,
         0,
         1},
        {"a site has no part to take off", {{" dismantled Shelter Site with Hatchet"}}, {}, {}, 0, 0, 1},
        {"a mod that is not loaded", {{"Built hatch on Bunker with Hammer"}}, {"bunker1: told"}},
        {"a mod's structure beside a fence is not the fence",
         framed_fence() + Doings{{"Dismantled Lower Frame from Bunker with Hatchet", 0, 0, "Eve"},
                                 {" destroyed Bunker with Chainsaw", 0, 0, "Eve"}},
         {frames, "bunker2: told"}},
        {"a cut lock leaves the gate",
         gated_fence() + Doings(4, {" destroyed combination lock with Hacksaw", 0, 0, "Eve"}),
         {frames + ", wall_gate"},
         {"stranger"}},
        {"a tent is no shelter", framed_fence() + Doings{{" packed Medium Tent with Hands "}}, {frames}},
        {"who lost a race to build is no stranger",
         framed_fence() + Doings{{"Built wall_base_up on Fence with Hammer", 0, 0, "Bob", 2},
                                 {"Dismantled Upper Frame from Fence with Hatchet", 0, 0, "Bob"}},
         {"fence1: base, wall_base_down"},
         {},
         0,
         0,
         1},
        {"who may have built here is no stranger",
         framed_fence() + framed_fence(4) +
             Doings{{"Built wall_wood_up on Fence with Hammer", 1.9, 0, "Bob"},
                    {"Dismantled Lower Frame from Fence with Hatchet", 8.5, 0, "Bob", hour}},
         {frames + ", wall_wood_up", "fence2: base, wall_base_up"}},
    };
}

TEST(AdminLogImport, TellsEachStory) {
    for (const Story& story : stories()) {
        const Imported imported(log_of(story.doings));
        SCOPED_TRACE(story.name + "\n" + imported.text);
        EXPECT_EQ(imported.structures, story.structures);
        EXPECT_EQ(imported.notices, story.notices);
        EXPECT_EQ(imported.count("inferred", "structures"), story.predating);
        EXPECT_EQ(imported.count("inferred", "raids"), story.raids);
        EXPECT_EQ(imported.count("lines", "unexplained"), story.unexplained);
    }
}

TEST(AdminLogImport, ListsTheOtherCandidateForAsLongAsThePlayerStandsBetweenTwo) {
    const Imported imported(log_of(framed_fence() + framed_fence(4) +
                                   Doings{{"Built wall_wood_up on Fence with Hammer", 1.9, 0, "Bob"},
                                          {"Built wall_wood_down on Fence with Hammer", 1.9, 0, "Bob"}}));
    EXPECT_EQ(imported.count("lines", "ambiguous"), 2);
    EXPECT_THAT(imported.text, HasSubstr("(line 11)\n      ambiguous: it may have been wall_wood_down of fence2\n"));
}

TEST(AdminLogImport, StepsKeepTheirLinesAndSayWhatIsInferred) {
    const Imported imported(log_of({{"Built base on Fence with Shovel"}}) + log_of({}) + log_of({}));
    ASSERT_EQ(imported.steps.size(), 4U);
    Annotation line{{"test.ADM", 2}, 1'709'661'630, {{100'000, 500'000, 10'000}}, "Ann"};
    EXPECT_EQ(*imported.steps[2].annotation, line);
    line.inferred = true;
    line.player = "";
    line.note = "materials are not logged";
    EXPECT_EQ(*imported.steps[1].annotation, line);
    EXPECT_TRUE(imported.steps[0].annotation->inferred);
    EXPECT_EQ(imported.steps[3].action.verb, Verb::restart);
}

TEST(AdminLogImport, EachLineKeepsTheNameThatItHadAndAChangeIsTold) {
    const Imported imported(read_file(test::source_path("corpora/admin-logs/renamed-player.ADM")));
    EXPECT_EQ(imported.json["histories"][0]["lines"][3]["player"], Json("Eve"));
    EXPECT_EQ(imported.json["histories"][1]["lines"][0]["player"], Json("Bob"));
    EXPECT_EQ(imported.json["notices"][0]["player"], Json("Eve"));
    const auto dismantling =
        std::ranges::find(imported.steps, Verb::dismantle, [](const Step& step) { return step.action.verb; });
    ASSERT_NE(dismantling, imported.steps.end());
    EXPECT_EQ(dismantling->annotation->player, "Eve");

    const Json& renamed = imported.json["players"][1];
    EXPECT_EQ(renamed["alias"], Json("Player2"));
    EXPECT_EQ(renamed["names"][1]["player"], Json("Bob"));
    EXPECT_EQ(renamed["names"][1]["line"], Json(6));
    EXPECT_THAT(imported.text,
                HasSubstr("Player2 is Eve  id=eveeveeve=\n  Eve changed name to Bob by 2026-03-05 20:00"));
}

TEST(AdminLogImport, AnItemsNameIsNoDeed) {
    const Imported imported(read_file(test::source_path("corpora/admin-logs/packed-item-name.ADM")));
    EXPECT_EQ(imported.count("lines", "building"), 1);
    EXPECT_EQ(imported.count("lines", "unexplained"), 0);
}

TEST(AdminLogImport, AShelterWithNoPlayerIsTheLatestSite) {
    const Imported imported(log_of({{" placed Shelter Kit"}}) + "18:10:00 |  built ShelterFabric with Hands \n");
    EXPECT_THAT(imported.structures, ElementsAre("sheltersite1: ShelterFabric"));
}

TEST(AdminLogImport, ReadsAModsPartsThroughItsStringtable) {
    LoadedContent mod = load_config_text(R"(class CfgVehicles { class BaseBuildingBase; class Hut: BaseBuildingBase {
        class Construction { class hut {
            class floor { id = 1; is_base = 1; build_action_type = 2; };
            class door { id = 2; name = "$STR_Door"; required_parts[] = {"floor"}; build_action_type = 2; dismantle_action_type = 2; };
            class ladder { id = 3; required_parts[] = {"floor"}; build_action_type = 0; };
        }; }; }; };)");
    mod.strings.read("Language,english,german\nSTR_Door,Door,Tür\n", "stringtable.csv");
    const Imported imported(log_of({{" placed Bausatz<HutKit>"},
                                    {"Built floor on Hütte with Hammer"},
                                    {"Built door on Hütte with Hammer"},
                                    {"Dismantled Tür from Hütte with Hatchet"},
                                    {"Built ladder on Hütte with Hammer"}}),
                            {}, mod);
    EXPECT_THAT(imported.structures, ElementsAre("hut1: floor"));
    EXPECT_EQ(imported.count("lines", "applied"), 4);
    EXPECT_THAT(imported.text, HasSubstr("a step on the way to it: wrong-tool (line 6)"));
}

TEST(AdminLogImport, ASelectionTakesWholeStructures) {
    const std::string log =
        log_of(framed_fence() + framed_fence(100) + Doings{{"Built wall_gate on Gate with Pliers", 0, 0, "Bob"}});
    const std::string first = "fence1: base, wall_base_down, wall_base_up, wall_gate";
    EXPECT_THAT(Imported(log, {.player = "bob"}).structures, ElementsAre(first));
    EXPECT_THAT(Imported(log, {.player = "Bob="}).structures, ElementsAre(first));
    EXPECT_THAT(Imported(log, {.from = Moment("18:04:01", "")}).structures, ElementsAre(first));
    EXPECT_THAT(Imported(log, {.until = Moment("2024-03-05 18:01:00", "")}).structures, ElementsAre("fence1: base"));
    EXPECT_THAT(Imported(log, {.place = parse_place("<190, 500, 3>", "")}).structures,
                ElementsAre("fence2: base, wall_base_down, wall_base_up"));
    EXPECT_THAT(test::error_of([&] { Imported(log, {.from = Moment("17:59", "")}); }), HasSubstr("matches none of 9"));
}

TEST(AdminLogImport, DebrisAndResavingChangeNothing) {
    using namespace std::string_literals;
    const std::string log = log_of(gated_fence());
    std::string utf16 = "\xFF\xFE";
    std::string pasted;
    std::string coloured;
    std::string debris = "\xEF\xBB\xBF";
    for (const char letter : log) {
        utf16 += letter == '\n' ? "\r\0\n\0"s : std::string{letter, '\0'};
        debris += letter == '\n' ? "\r\n12:0\xFF\0\0"s : std::string{letter};
        coloured += letter == ' ' ? "\x1B[01;31m\x1B[K \x1B[m"s : std::string{letter};
        pasted += letter == ' ' ? "\xC2\xA0"s : std::string{letter};
    }
    debris += std::string(100'000, 'x');
    utf16 += "x\0"s;
    const std::string expected = Imported(log + "x").text;
    EXPECT_EQ(Imported(utf16).text, expected);
    EXPECT_EQ(Imported(pasted + "x").text, expected);
    EXPECT_EQ(Imported(coloured + "x").text, expected);
    EXPECT_EQ(Imported(debris).text, expected);
}

TEST(AdminLogImport, NamesStayTextAndUnknownLinesStayOut) {
    const Imported imported(
        log_of({{" placed Fence Kit", 0, 0, "\x1B[2J"}, {" entered code 4711"}, {"Built wall_ba"}}));
    EXPECT_THAT(imported.text, HasSubstr("\\x1b[2J placed the kit"));
    EXPECT_THAT(imported.text, HasSubstr("the line is cut short (line 4)"));
    EXPECT_THAT(imported.text + imported.json.dump(), Not(HasSubstr("4711")));
}

TEST(AdminLogImport, WhatLooksLikeBuildingIsCountedAndNeverCopied) {
    const Imported imported("ilt base on Fence, and dismantled 4711\n" +
                            log_of({{" upgraded Wall, code 4711"}, {" destroyed Lock 4711 with Saw"}}) +
                            "18:05:00 | Ann [steam64: 1;] <1, 2, 3> destroyed Lock 4711 (Saw)\n"
                            "  and then built 4711\n");
    std::vector<int> lines;
    for (const Json& remark : imported.json["unexplained"]) lines.push_back(remark["line"].get<int>());
    EXPECT_THAT(lines, ElementsAre(1, 3, 4, 5, 6));
    EXPECT_THAT(imported.text + imported.json.dump(), Not(HasSubstr("4711")));
}

TEST(AdminLogImport, AnActionThatTheGameAndAModBothLogIsDoneOnce) {
    const Imported imported(log_of({{" placed Fence Kit"}}) +
                            "18:00:30 | Ann [steam64: 1;] <100, 500, 10> deployed Fence Kit\n");
    EXPECT_THAT(imported.structures, ElementsAre("fence1: "));
    EXPECT_EQ(imported.count("lines", "applied"), 2);
    EXPECT_THAT(imported.text, HasSubstr("line 3 says the same"));
}

TEST(AdminLogImport, ARaidHasNoPlayerAndLiesBetweenTheLinesThatShowThePart) {
    const Imported imported(log_of(gated_fence() + Doings{{"Built wall_wood_up on Gate with Hammer"},
                                                          {"Built wall_gate on Gate with Pliers", 0, 0, "Ann", hour}}));
    const auto raid =
        std::ranges::find(imported.steps, Verb::damage, [](const Step& step) { return step.action.verb; });
    ASSERT_NE(raid, imported.steps.end());
    EXPECT_EQ(raid->annotation->player, "");
    EXPECT_FALSE(raid->annotation->time);
    EXPECT_THAT(raid->annotation->note, HasSubstr("between 2024-03-05 18:03:00 and 2024-03-05 19:03:00"));
}

TEST(AdminLogImport, APoleThatAnAdminPutUpNeedsNoMod) {
    const Imported imported(log_of({{" has raised Flag_Wolf on StaticFlagPole at <101, 10, 500>"}}));
    EXPECT_THAT(imported.text, HasSubstr("territoryflag1: TerritoryFlag near 101,500, known only by its flag"));
}

TEST(AdminLogImport, ALongHistoryKeepsBothEnds) {
    Doings doings = framed_fence();
    for (std::size_t round = 0; round < history_lines_max; ++round) {
        doings.push_back({"Built wall_gate on Gate with Pliers"});
        doings.push_back({"Dismantled Gate from Fence with Pliers"});
    }
    const Imported imported(log_of(doings));
    EXPECT_EQ(imported.count("lines", "applied"), 1004);
    EXPECT_THAT(imported.text,
                testing::AllOf(HasSubstr("(line 2)"), HasSubstr("750 lines more"), HasSubstr("(line 1005)")));
    EXPECT_THAT(imported.notices, IsEmpty());
}

TEST(AdminLogImport, AccountsForARealServersDay) {
    const std::filesystem::path path = test::shared_path("data/logs/server-ru.ADM");
    SKIP_WITHOUT(path);
    const Imported imported(read_file(path));
    EXPECT_EQ(imported.count("lines", "building"), 184 + 13 + 34);  // with the flag lines and the kits
    EXPECT_EQ(imported.count("lines", "unexplained"), 0);
    EXPECT_EQ(imported.count("inferred", "structures"), 6);
    EXPECT_EQ(imported.count("inferred", "raids"), 0);

    std::map<std::int64_t, std::vector<std::int64_t>> lines_by_first;
    for (const Json& history : imported.json["histories"]) {
        std::vector<std::int64_t> lines;
        for (const Json& line : history["lines"]) lines.push_back(line["line"].get<std::int64_t>());
        lines_by_first[lines.front()] = lines;
    }
    EXPECT_THAT(lines_by_first[1395],
                ElementsAre(1395, 1400, 1401, 1402, 1403, 1404, 1405, 1410, 1459, 1465, 1467, 1469, 1472, 1475, 1478));
    EXPECT_THAT(lines_by_first[1490], ElementsAre(1490, 1492));
    EXPECT_THAT(lines_by_first[1494], ElementsAre(1494, 1497, 1500, 1504, 1505, 1506, 1508, 1509));
}

TEST(Import, AnInferredRaidBringsDownOneLevelAsTheGameDoes) {
    const LoadedContent palisade = load_content({.judged = {test::source_path("corpora/mods/palisade")}});
    const auto built = [](const std::string& part) { return Doing{"Built " + part + " on Palisade with Hammer"}; };
    const Imported imported(log_of({built("base"),
                                    built("posts"),
                                    built("walkway"),
                                    built("railing"),
                                    built("posts"),
                                    {"Dismantled railing from Palisade with Hatchet"}}),
                            {}, palisade, 1);
    // The railing was left floating, so no build has to be made up for it to be dismantled.
    EXPECT_EQ(std::ranges::count(imported.steps, Verb::build, [](const Step& step) { return step.action.verb; }), 5);
    EXPECT_THAT(imported.structures, ElementsAre(testing::EndsWith(": base, posts")));
}

}  // namespace
}  // namespace stockade::admin_log
