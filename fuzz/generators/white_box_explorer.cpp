// The core's generator as an Explorer, with the rare branches that only the core's events show.
#include <algorithm>
#include <array>

#include "base/assert.hpp"
#include "fuzz/generators/explorer.hpp"
#include "fuzz/generators/generator.hpp"
#include "fuzz/generators/possibilities.hpp"

namespace stockade {
namespace {

constexpr std::array<std::string_view, branch_count> branch_names = {"cascade",
                                                                     "cascade-two-deep",
                                                                     "gate-spared",
                                                                     "gate-fell",
                                                                     "gate-locked",
                                                                     "sync-word-1",
                                                                     "sync-word-2",
                                                                     "sync-word-3",
                                                                     "shelter-finished",
                                                                     "structure-deleted",
                                                                     "crash-during-deletion",
                                                                     "begun-action-failed",
                                                                     "wire-ruined",
                                                                     "collapse",
                                                                     "collapse-of-many-tiles",
                                                                     "late-join",
                                                                     "client-settled"};

class WhiteBoxExplorer final : public Explorer {
public:
    WhiteBoxExplorer(const World& world, PlayedTypes played)
        : world_(world), played_(std::move(played)), generator_(world.setup(), played_) {
        generator_.allow_large_builds();
    }

    void start_run(std::uint64_t seed, std::uint64_t run) override { steps_left_ = generator_.start_run(seed, run); }

    std::span<const Action> next_move() override {
        if (steps_left_ == 0) return {};
        const std::span<const Action> planned = generator_.next_move(world_);
        STOCKADE_DEBUG_ASSERT(!planned.empty());
        rest_of_move_ = planned.first(std::min(planned.size(), steps_left_));
        steps_left_ -= rest_of_move_.size();
        look_ahead();
        return rest_of_move_;
    }

    void observe(const Action& /*action*/, const StepResult& result) override {
        for (const Event& event : result.events) count(event);
        rest_of_move_ = rest_of_move_.subspan(1);
        look_ahead();
    }

    Goals goals() const override {
        const Possibilities possible(world_.setup(), played_);
        Goals goals = possible.goals();
        for (std::size_t branch = 0; branch < branch_count; ++branch)
            goals.branches.push_back({"branch", std::string(branch_names[branch]), branches_[branch],
                                      possible.allows(id_at<Branch>(branch))});
        return goals;
    }

private:
    void note(Branch branch, bool happened = true) { branches_[index_of(branch)] += happened ? 1 : 0; }

    /// A crash wipes out what it interrupts, so that is looked at before it.
    void look_ahead() {
        if (rest_of_move_.empty() || rest_of_move_.front().verb != Verb::crash) return;
        note(Branch::crash_during_deletion,
             std::ranges::any_of(world_.structures().all(), &Structure::is_being_deleted));
    }

    void count(const Event& event) {
        switch (event.kind) {
            case EventKind::sheltered: note(Branch::shelter_finished); [[fallthrough]];
            case EventKind::part_built:
                if (const auto word = sync_word_branch(world_.content()[event.type][event.part])) note(*word);
                break;
            case EventKind::part_fell:
                note(event.depth > 1 ? Branch::cascade_two_deep : Branch::cascade);
                note(Branch::gate_fell, world_.content()[event.type][event.part].is_gate);
                break;
            case EventKind::gate_spared: note(Branch::gate_spared); break;
            case EventKind::gate_locked: note(Branch::gate_locked); break;
            case EventKind::condemned: note(Branch::structure_deleted); break;
            case EventKind::work_failed: note(Branch::begun_action_failed); break;
            case EventKind::wire_unmounted:
                note(Branch::wire_ruined,
                     world_.events().front().kind == EventKind::zone_raided &&
                         world_.content()[event.type][event.slot].wire_zone == world_.events().front().zone);
                break;
            case EventKind::tiles_removed:
                note(Branch::collapse, event.count > 1);
                note(Branch::collapse_of_many, event.count > many_tiles);
                break;
            case EventKind::client_joined: note(Branch::late_join, !world_.network()[event.client].is_quiet()); break;
            case EventKind::client_settled: note(Branch::client_settled); break;
            default: break;
        }
    }

    const World& world_;
    PlayedTypes played_;
    Generator generator_;
    std::size_t steps_left_ = 0;
    std::span<const Action> rest_of_move_;
    std::array<std::uint64_t, branch_count> branches_{};
};

}  // namespace

std::unique_ptr<Explorer> white_box_explorer(const World& world, const PlayedTypes& played) {
    return std::make_unique<WhiteBoxExplorer>(world, played);
}

}  // namespace stockade
