#include "fuzz/outside/engine_runner.hpp"

#include <utility>

#include <fmt/core.h>

#include "fuzz/generators/generator.hpp"
#include "fuzz/outside/engine_reach.hpp"
#include "fuzz/outside/site_mirror.hpp"
#include "properties/black_box/engine_checker.hpp"

namespace stockade {
namespace {

/// Each earlier moment that is examined costs as many lines as the run itself.
constexpr std::size_t earlier_moments_in_a_run = 0;
constexpr std::size_t earlier_moments_in_a_corpus_log = 4;

/// A game without one of these has no such obstacle, so the core that stands in for it must not have it either.
bool only_prepares(Verb verb) {
    return verb == Verb::attach || verb == Verb::detach || verb == Verb::unlock || verb == Verb::wait;
}

class EngineRunner final : public Runner {
public:
    EngineRunner(const LogHeader& header, const Subjects& subjects, const EngineSetup& setup,
                 std::function<bool()> is_over)
        : header_(header),
          subjects_(subjects),
          is_over_(std::move(is_over)),
          checker_(header.setup, setup),
          explorer_(subjects.tiles, setup.settle),
          shadow_(header.setup) {
        if (subjects.structures.empty()) return;
        site_generator_.emplace(header.setup, Subjects{subjects.structures});
        if (!setup.lists_in_full) return;
        site_generator_->find_site = [this](Label label) {
            const Label* const listed = stand_ins_.find(label);
            return listed != nullptr && mirror_site(label, shadow_, *listed, checker_.game(), mirror_) ? &mirror_
                                                                                                       : nullptr;
        };
    }

    std::size_t play(std::uint64_t seed, std::uint64_t run) override {
        actions_.clear();
        checked_ = 0;
        checker_.reset();
        const std::size_t sites = subjects_.structures.size();
        const std::size_t turn = run % subjects_.turns();
        turn < sites ? play_sites(seed, run / subjects_.turns() * sites + turn) : play_tiles(seed, run);
        checker_.finish(earlier_moments_in_a_run);
        return checked_;
    }

    void play(const Log& log) override {
        const std::vector<Action> actions = log.actions();
        checker_.reset(log.labels);
        checker_.foresee(actions);
        for (const Action& action : actions) checker_.apply(action);
        checker_.finish(earlier_moments_in_a_corpus_log);
    }

    std::span<const Violation> violations() const override { return checker_.violations(); }

    Log log() override {
        Log log{header_};
        for (const Action& action : actions_) log.steps.push_back({action});
        return log;
    }

    Reach reach() const override { return reach_.rows(checker_.trial(), subjects_, explorer_.feats()); }
    std::uint64_t lines() const override { return checker_.trial().engine->lines_sent(); }

private:
    bool may_go_on() const { return !checker_.has_failed() && (actions_.empty() || !is_over_()); }

    void play_tiles(std::uint64_t seed, std::uint64_t run) {
        explorer_.start_run(seed, run);
        while (may_go_on()) {
            const std::span<const Action> move = explorer_.next_move(checker_.game());
            if (move.empty()) return;
            checker_.foresee(move);
            for (const Action& action : move) apply(action);
        }
    }

    /// The core's generator plans on a core that has had only what the engine accepted.
    void play_sites(std::uint64_t seed, std::uint64_t run) {
        const std::size_t length = site_generator_->start_run(seed, run);
        shadow_.reset();
        stand_ins_.clear();
        Random random(hash_of(run, seed));
        const EngineSetup& setup = checker_.trial().setup;
        // The core refuses a mod's own actions, so lockstep goes without.
        const bool may_use = setup.plays_own_actions && !setup.checks(EngineInvariant::matches_core);
        const std::uint32_t use_percent = may_use ? random.pick({0U, 10U, 40U}) : 0;
        while (may_go_on() && actions_.size() < length) {
            if (random.percent(use_percent)) use_some_site(random);
            if (checker_.has_failed()) return;
            const std::span<const Action> planned = site_generator_->next_move(shadow_);
            const std::vector<Action> move = in_the_engines_labels(planned);
            checker_.foresee(move);
            for (std::size_t index = 0; index < move.size(); ++index) {
                const PlayedStep* step = apply(move[index]);
                if (step != nullptr && (step->is_accepted() || (step->is_skipped() && only_prepares(move[index].verb))))
                    shadow_.apply(planned[index]);
            }
        }
    }

    /// The generator uses a label again once the core has deleted its site, which the engine's game may never do.
    std::vector<Action> in_the_engines_labels(std::span<const Action> planned) {
        std::vector<Action> move(planned.begin(), planned.end());
        for (Action& action : move) {
            if (!uses(action.verb, field::label)) continue;
            if (action.verb == Verb::place && !shadow_.is_taken(action.label))
                stand_ins_[action.label] = checker_.game().unused_label();
            if (const Label* label = stand_ins_.find(action.label)) action.label = *label;
        }
        return move;
    }

    /// How many actions a type or a tool offers is not known here, and most offer few.
    void use_some_site(Random& random) {
        constexpr std::size_t choices_max = 24;
        const std::vector<Label>& sites = checker_.game().listing().things;
        const std::size_t tools = shadow_.content().spec().tools.size();
        if (sites.empty()) return;
        Action use{.verb = Verb::use, .label = random.pick(sites)};
        if (tools > 0 && random.one_in(4)) use.tool = id_at<ToolIndex>(random.below(tools));
        use.packet = static_cast<std::int32_t>(random.below(random.pick<std::size_t>({2, 6, choices_max})));
        apply(use);
    }

    const PlayedStep* apply(const Action& action) {
        if (checker_.has_failed()) return nullptr;
        actions_.push_back(action);
        const PlayedStep* step = checker_.apply(action);
        if (step == nullptr) return nullptr;
        if (step->is_skipped()) refuse_skipping_a_needed_verb(action);
        checked_ += step->is_skipped() ? 0 : 1;
        reach_.count(*step, checker_.game());
        return step;
    }

    void refuse_skipping_a_needed_verb(const Action& action) const {
        const Verb verb = action.verb;
        if (verb == Verb::tile || verb == Verb::remove) {
            throw InputError({}, fmt::format("the engine skips `{}`, which a game of tiles needs", name_of(verb)),
                             "answer `tile` and `remove`; or if its types are structures, name their config");
        }
        if (verb == Verb::place) {
            throw InputError({},
                             fmt::format("the engine skips `place`, which the structure type {} needs",
                                         checker_.trial().content()[action.type].spec->name),
                             "answer `place` and `build`; or if that is a tile of your own, add --no-stock");
        }
        if (verb == Verb::build && !action.begun)
            throw InputError({}, "the engine skips `build`, which a game of structures needs", "answer it");
    }

    const LogHeader& header_;
    const Subjects& subjects_;
    std::function<bool()> is_over_;
    EngineChecker checker_;
    EngineReach reach_;
    TileExplorer explorer_;
    std::optional<Generator> site_generator_;
    World shadow_;
    LabelMap<Label> stand_ins_;  ///< the engine's label for each of the shadow's
    Structure mirror_;

    // The last generated run.
    std::vector<Action> actions_;
    std::size_t checked_ = 0;
};

}  // namespace

std::unique_ptr<Runner> engine_runner(const LogHeader& header, const Subjects& subjects, const EngineSetup& setup,
                                      std::function<bool()> is_over) {
    return std::make_unique<EngineRunner>(header, subjects, setup, std::move(is_over));
}

}  // namespace stockade
