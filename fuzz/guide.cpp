#include "fuzz/guide.hpp"

#include <algorithm>

#include "base/assert.hpp"

namespace stockade {
namespace {

/// A fresh game is some five times as long as what is added to a kept one.
constexpr std::uint32_t odds_of_a_fresh_run = 12;

constexpr std::uint64_t budgets_max = 4;

/// No more jobs than this are busy at once. A short campaign must learn quickly, and a long one can afford to be late.
std::uint64_t runs_ahead(std::uint64_t runs_so_far) { return std::min<std::uint64_t>(4 + runs_so_far / 32, 1024); }

}  // namespace

Guide::Guide(KeptGames kept, std::uint64_t seed, std::uint64_t fresh_runs, std::uint64_t budget)
    : fresh_runs_first_(fresh_runs), budget_(budget), random_(seed), kept_(std::move(kept)) {}

void Guide::plan_ahead() {
    for (; !is_over_ && runs_planned_ < runs_learnt_from_ + runs_ahead(runs_learnt_from_); ++runs_planned_) {
        Plan& plan = plans_[runs_planned_];
        if (fresh_runs_ >= fresh_runs_first_ && !random_.one_in(odds_of_a_fresh_run))
            plan.opening = kept_.choose(random_);
        if (!plan.opening) plan.fresh_run = fresh_runs_++;
    }
}

std::optional<Guide::Plan> Guide::plan_of(std::uint64_t run) {
    std::unique_lock lock(mutex_);
    if (runs_planned_ == 0) plan_ahead();
    has_planned_.wait(lock, [&] { return run < runs_planned_ || is_over_; });
    auto plan = plans_.extract(run);
    return plan.empty() ? std::nullopt : std::optional(std::move(plan.mapped()));
}

void Guide::tell(std::uint64_t run, GameTrace game) {
    const std::scoped_lock lock(mutex_);
    STOCKADE_ASSERT(run >= runs_learnt_from_ && run < runs_planned_);
    told_early_.emplace(run, std::move(game));
    for (auto next = told_early_.extract(runs_learnt_from_); !next.empty();
         next = told_early_.extract(runs_learnt_from_)) {
        const std::size_t methods_before = kept_.methods();
        kept_.learn_from(next.mapped());
        ++runs_learnt_from_;
        actions_ += next.mapped().steps.size();
        if (kept_.methods() > methods_before) actions_at_last_method_ = actions_;
        const bool has_stalled = actions_ - actions_at_last_method_ >= budget_ / 3;
        is_over_ = is_over_ || (actions_ >= budget_ && has_stalled) || actions_ / budgets_max >= budget_;
        plan_ahead();
    }
    has_planned_.notify_all();
}

void Guide::give_up() {
    const std::scoped_lock lock(mutex_);
    is_over_ = true;
    has_planned_.notify_all();
}

}  // namespace stockade
