#include "formats/mod/layout.hpp"

#include <gmock/gmock.h>

namespace stockade::enforce {
namespace {

TEST(Layout, IsATreeOfWidgetsWithWhatAPlayerCanTell) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        std::string text;
        for (const char* line :
             {"FrameWidgetClass root {", " \"text color\" 0 0 0 1", " {", "\tEditBoxWidgetClass \"the box\" {",
              "  text \"{\"", "  visible 0", "  userID 7", " }", " ButtonWidgetClass ok {", "  scriptclass \"Bouncer\"",
              "  disabled 1", "  {", "   ScriptParamsClass {", "    text \"not the button's\"", "   }", "  }", " }",
              " }", "}"})
            text += line + end;
        const std::vector<LayoutWidget> widgets = parse_layout(text);
        ASSERT_EQ(widgets.size(), 3);
        EXPECT_EQ(widgets[0].kind, "FrameWidget");
        EXPECT_EQ(widgets[0].parent, std::nullopt);
        EXPECT_EQ(widgets[1].name, "the box");
        EXPECT_EQ(widgets[1].text, "{");
        EXPECT_FALSE(widgets[1].is_visible);
        EXPECT_EQ(widgets[1].user_id, 7);
        EXPECT_EQ(widgets[2].parent, 0);
        EXPECT_EQ(widgets[2].script, "Bouncer");
        EXPECT_EQ(widgets[2].text, "");
        EXPECT_FALSE(widgets[2].is_enabled);
    }
}

TEST(Layout, WithBracesThatDoNotMatchHasNoWidgets) {
    EXPECT_THAT(parse_layout("FrameWidgetClass root {"), testing::IsEmpty());
    EXPECT_THAT(parse_layout("FrameWidgetClass root { } }"), testing::IsEmpty());
}

}  // namespace
}  // namespace stockade::enforce
