// The core's Checker as a target.
#include <algorithm>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "core/malformed.hpp"
#include "formats/grid_content.hpp"
#include "properties/checker.hpp"
#include "properties/state/event_text.hpp"
#include "properties/target.hpp"

namespace stockade {
namespace {

class CoreGame final : public CheckedGame {
public:
    CoreGame(const WorldSetup& setup, Invariants invariants)
        : checker_(setup, std::move(invariants)), view_(checker_.world()) {}

    void reset(const Labels& labels) override {
        labels_ = &labels;
        checker_.reset();
    }

    Checkpoint checkpoint() const override { return {checker_.steps(), checker_.world().snapshot()}; }
    void restore(const Checkpoint& checkpoint) override { checker_.restore(checkpoint.snapshot, checkpoint.steps); }

    const StepResult& apply(const Action& action) override {
        const Verdict verdict = checker_.apply(action);
        result_.outcome = verdict == Verdict::accepted ? Outcome::accepted : Outcome::refused;
        result_.verdict = verdict;
        result_.events = checker_.world().events();
        return result_;
    }

    bool audit() override {
        checker_.audit();
        return true;
    }

    // An audit traces what it finds back to its step, so it covers every moment.
    void finish(Examine /*examine*/) override { checker_.audit(); }

    std::span<const Violation> violations() const override { return checker_.violations(); }
    const StateView& state() const override { return view_; }

    std::vector<Label> touched_by(const Action& action) const override {
        return labels_touched_by(action, checker_.world());
    }

    std::string describe_changes(const Action& action) const override {
        STOCKADE_ASSERT(labels_ != nullptr);
        const auto named = uses(action.verb, field::label) ? std::optional(action.label) : std::nullopt;
        return fmt::format("{}", fmt::join(describe_events(checker_.world(), *labels_, named), "; "));
    }

private:
    Checker checker_;
    WorldView view_;
    const Labels* labels_ = nullptr;
    StepResult result_;
};

}  // namespace

Target core_target(Invariants invariants) {
    Target target{.invariants = names_of(invariants)};
    target.open = [all = std::move(invariants)](const WorldSetup& setup, const Rule* only) {
        const std::vector<TileSpec>& tiles = setup.content->spec().tiles;
        if (const auto type = std::ranges::find_if(tiles, has_no_masks); type != tiles.end()) {
            throw InputError({}, fmt::format("only an outside engine knows the tile type {}", type->name),
                             "add --engine COMMAND, or --content with a tile table that defines it");
        }
        Invariants wanted = all;
        std::erase_if(wanted, [&](const InvariantFactory& each) { return only != nullptr && each.name != only->id; });
        return std::make_unique<CoreGame>(setup, std::move(wanted));
    };
    return target;
}

}  // namespace stockade
