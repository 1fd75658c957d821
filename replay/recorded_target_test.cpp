#include "replay/recorded_target.hpp"

#include <memory>
#include <string>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "replay/viewer/viewer_data.hpp"
#include "testing/files.hpp"

namespace stockade {
namespace {

/// Counts the labels that anyone asks another game about, or is told of.
class CountingGame final : public CheckedGame, StateView {
public:
    CountingGame(std::unique_ptr<CheckedGame> game, std::size_t& count) : game_(std::move(game)), count_(count) {}

    void reset(const Labels& labels) override { game_->reset(labels); }
    Checkpoint checkpoint() const override { return game_->checkpoint(); }
    void restore(const Checkpoint& checkpoint) override { game_->restore(checkpoint); }
    const StepResult& apply(const Action& action) override { return game_->apply(action); }
    bool audit() override { return game_->audit(); }
    void finish(Examine examine) override { game_->finish(examine); }
    std::span<const Violation> violations() const override { return game_->violations(); }
    const StateView& state() const override { return *this; }
    std::vector<Label> touched_by(const Action& action) const override { return tallied(game_->touched_by(action)); }
    std::string describe_changes(const Action& action) const override { return game_->describe_changes(action); }

    bool knows(Detail detail) const override { return game_->state().knows(detail); }
    std::size_t size() const override { return game_->state().size(); }
    std::vector<Label> labels() const override { return tallied(game_->state().labels()); }
    std::optional<PlainStructure> structure(Label label) const override { return asked().structure(label); }
    std::optional<Tile> tile(Label label) const override { return asked().tile(label); }
    PlainGround ground() const override { return game_->state().ground(); }

private:
    std::vector<Label> tallied(std::vector<Label> labels) const {
        count_ += labels.size();
        return labels;
    }
    const StateView& asked() const {
        ++count_;
        return game_->state();
    }

    std::unique_ptr<CheckedGame> game_;
    std::size_t& count_;
};

/// How many labels are looked at for the page of a console log that places so many tiles, and removes every third.
std::size_t looks_for_a_page_of(int tiles) {
    std::string text = "engine-types Slab\n";
    for (int tile = 0; tile < tiles; ++tile) {
        text += fmt::format("tile t{0} Slab {0} 0 0\nexpect accepted\n", tile);
        if (tile % 3 == 0) text += fmt::format("remove t{}\nexpect accepted\n", tile);
    }
    test::TemporaryFolder folder;
    std::size_t count = 0;
    const viewer::ViewerData page = viewer::viewer_data_of([&] {
        auto log = std::make_unique<BufferedLog>(open_log(folder.write("log.scenario", text)));
        Target target = recorded_target(log->drop_expectations());
        target.open = [&count, open = target.open](const WorldSetup& setup, const Rule* only) {
            return std::make_unique<CountingGame>(open(setup, only), count);
        };
        return std::make_unique<Replay>(std::move(log), target);
    });
    EXPECT_EQ(std::ssize(page.json["tiles"]), tiles);
    return count;
}

TEST(RecordedTarget, APageCostsInProportionToItsLog) {
    const std::size_t looks = looks_for_a_page_of(300);
    EXPECT_GT(looks, 300U);
    EXPECT_LE(looks_for_a_page_of(1200), 4 * looks);
}

}  // namespace
}  // namespace stockade
