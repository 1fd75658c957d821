// Where there are few enough cases to try them all.
#include <deque>
#include <set>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "properties/checker.hpp"
#include "properties/reference/lockstep.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "testing/harness/generated_content.hpp"
#include "testing/harness/named_action.hpp"

namespace stockade::test {
namespace {

using Attempt = std::vector<Action>;

/// Each action on the structure with label 0, and for building and repairing, also after bringing the materials.
std::vector<Attempt> every_attempt(const StructureSpec& type, const Content& content) {
    const auto act = [&](Verb verb, const std::string& name = "", std::int64_t amount = 0,
                         const std::string& tool = "") { return named_action(content, verb, name, tool, amount); };
    std::vector<Attempt> attempts = {{act(Verb::fold)},    {act(Verb::open), act(Verb::close)},
                                     {act(Verb::close)},   {act(Verb::unlock)},
                                     {act(Verb::restart)}, {act(Verb::crash)}};
    for (const SlotSpec& slot : type.slots) {
        attempts.push_back({act(Verb::detach, slot.name)});
        attempts.push_back(
            {act(Verb::attach, slot.name, 1), act(Verb::mount, slot.name), act(Verb::unmount, slot.name)});
    }
    for (const ZoneSpec& zone : type.zones) attempts.push_back({act(Verb::damage, zone.name, zone.health)});
    for (const PartSpec& part : type.parts) {
        const std::string tool = part.is_gate ? "Pliers" : part.is_base ? "Shovel" : "Hatchet";
        Attempt supplied;
        for (const MaterialSpec& entry : part.materials) {
            supplied.push_back(act(Verb::attach, entry.slot, std::max(1, entry.quantity)));
        }
        attempts.emplace_back(supplied).push_back(act(Verb::build, part.name, 0, tool));
        attempts.push_back(supplied);
        attempts.back().insert(attempts.back().end(), 2, act(Verb::destroy, part.name, 0, tool));
        attempts.back().push_back(act(Verb::repair, part.name, 0, tool));
        attempts.push_back({act(Verb::build, part.name, 0, tool), act(Verb::dismantle, part.name, 0, tool)});
        attempts.emplace_back(4, act(Verb::destroy, part.name, 0, tool));
    }
    return attempts;
}

/// A world and the way to it, which can be branched.
struct Branch {
    /// False, with a failure, if an invariant broke.
    bool follow(const Attempt& attempt, Watch& watch) {
        watch.start(world);
        for (const Action& action : attempt) {
            const Hash before = world.hash();
            const Verdict verdict = world.apply(action);
            steps.push_back({action});
            watch.check({world, action, verdict, world.events(), before, world.hash()}, steps.size());
        }
        return watch.violations().all().empty();
    }

    World world;
    std::vector<Step> steps;
};

class EveryFence : public testing::TestWithParam<RuleSet> {};

TEST_P(EveryFence, MatchesTheReferenceAndBreaksNoInvariantUnderEveryAction) {
    const LogHeader header = header_for(load_content({}), {}, GetParam());
    const Content& content = *header.setup.content;
    const TypeIndex fence = *content.names().types.find("Fence");
    const std::vector<Attempt> attempts = every_attempt(*content[fence].spec, content);
    Watch watch(header.setup, with_reference());

    std::deque<Branch> unexplored = {{World(header.setup)}};
    ASSERT_TRUE(unexplored.front().follow({{.verb = Verb::place, .type = fence}}, watch));
    std::set<std::uint32_t> sets_of_parts = {0};
    for (; !unexplored.empty(); unexplored.pop_front()) {
        for (const Attempt& attempt : attempts) {
            Branch next = unexplored.front();
            ASSERT_TRUE(next.follow(attempt, watch)) << watch.violations().all().front().finding.message << '\n'
                                                     << scenario_text({header, {}, next.steps});
            const Structure* structure = next.world.structures().find({});
            if (structure != nullptr && sets_of_parts.insert(structure->sync.words[0]).second)
                unexplored.push_back(next);
        }
    }
    // Each half is bare, a frame, boards or metal. On those stands nothing, a platform with any of two stairs, or a
    // gate, which a raid may leave with one frame. And there is the empty site.
    EXPECT_EQ(sets_of_parts.size(), 4 * 4 * (1 + 4) + (4 * 4 - 1) + 1);
}

INSTANTIATE_TEST_SUITE_P(Rules, EveryFence, testing::Values(RuleSet::standard, RuleSet::dayz_1_29));

void expect_sync_bit(std::int32_t id, RuleSet rules) {
    const StructureSpec type{.name = "Post", .kit = "PostKit", .parts = {{.name = "post", .id = id, .build_tools = 1}}};
    Checker checker(header_of({.structures = {type}, .tools = {{"Saw", 1, 1}}}, rules).setup, {matches_reference});
    const auto post = [&] { return *checker.world().structures().find({}); };
    const bool has_bit = id >= 1 && id <= 93;
    std::array<std::uint32_t, 3> words{};
    if (has_bit) words.at((id - 1) / 31) = 1U << (id - 1) % 31;

    checker.apply({.verb = Verb::place});
    EXPECT_EQ(checker.apply({.verb = Verb::build, .tool = ToolIndex{}}), Verdict::accepted);
    EXPECT_EQ(post().sync.words, words);
    EXPECT_EQ(post().built().size(), has_bit || rules == RuleSet::standard ? 1U : 0U);
    checker.apply({.verb = Verb::restart});
    EXPECT_EQ(post().built().size(), has_bit ? 1U : 0U);
    checker.apply({.verb = Verb::destroy, .tool = ToolIndex{}});
    EXPECT_EQ(post().sync, SyncWords{});
    EXPECT_TRUE(checker.violations().empty());
}

TEST(EveryId, FromZeroToAHundredHasItsOwnBitOrNone) {
    for (std::int32_t id = 0; id <= 100; ++id) {
        SCOPED_TRACE(id);
        expect_sync_bit(id, RuleSet::standard);
        expect_sync_bit(id, RuleSet::dayz_1_29);
    }
}

}  // namespace
}  // namespace stockade::test
