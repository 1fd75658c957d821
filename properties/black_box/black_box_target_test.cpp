#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/grid/builtin_tiles.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

enum class Flaw : std::uint8_t { none, floats, overlaps, keeps_the_refused, removes_nothing };

/// One column of tiles, each of which needs the one below.
class Column final : public Engine {
public:
    explicit Column(Flaw flaw) : flaw_(flaw) {}

    void reset(const Labels& /*labels*/) override { heights_.clear(); }

    Reply apply(const Action& action) override {
        if (action.verb == Verb::tile) return place(action.label, action.cell.y);
        if (action.verb != Verb::remove) return {Outcome::skipped};
        if (flaw_ == Flaw::removes_nothing) return {};
        const std::int32_t gap = heights_.at(action.label);
        std::erase_if(heights_, [&](const auto& tile) {
            return tile.second == gap || (tile.second > gap && flaw_ != Flaw::floats);
        });
        return {};
    }

    const Listing* list(std::optional<ClientIndex> /*client*/) override {
        listing_.clear();
        for (const auto& [label, height] : heights_) listing_.things.push_back(label);
        return &listing_;
    }

private:
    bool has(std::int32_t height) const {
        return std::ranges::any_of(heights_, [&](const auto& tile) { return tile.second == height; });
    }

    Reply place(Label label, std::int32_t height) {
        if (has(height) && flaw_ != Flaw::overlaps) return {Outcome::refused};
        const bool is_held = height == 0 || has(height - 1);
        if (is_held || flaw_ == Flaw::keeps_the_refused) heights_[label] = height;
        return {is_held ? Outcome::accepted : Outcome::refused};
    }

    Flaw flaw_;
    std::map<Label, std::int32_t> heights_;
    Listing listing_;
};

class BlackBox : public testing::Test {
protected:
    static Target column(Flaw flaw) {
        return black_box_target({[flaw](const WorldSetup& /*world*/) { return std::make_unique<Column>(flaw); }});
    }
    static Action wall(std::uint32_t label, std::int32_t height) {
        Action action{.verb = Verb::tile};
        action.label = Label{label};
        action.cell = {0, height, 0};
        return action;
    }
    static Action removal(std::uint32_t label) {
        Action action{.verb = Verb::remove};
        action.label = Label{label};
        return action;
    }

    std::unique_ptr<CheckedGame> played(const Target& target, const std::vector<Action>& actions) const {
        std::unique_ptr<CheckedGame> game = target.open(setup, nullptr);
        game->reset(labels);
        for (const Action& action : actions) game->apply(action);
        return game;
    }

    /// Each violation as "id (cause) at step".
    std::vector<std::string> violations(Flaw flaw, const std::vector<Action>& actions) const {
        const std::unique_ptr<CheckedGame> game = played(column(flaw), actions);
        game->finish(CheckedGame::Examine::every_moment);
        std::vector<std::string> all;
        for (const Violation& each : game->violations())
            all.push_back(identity_text(each.finding) + " at " + std::to_string(each.step));
        return all;
    }

    const WorldSetup setup{std::make_shared<const Content>(ContentSpec{.tiles = builtin_tiles()})};
    const Labels labels{};
};

TEST_F(BlackBox, EachFlawBreaksItsInvariantAtItsStep) {
    const std::vector<Action> tower = {wall(0, 0), wall(1, 1), removal(0)};
    EXPECT_THAT(violations(Flaw::none, tower), IsEmpty());
    EXPECT_THAT(violations(Flaw::floats, tower), ElementsAre("nothing-floats (Wall) at 3"));
    EXPECT_THAT(violations(Flaw::overlaps, {wall(0, 0)}), ElementsAre("no-overlap (Wall) at 1"));
    EXPECT_THAT(violations(Flaw::removes_nothing, tower), ElementsAre("action-takes-effect (remove Wall) at 3"));
    EXPECT_THAT(violations(Flaw::keeps_the_refused, {wall(0, 5)}),
                testing::Contains("refusal-changes-nothing (tile Wall) at 1"));
}

TEST_F(BlackBox, AFaultThatALaterStepHidesIsFound) {
    EXPECT_THAT(violations(Flaw::floats, {wall(0, 0), wall(1, 1), removal(0), removal(1)}),
                ElementsAre("nothing-floats (Wall) at 3"));
}

TEST_F(BlackBox, AGameGoesOnFromACheckpointOnEitherChecker) {
    for (const Target& target : {core_target(), column(Flaw::none)}) {
        const Checkpoint checkpoint = played(target, {wall(0, 0), wall(1, 1)})->checkpoint();
        EXPECT_EQ(checkpoint.steps, 2U);
        const std::unique_ptr<CheckedGame> game = played(target, {});
        game->restore(checkpoint);
        EXPECT_TRUE(game->apply(wall(2, 2)).is_accepted());
        EXPECT_THAT(game->state().labels(), ElementsAre(Label{0}, Label{1}, Label{2}));
        EXPECT_EQ(game->checkpoint().steps, 3U);
        game->finish(CheckedGame::Examine::every_moment);
        EXPECT_TRUE(game->violations().empty());
    }
}

TEST(ListedValue, IsTypedByItsKeyAndKeepsItsSpelling) {
    using enum ListedValue::Field;
    const auto read = [](std::optional<Label> label, std::string_view key, std::string_view text) {
        const ListedValue value = ListedValue::read(label, key, text);
        EXPECT_EQ(value.key(), key);
        EXPECT_EQ(value.value_text(), text);
        return std::tuple(value.field, value.name, value.number);
    };
    EXPECT_THAT(read(Label{}, "Nails", "8"), FieldsAre(count, "Nails", 8));
    EXPECT_THAT(read(Label{}, "Wire.mounted", "1"), FieldsAre(mounted, "Wire", 1));
    EXPECT_THAT(read(Label{}, "base.health", "12.50"), FieldsAre(zone_health, "base", 12'500));
    EXPECT_THAT(read(Label{}, "health", "60"), FieldsAre(tile_health, "", 60'000));
    EXPECT_THAT(read({}, "ground/Nail", "3"), FieldsAre(ground, "Nail", 3));
    EXPECT_THAT(read(Label{}, "health", "full"), FieldsAre(other, "health", 0));
    EXPECT_THAT(read({}, "coins", "3"), FieldsAre(other, "coins", 0));
}

}  // namespace
}  // namespace stockade
