#include <filesystem>
#include <vector>

#include <gmock/gmock.h>

#include "fuzz/targets/action_target.hpp"
#include "fuzz/targets/entry_points.hpp"
#include "fuzz/targets/reader_target.hpp"
#include "replay/replay.hpp"
#include "testing/files.hpp"

namespace stockade::test {
namespace {

using testing::HasSubstr;

class FuzzTarget : public testing::TestWithParam<std::string> {};

bool is_accepted_by(FuzzEntryPoint entry_point, const std::string& input) {
    const std::size_t before = accepted_inputs;
    entry_point(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
    return accepted_inputs > before;
}

TEST_P(FuzzTarget, PassesAnEmptyInputAndAcceptsItsSeeds) {
    const FuzzEntryPoint entry_point = fuzz_entry_points().at(GetParam());
    EXPECT_NO_THROW(is_accepted_by(entry_point, ""));

    // Any bytes are actions, so these two have nothing to refuse.
    const bool is_reader = GetParam() != "construction" && GetParam() != "grid";
    std::size_t seeds = 0;
    for (const auto& seed : std::filesystem::directory_iterator(source_path("corpora/seeds/" + GetParam()))) {
        const bool is_good = seed.path().stem() != "oversized";
        EXPECT_EQ(is_accepted_by(entry_point, read_file(seed)), is_reader && is_good) << seed;
        seeds += is_good ? 1 : 0;
    }
    EXPECT_GT(seeds, 0U);
}

std::vector<std::string> fuzz_target_names() {
    std::vector<std::string> names;
    for (const auto& [name, entry_point] : fuzz_entry_points()) names.push_back(name);
    return names;
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::ValuesIn(fuzz_target_names()));

/// Fuzzes without coverage. What the first failure says, or nothing.
std::string first_failure(ActionTarget& target, std::uint64_t rounds) {
    std::vector<std::uint8_t> buffer(1024);
    std::size_t size = 0;
    try {
        for (std::uint64_t round = 0; round < rounds; ++round) {
            size = target.mutate(buffer, round % 8 == 0 ? 0 : size, round);
            target.test(std::span(buffer).first(size));
        }
    } catch (const std::logic_error& failure) {
        return failure.what();
    }
    return "";
}

TEST(ActionTarget, MutantsOfStockPlayPass) {
    for (const auto game : {ActionTarget::Game::construction, ActionTarget::Game::grid}) {
        ActionTarget target(game, {});
        EXPECT_EQ(first_failure(target, 50), "");
    }
}

TEST(ActionTarget, AMutantWithLessRoomThanItsInputDependsOnNothingBeyondTheRoom) {
    ActionTarget target(ActionTarget::Game::grid, {});
    std::vector<std::uint8_t> input(1024);
    std::size_t size = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) size = target.mutate(input, size, seed);
    const std::size_t room = size / 2;
    ASSERT_GT(room, 20U);
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        std::vector<std::uint8_t> whole = input;
        std::vector<std::uint8_t> cut(input.begin(), input.begin() + static_cast<std::ptrdiff_t>(room));
        ASSERT_EQ(target.mutate(std::span(whole).first(room), size, seed), target.mutate(cut, room, seed));
        EXPECT_TRUE(std::ranges::equal(cut, std::span(whole).first(room)));
    }
}

TEST(ActionTarget, AFailureOnAUsersContentLeavesALogThatReplays) {
    const TemporaryFolder folder;
    ActionTarget target(ActionTarget::Game::construction,
                        {.content = {{source_path("corpora/scenarios/defects.cpp")}}, .out = folder.path()});
    const std::string failure = first_failure(target, 1000);
    ASSERT_THAT(failure, HasSubstr(".stlog: step "));

    Replay replay(open_log(std::filesystem::directory_iterator(folder.path())->path()));
    while (replay.has_next()) replay.advance();
    replay.finish();
    ASSERT_FALSE(replay.violations().empty());
    EXPECT_THAT(failure, HasSubstr(replay.violations().front().finding.message));
}

TEST(ActionTarget, RefusesOptionsThatWouldTestNothing) {
    const auto refusal = [](const ActionTargetOptions& options) {
        return error_of([&] { const ActionTarget target(ActionTarget::Game::grid, options); });
    };
    EXPECT_THAT(refusal({.content = {{source_path("corpora/scenarios/defects.cpp")}}}), HasSubstr("no tile type"));
    EXPECT_THAT(refusal({.ignored = {"no-overlaps"}}), HasSubstr("no invariant \"no-overlaps\""));
}

}  // namespace
}  // namespace stockade::test
