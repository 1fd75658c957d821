#include "fuzz/shrinker.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/assert.hpp"

namespace stockade {
namespace {

using Steps = std::vector<Step>;

/// Passes that try each step in several ways run only on a log this short.
constexpr std::size_t stepwise_steps_max = 2048;
/// Passes that try every pair of steps run only on a log this short.
constexpr std::size_t pairwise_steps_max = 96;
constexpr std::size_t slow_pairwise_steps_max = 14;

void erase_steps(Steps& steps, std::size_t first, std::size_t count) {
    STOCKADE_ASSERT(first <= steps.size());
    const auto begin = steps.begin() + static_cast<std::ptrdiff_t>(first);
    steps.erase(begin, begin + static_cast<std::ptrdiff_t>(std::min(count, steps.size() - first)));
}

/// Every change that is kept makes the log shorter, or an argument plainer, so it ends.
class Shrinker {
public:
    Shrinker(Log log, const StillFails& still_fails, ShrinkOptions options)
        : log_(std::move(log)), still_fails_(still_fails), options_(options) {}

    std::optional<Shrunk> shrink() && {
        if (!keep_if_failing(log_.steps)) return std::nullopt;
        remove_bystanders();
        remove_chunks();
        for (std::size_t before = 0; std::exchange(before, steps().size()) != steps().size();) {
            if (options_.is_slow && !options_.keeps_places) {
                close_gaps();
                remove_the_lowest_storey();
                remove_nearer_the_ground();
            }
            join_steps();
            remove_pairs();
            simplify_arguments();
            while (remove_runs_of(1)) {
            }
        }
        renumber_labels();
        return Shrunk{std::move(log_), std::move(last_.violation.finding)};
    }

private:
    const Steps& steps() const { return log_.steps; }

    /// Plays the steps. If they fail, it cuts off those after the failure, unless they are needed for it.
    bool fails(Steps& steps) {
        std::optional<Failing> failing = still_fails_(steps);
        if (!failing) return false;
        last_ = std::move(*failing);
        // Later steps may be needed, as they are to keep an action from ever taking effect.
        if (const std::size_t length = last_.violation.step; options_.is_slow && length < last_.refused.size()) {
            failing = still_fails_(std::span(steps).first(length));
            if (failing) last_ = std::move(*failing);
        }
        STOCKADE_ASSERT(last_.refused.size() <= steps.size());
        steps.resize(options_.is_slow ? last_.refused.size() : last_.violation.step);
        return true;
    }

    bool keep_if_failing(Steps candidate) {
        if (!fails(candidate)) return false;
        STOCKADE_ASSERT(candidate.size() <= last_.refused.size());
        Steps accepted;
        for (std::size_t step = 0; step < candidate.size(); ++step) {
            if (!last_.refused[step] || step + 1 == candidate.size()) accepted.push_back(candidate[step]);
        }
        log_.steps = std::move(accepted.size() < candidate.size() && fails(accepted) ? accepted : candidate);
        return true;
    }

    template <class Edit>
    bool try_editing(Edit edit) {
        Steps candidate = steps();
        edit(candidate);
        if (std::ranges::equal(candidate, steps(), {}, &Step::action, &Step::action)) return true;
        return keep_if_failing(std::move(candidate));
    }

    template <class Predicate>
    void try_removing_all(Predicate goes) {
        if (std::ranges::none_of(steps(), goes, &Step::action)) return;
        try_editing([&](Steps& steps) { std::erase_if(steps, [&](const Step& step) { return goes(step.action); }); });
    }

    // Removing steps

    void remove_bystanders() {
        if (const std::optional<Label> culprit = last_.violation.label) {
            try_removing_all(
                [&](const Action& action) { return uses(action.verb, field::label) && action.label != culprit; });
        }
        for (std::size_t verb = verb_count; verb-- > 0;) {
            try_removing_all([&](const Action& action) { return index_of(action.verb) == verb; });
        }
    }

    bool remove_runs_of(std::size_t length) {
        STOCKADE_ASSERT(length > 0);
        bool removed = false;
        for (std::size_t end = steps().size(); end > 0;) {
            const std::size_t first = end - std::min(length, end);
            removed = try_editing([&](Steps& steps) { erase_steps(steps, first, end - first); }) || removed;
            end = std::min(first, steps().size());
        }
        return removed;
    }

    void remove_chunks() {
        for (std::size_t length = steps().size() / 2; length > 0; length = std::min(length, steps().size()) / 2)
            remove_runs_of(length);
    }

    template <class Edit>
    void try_on_pairs(Edit edit) {
        if (steps().size() > (options_.is_slow ? slow_pairwise_steps_max : pairwise_steps_max)) return;
        for (std::size_t first = 0; first < steps().size(); ++first) {
            for (std::size_t second = first + 1; second < steps().size(); ++second) {
                Steps candidate = steps();
                if (edit(candidate, first, second) && keep_if_failing(std::move(candidate))) second = first;
            }
        }
    }

    /// Such as opening and closing, or a part's removal and its rebuilding; and whole detours between two steps.
    void remove_pairs() {
        try_on_pairs([](Steps& steps, std::size_t first, std::size_t second) {
            erase_steps(steps, first, second - first + 1);
            return true;
        });
        try_on_pairs([](Steps& steps, std::size_t first, std::size_t second) {
            erase_steps(steps, second, 1);
            erase_steps(steps, first, 1);
            return true;
        });
    }

    /// A span or a tower gets shorter: a tile goes, and the later ones move by as far as it was from the one before.
    void close_gaps() {
        const auto is_a_near_tile = [](const Step& step) {
            return step.action.verb == Verb::tile && in_bounds(step.action.cell);
        };
        for (std::size_t end = steps().size(); end > 1; end = std::min(end - 1, steps().size())) {
            if (!is_a_near_tile(steps()[end - 1]) || !is_a_near_tile(steps()[end - 2])) continue;
            const Cell from = steps()[end - 1].action.cell;
            const Cell to = steps()[end - 2].action.cell;
            try_editing([&](Steps& steps) {
                for (Step& step : std::span(steps).subspan(end)) {
                    Cell& cell = step.action.cell;
                    if (is_a_near_tile(step))
                        cell = {cell.x + to.x - from.x, cell.y + to.y - from.y, cell.z + to.z - from.z};
                }
                erase_steps(steps, end - 1, 1);
            });
        }
    }

    /// The first tile goes, and all others come down by as far as the second was above it.
    void remove_the_lowest_storey() {
        const auto is_tile = [](const Step& step) { return step.action.verb == Verb::tile; };
        const auto is_far = [&](const Step& step) { return is_tile(step) && !in_bounds(step.action.cell); };
        if (steps().size() < 2 || !is_tile(steps()[0]) || !is_tile(steps()[1]) || std::ranges::any_of(steps(), is_far))
            return;
        const std::int32_t height = steps()[1].action.cell.y - steps()[0].action.cell.y;
        try_editing([&](Steps& steps) {
            erase_steps(steps, 0, 1);
            for (Step& step : steps) step.action.cell.y -= is_tile(step) ? height : 0;
        });
    }

    /// A chain gets shorter: a removal takes the tile before its own, which leaves another tile needless.
    void remove_nearer_the_ground() {
        try_on_pairs([](Steps& steps, std::size_t needless, std::size_t removal) {
            if (steps[needless].action.verb != Verb::tile || steps[removal].action.verb != Verb::remove) return false;
            Label& removed = steps[removal].action.label;
            const auto placing = std::ranges::find(steps, removed, [](const Step& step) { return step.action.label; });
            if (placing == steps.begin() || std::prev(placing)->action.verb != Verb::tile) return false;
            removed = std::prev(placing)->action.label;
            erase_steps(steps, needless, 1);
            return true;
        });
    }

    /// Two deliveries to one slot, two blows to one zone, or two waits, become one.
    void join_steps() {
        for (const bool into_first : {true, false}) {
            try_on_pairs([&](Steps& steps, std::size_t first, std::size_t second) {
                Action& kept = steps[into_first ? first : second].action;
                const Action& gone = steps[into_first ? second : first].action;
                if (!uses(kept.verb, field::amount) || kept.verb != gone.verb || kept.label != gone.label ||
                    kept.slot != gone.slot || kept.zone != gone.zone) {
                    return false;
                }
                kept.amount =
                    std::min(kept.amount + gone.amount, number_max * (uses(kept.verb, field::damage) ? hit_point : 1));
                erase_steps(steps, into_first ? second : first, 1);
                return true;
            });
        }
    }

    // Simplifying arguments

    template <class Member, class Value>
    void try_setting(std::size_t step, Member member, Value plain) {
        if (step >= steps().size() || std::invoke(member, steps()[step].action) == plain) return;
        try_editing([&](Steps& steps) { std::invoke(member, steps[step].action) = plain; });
    }

    template <class Member>
    void try_resetting(Member member) {
        const auto plain = std::invoke(member, Action{});
        try_editing([&](Steps& steps) {
            for (Step& step : steps) std::invoke(member, step.action) = plain;
        });
        for (std::size_t step = 0; step < steps().size(); ++step) try_setting(step, member, plain);
    }

    void lower_amount(std::size_t step) {
        STOCKADE_ASSERT(step < steps().size());
        const Verb verb = steps()[step].action.verb;
        const std::int64_t unit = uses(verb, field::damage) ? hit_point : 1;
        std::int64_t low = uses(verb, field::count) ? 1 : 0;
        std::int64_t high = (steps()[step].action.amount + unit - 1) / unit;
        const std::size_t length = steps().size();
        while (low < high && steps().size() == length) {
            const std::int64_t middle = low + (high - low) / 2;
            if (try_editing([&](Steps& steps) { steps[step].action.amount = middle * unit; })) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
    }

    /// The content lists its everyday tools first.
    void choose_plainest_tool(std::size_t step) {
        for (std::size_t tool = 0; step < steps().size() && steps()[step].action.tool != ToolIndex::none &&
                                   tool < index_of(steps()[step].action.tool);
             ++tool) {
            try_setting(step, &Action::tool, id_at<ToolIndex>(tool));
        }
    }

    void move_tiles_to_the_origin() {
        const auto first = std::ranges::find(steps(), Verb::tile, [](const Step& step) { return step.action.verb; });
        if (first == steps().end()) return;
        const Cell origin = first->action.cell;
        const auto is_in_bounds = [](const Step& step) {
            return step.action.verb != Verb::tile || in_bounds(step.action.cell);
        };
        if (!std::ranges::all_of(steps(), is_in_bounds)) return;
        try_editing([&](Steps& steps) {
            for (Step& step : steps) {
                Cell& cell = step.action.cell;
                if (step.action.verb == Verb::tile) cell = {cell.x - origin.x, cell.y, cell.z - origin.z};
            }
        });
    }

    void simplify_arguments() {
        if (steps().size() > stepwise_steps_max) return;
        try_resetting(&Action::begun);
        try_resetting(&Action::player);
        try_resetting(&Action::client);
        try_resetting(&Action::ruined);
        try_resetting(&Action::code);
        try_resetting(&Action::health);
        try_resetting(&Action::packet);
        try_resetting(&Action::pose);
        try_resetting(&Action::rotation);
        try_resetting(&Action::skew);
        move_tiles_to_the_origin();
        for (std::size_t step = 0; step < steps().size(); ++step) {
            lower_amount(step);
            choose_plainest_tool(step);
        }
    }

    void renumber_labels() {
        if (options_.keeps_places) return;
        Log renumbered = with_labels_in_order(log_);
        if (keep_if_failing(std::move(renumbered.steps))) log_.labels = std::move(renumbered.labels);
    }

    Log log_;
    const StillFails& still_fails_;
    ShrinkOptions options_;
    Failing last_;
};

}  // namespace

void start_attempt(CheckedGame& game, const LogHeader& header, const Labels& labels, std::span<const Step> steps) {
    game.reset(labels);
    if (!header.snapshot.empty()) game.restore({0, header.snapshot});
    if (game.pipeline() != nullptr) game.prefetch(actions_of(steps));
}

Log with_labels_in_order(Log log) {
    if (!log.header.snapshot.empty()) return log;
    LabelMap<Label> renumbered;
    Labels labels;
    const auto renumber = [&](Label& label) {
        if (renumbered.find(label) == nullptr) {
            const auto fresh = id_at<Label>(renumbered.entries().size());
            renumbered[label] = fresh;
            if (!log.labels.named().empty()) labels.bind(fresh, log.labels[label]);
        }
        label = renumbered[label];
    };
    for (Step& step : log.steps) {
        if (uses(step.action.verb, field::label)) renumber(step.action.label);
        if (!step.action.custom) continue;
        for (Operand& operand : step.action.custom.edit().operands) {
            if (operand.has_label) renumber(operand.label);
        }
    }
    log.labels = std::move(labels);
    return log;
}

std::optional<Shrunk> shrink(Log log, const StillFails& still_fails, ShrinkOptions options) {
    return Shrinker(std::move(log), still_fails, options).shrink();
}

}  // namespace stockade
