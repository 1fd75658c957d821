// The page as its reader meets it, in headless Chromium.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include "base/files.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

using testing::HasSubstr;

/// What a script in a test can call. Each `say` adds a line to the result.
constexpr std::string_view page_driver = R"js(
    const lines = [];
    addEventListener("error", (event) => lines.push(`error: ${event.message}`));
    const say = (...values) => lines.push(values.join(" "));
    const all = (selector) => [...document.querySelectorAll(selector)];
    const text = (selector) => all(selector).map((each) => each.textContent).join(",");
    const drawn = () => new Promise((resolve) => setTimeout(resolve, 1));
    const press = (key) => (dispatchEvent(new KeyboardEvent("keydown", { key })), drawn());
    const click = (element) => (element.dispatchEvent(new MouseEvent("click")), drawn());
    const step = () => all("#step")[0].value;
    const run = (script) => addEventListener("load", () => script().catch(say).then(() => {
        document.documentElement.textContent = `RESULT\n${lines.join("\n")}\nEND`;
    }));
)js";

class ViewerPage : public testing::Test {
protected:
    void SetUp() override {
        if (test::shell("command -v chromium").status != 0) GTEST_SKIP() << "chromium is not installed";
    }

    /// Opens the log's page, runs the script in it, and returns what that said.
    std::string browse(const std::filesystem::path& log, std::string_view script) {
        const std::string page = (folder / "page.html").string();
        const test::ShellResult view = test::shell(fmt::format("stockade view '{}' -o '{}'", log.string(), page));
        if (view.status != 0) return view.err;
        std::string html = read_file(page);
        html.insert(html.find("<style>"),
                    fmt::format("<script>{}run(async () => {{{}}});</script>", page_driver, script));
        write_file(page, html);

        const test::ShellResult browser = test::shell(fmt::format(
            "timeout 300 chromium --headless --disable-gpu --disable-quic --no-first-run "
            "--disable-background-networking --disable-component-update --disable-sync --user-data-dir='{}' {} "
            "--window-size=1280,760 --virtual-time-budget=60000 --dump-dom 'file://{}'",
            (folder / "profile").string(), geteuid() == 0 ? "--no-sandbox" : "", page));
        const std::string_view opener = ">RESULT\n";
        const std::size_t start = browser.out.find(opener);
        if (start == std::string::npos) return browser.err;
        return browser.out.substr(start + opener.size(), browser.out.rfind("\nEND") - start - opener.size());
    }

    test::TemporaryFolder folder;
};

TEST_F(ViewerPage, OpensAtTheFailureAndStepsByKeyboard) {
    const std::string said = browse("corpora/scenarios/cascade-one-level.scenario", R"js(
        say(step(), text("#now .failure"), text("#parts .floating text"), text("#parts .fallen text"));
        await press("ArrowLeft");
        say(step(), text("#parts .standing text"), text("#sync span"), all("#sync .set").length, text("#slots span"));
        await press("Home");
        say(step(), text("#structure-status"));
        await press("f");
        say(step(), location.hash.split("&")[0]);
    )js");
    EXPECT_EQ(said,
              "7 cascade-complete (expected) trim frame,panel\n"
              "6 base,frame,panel,trim 15,0,0 4 Material_Nails × 12\n"
              "0 w TallWall: not placed yet\n"
              "7 #step=7");
}

TEST_F(ViewerPage, MarksTilesAboutToFallAndTurnsThem) {
    const std::string said = browse("corpora/tiles/lookout.scenario", R"js(
        const canvas = all("#tiles")[0];
        const showsFalling = () => new Uint32Array(
            canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer).includes(0xFF66A5F7);
        await press("r");
        say(step(), text("#now .refusal"), showsFalling());
        await press("ArrowRight");
        say(text("#grid-status"), showsFalling());
        const before = canvas.toDataURL();
        await press("e");
        say(canvas.toDataURL() !== before);
    )js");
    EXPECT_EQ(said, "18 Refused: unsupported false\n17 tiles, 7 about to fall true\ntrue");
}

TEST_F(ViewerPage, MapsAnImportWithWhoAndWhen) {
    const auto log = folder / "day.stlog";
    ASSERT_EQ(
        test::shell(fmt::format("stockade import corpora/admin-logs/vanished-gate.ADM -o '{}'", log.string())).status,
        0);
    const std::string said = browse(log, R"js(
        say(text("#overview .site title"), "|", text("#close-up .site title"));
        say(text("#history .inferred td:nth-child(4)"));
        await click(all("#close-up .site")[0]);
        say(text("#history tr:last-child td"));
        await click(all("#history tr")[0]);
        say(step(), all("#overview .site").length);
    )js");
    EXPECT_EQ(said,
              "sheltersite3,fence2,fence1 | fence2,fence1\n"
              "damage fence1 Wall_Gate 100\n"
              "28,2024-03-06 02:13:36,Visitor,dismantle fence2 wall_wood_down Hatchet,vanished-gate.ADM:18\n"
              "2 2");
}

TEST_F(ViewerPage, NamesStayText) {
    const auto log = folder.write("<b>.scenario", "place \"</script><img/src/onerror=say(1)><!--\" Fence\n");
    const std::string said = browse(log, R"js(say(all("img, b").length, text("h1, #structure-status strong"));)js");
    EXPECT_EQ(said, "0 &lt;b&gt;.scenario,&lt;/script&gt;&lt;img/src/onerror=say(1)&gt;&lt;!--");
}

TEST_F(ViewerPage, AHundredThousandStepsMakeFewElements) {
    std::string scenario;
    for (int tile = 0; tile < 100'001; ++tile)
        scenario += fmt::format("tile t{} Floor {} 0 {}\n", tile, tile % 300, tile / 300);
    const std::string said = browse(folder.write("long.scenario", scenario), R"js(
        await press("PageUp");
        say(step(), all("*").length < 2000, text(".notice"), text("#grid-status"));
    )js");
    EXPECT_THAT(said, HasSubstr("99900 true This page shows only steps 1 to 100000 of 100001."));
    EXPECT_THAT(said, HasSubstr("99,900 tiles, showing the 3,000 nearest"));
}

TEST_F(ViewerPage, AnEmptyLogHasAPage) {
    EXPECT_EQ(browse(folder.write("empty.scenario", "rules standard\n"),
                     "await press('End'); say(step(), text('#now .action'));"),
              "0 the start");
}

TEST(ViewCommand, NeverOverwritesItsLog) {
    test::TemporaryFolder folder;
    folder.write("a.scenario", "wait 1\n");
    EXPECT_EQ(test::shell("stockade view a.scenario -o ./a.scenario", folder.path()).status, 2);
    EXPECT_EQ(read_file(folder / "a.scenario"), "wait 1\n");
}

}  // namespace
}  // namespace stockade
