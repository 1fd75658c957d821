#include "enforce/syntax/behaviour.hpp"

#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "enforce/syntax/outline.hpp"

namespace stockade {
namespace {

MethodBehaviour behaviour_of_body(const std::string& body) {
    return outline_script("class A { bool F(int a, int b) { " + body + " } }", "a.c").at(0).find("F")->behaviour;
}

TEST(MethodBehaviour, FollowsEveryPathToSuper) {
    using enum SuperCall;
    const std::vector<std::pair<std::string, SuperCall>> cases = {
        {"super.G(a, b);", nowhere},
        {"if (a) super.F(a, b);", sometimes},
        {"if (a) return true; super.F(a, b);", sometimes},
        {"super.F(b, a);", sometimes},
        {"a++; super.F(a, b);", sometimes},
        {"while (a) super.F(a, b);", sometimes},
        {"while (a) return true; super.F(a, b);", sometimes},
        {"return a || super.F(a, b);", sometimes},
        {"super.F(a, b); super.F(a, b);", always},
        {"if (a) super.F(a, b); super.F(a, b);", always},
        {"super.F(a, b); while (a) super.F(0, b);", always},
        {"super.F(a);", exactly_once},
        {"if (a) return false; return super.F(a, b);", exactly_once},
        {"if (!super.F(a, b)) return false; return true;", exactly_once},
        {"if (a) { super.F(a, b); return true; } return super.F(a, b);", exactly_once},
        {"if (a) super.F(a, b); else { G(); super.F(a, b); }", exactly_once},
    };
    for (const auto& [body, expected] : cases) EXPECT_EQ(behaviour_of_body(body).calls_super, expected) << body;
}

TEST(MethodBehaviour, KnowsWhatIsReturnedBeforeSuperDecides) {
    const MethodBehaviour refuses = behaviour_of_body("if (a) return false; return super.F(a, b);");
    EXPECT_TRUE(refuses.falls_back_on_super);
    EXPECT_THAT(refuses.early_results, testing::ElementsAre("false"));
    EXPECT_FALSE(behaviour_of_body("super.F(a, b); return true;").falls_back_on_super);
}

}  // namespace
}  // namespace stockade
