// The black-box checks as a CheckedGame.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "core/malformed.hpp"
#include "properties/black_box/playthrough.hpp"
#include "properties/black_box/site_checks.hpp"
#include "properties/black_box/state_signals.hpp"
#include "properties/black_box/tile_probes.hpp"

namespace stockade {
namespace {

/// Each earlier moment that is examined costs playing up to it again. This bounds those steps in all.
constexpr std::size_t steps_played_again_max = 20'000;

std::optional<Verdict> verdict_named(std::string_view reason) {
    for (std::size_t verdict = 1; verdict < verdict_count && !reason.empty(); ++verdict) {
        if (name_of(id_at<Verdict>(verdict)) == reason) return id_at<Verdict>(verdict);
    }
    return std::nullopt;
}

class BlackBoxGame final : public CheckedGame {
public:
    BlackBoxGame(const WorldSetup& world, const EngineSetup& setup)
        : context_(world, setup), game_(std::in_place, context_) {
        for (const OwnInvariant& own : setup.own) own_checks_.push_back(own.make());
    }

    void reset(const Labels& labels) override;
    Checkpoint checkpoint() const override { return {.steps = game_->steps().size(), .actions = game_->actions()}; }
    void restore(const Checkpoint& checkpoint) override;
    const StepResult& apply(const Action& action) override;
    void finish(Examine examine) override;

    bool audit() override {
        moments_to_probe_.insert(steps_);
        return false;
    }

    std::span<const Violation> violations() const override { return context_.violations; }
    const StateView& state() const override { return final_state_ ? *final_state_ : *game_; }
    std::optional<std::string> value(Label label, std::string_view name, std::optional<ClientIndex> client) override;
    std::vector<Label> touched_by(const Action& action) const override;
    std::string describe_changes(const Action& action) const override;
    bool knows_item(std::string_view name) const override { return context_.engine->knows_item(name); }
    std::vector<Action> own_move(const OwnMoveRequest& request) const override {
        return context_.engine->own_move(request);
    }
    std::vector<Signal> take_signals() override;
    FloatingTiles trace_floating_tiles() override;
    void qualify(Finding& finding) override { context_.engine->qualify(finding); }
    std::vector<std::string> omissions() const override;
    std::vector<CheckCount> check_counts() const override;
    Pipeline* pipeline() override { return context_.engine->pipeline(); }

private:
    template <class Work>
    void guarded(Work work);
    void record_part_events(const PlayedStep& step);
    void check_own_invariants(const Action& action);
    std::vector<std::uint64_t> moments_to_examine(Examine examine);
    void examine_end_and(std::span<const std::uint64_t> moments);
    void examine(Playthrough& game);
    void check_clients(const Playthrough& game);
    void check_restart_after(const Playthrough& game);
    bool repeats(Playthrough& again, std::size_t count);

    EngineContext context_;
    std::vector<OwnInvariant::Check> own_checks_;
    std::optional<Playthrough> game_;
    std::optional<Playthrough> final_state_;  ///< as the last step left it, once `finish` has let time pass
    StepResult result_;
    std::vector<Event> events_;
    std::uint64_t steps_ = 0;
    std::set<std::uint64_t> moments_to_probe_;  ///< at which only settling or probing can judge what stands
    std::set<std::uint64_t> moments_of_loss_;   ///< at which something was taken away
    std::size_t moments_left_out_ = 0;
    bool has_failed_ = false;
};

template <class Work>
void BlackBoxGame::guarded(Work work) {
    if (has_failed_) return;
    try {
        work();
    } catch (const EngineFailure& failure) {
        has_failed_ = true;
        if (context_.setup.leaves_out(failure.finding.id())) return;
        Finding finding = failure.finding;
        if (final_state_)
            finding.qualifiers.push_back({Qualifier::Kind::aside, "in the checks that follow the last step"});
        context_.report(std::move(finding), steps_);
    }
}

void BlackBoxGame::reset(const Labels& labels) {
    context_.labels = &labels;
    context_.violations.clear();
    context_.floating.clear();
    steps_ = moments_left_out_ = 0;
    moments_to_probe_.clear();
    moments_of_loss_.clear();
    has_failed_ = false;
    final_state_.reset();
    game_.emplace(context_);
    context_.judges(EngineInvariant::no_engine_failure);
    guarded([&] { game_->start(); });
}

void BlackBoxGame::restore(const Checkpoint& checkpoint) {
    STOCKADE_ASSERT(steps_ == 0);
    well_formed(checkpoint.snapshot.empty(), "only the core can start in the middle of a game");
    prefetch(checkpoint.actions);
    for (const Action& action : checkpoint.actions) apply(action);
}

const StepResult& BlackBoxGame::apply(const Action& action) {
    STOCKADE_ASSERT(context_.labels != nullptr && !final_state_);
    result_ = {Outcome::failed};
    guarded([&] {
        ++steps_;
        const PlayedStep& step = game_->play(action);
        record_part_events(step);
        result_ = {step.reply.outcome, step.is_accepted() ? Verdict::accepted : verdict_named(step.reply.reason),
                   step.reply.reason, events_};
        // A restart is judged by what would have stood without it.
        if (game_->needs_settling()) moments_to_probe_.insert(action.verb == Verb::restart ? steps_ - 1 : steps_);
        if (step.change.went.has_things_or_parts() || action.verb == Verb::remove) moments_of_loss_.insert(steps_);
        check_own_invariants(action);
    });
    return result_;
}

void BlackBoxGame::record_part_events(const PlayedStep& step) {
    events_.clear();
    const Action& action = step.action;
    if (!step.is_accepted() || loads(action.verb)) return;
    const auto record = [&](EventKind kind, Label label, std::string_view name) {
        if (game_->type_of(label) == nullptr) return;
        const StructureType& type = context_.content()[game_->placement_of(label)->type];
        if (const PartIndex part = type.part_called(name); part != PartIndex::none)
            events_.push_back({.kind = kind, .part = part, .label = label, .type = type.index});
    };
    for (const auto& [label, name] : step.change.came.parts) record(EventKind::part_built, label, name);
    for (const auto& [label, name] : step.change.went.parts)
        record(action.verb == Verb::dismantle ? EventKind::part_dismantled : EventKind::part_fell, label, name);
    // A shelter's part is never listed, since building it ends the site.
    const StructureSpec* const built_on =
        action.verb == Verb::build && !action.begun ? game_->type_of(action.label) : nullptr;
    if (built_on != nullptr && built_on->family == Family::shelter_site &&
        context_.content().names().parts.contains(action.part))
        record(EventKind::sheltered, action.label, context_.content().names().parts[action.part]);
}

void BlackBoxGame::check_own_invariants(const Action& action) {
    if (own_checks_.empty() || result_.outcome == Outcome::skipped) return;
    ObservedStep step{context_.content(), *game_, {}, &action, result_};
    if (result_.is_accepted()) step.changed = loads(action.verb) ? game_->labels() : touched_by(action);
    for (std::size_t index = 0; index < own_checks_.size(); ++index) {
        const OwnInvariant& own = context_.setup.own[index];
        if (!result_.is_accepted() && !own.sees_refusals) continue;
        try {
            for (const OwnInvariant::Breach& breach : own_checks_[index](step))
                context_.report(finding_of(intern_rule(own.name), culprit_of(breach, step), breach.message, breach.fix),
                                steps_, breach.label);
        } catch (const OwnInvariant::Unknowable& unknown) {
            context_.report(gap("invariant-not-checked", Subject::symptom(own.name),
                                fmt::format("{}, which asks for {}", own.name, unknown.what),
                                "only Stockade's own core can tell that, so play on the core too"),
                            steps_);
        }
    }
}

std::optional<std::string> BlackBoxGame::value(Label label, std::string_view name, std::optional<ClientIndex> client) {
    std::optional<std::string> text;
    guarded([&] { text = context_.engine->value(label, name, client); });
    return text;
}

std::vector<Signal> BlackBoxGame::take_signals() {
    STOCKADE_ASSERT(result_.outcome != Outcome::failed && !game_->steps().empty());
    std::vector<Signal> signals = context_.engine->take_signals();
    add_signals_of_last_step(*game_, context_.design(), signals);
    return signals;
}

std::vector<Label> BlackBoxGame::touched_by(const Action& action) const {
    if (result_.outcome == Outcome::failed) return {};
    STOCKADE_ASSERT(!game_->steps().empty());
    ListingChange change = game_->steps().back().change;
    for_each_label(action, [&](Label label) { change.came.things.push_back(label); });
    return change.labels();
}

std::string BlackBoxGame::describe_changes(const Action& /*action*/) const {
    return result_.outcome == Outcome::failed ? "" : describe(game_->steps().back().change, *context_.labels);
}

std::vector<std::string> BlackBoxGame::omissions() const {
    std::vector<std::string> phrases;
    if (!game_->follows_from_its_placements() && context_.setup.traits().answers_describe)
        phrases.emplace_back("what holds the tiles up after a `do`, which may have moved one");
    if (moments_left_out_ > 0) {
        phrases.push_back(fmt::format("what stood after {} of this long log; its end was examined",
                                      counted(moments_left_out_, "step")));
    }
    return phrases;
}

std::vector<CheckedGame::CheckCount> BlackBoxGame::check_counts() const {
    std::vector<CheckCount> counts;
    for (std::size_t index = 0; index < engine_invariant_names.size(); ++index) {
        if (context_.setup.invariants[index])
            counts.push_back({engine_invariant_names[index], context_.times_judged[index]});
    }
    return counts;
}

/// The last one, and as many of the first as are worth their cost.
std::vector<std::uint64_t> BlackBoxGame::moments_to_examine(Examine examine) {
    if (examine == Examine::every_moment) moments_to_probe_.merge(moments_of_loss_);
    moments_to_probe_.erase(steps_);
    std::vector<std::uint64_t> moments(moments_to_probe_.begin(), moments_to_probe_.end());
    const std::size_t most = examine == Examine::every_moment ? 2 + steps_played_again_max / (1 + steps_) : 1;
    moments_left_out_ = moments.size() - std::min(moments.size(), most);
    if (moments_left_out_ > 0)
        moments.erase(moments.end() - 1 - static_cast<std::ptrdiff_t>(moments_left_out_), moments.end() - 1);
    return moments;
}

void BlackBoxGame::finish(Examine examine) {
    STOCKADE_ASSERT(!final_state_);
    const auto known = std::ssize(context_.violations);
    final_state_.emplace(game_->without_history());
    guarded([&] {
        examine_end_and(moments_to_examine(examine));
        if (!context_.setup.checks(EngineInvariant::no_engine_failure)) return;
        for (Finding& finding : context_.engine->late_findings()) context_.report(std::move(finding), steps_);
    });
    std::ranges::stable_sort(context_.violations.begin() + known, context_.violations.end(), {}, &Violation::step);
}

void BlackBoxGame::examine_end_and(std::span<const std::uint64_t> moments) {
    const std::size_t known = context_.violations.size();
    examine(*game_);
    if (steps_ > 0 && context_.judges(EngineInvariant::replay_deterministic)) {
        // The experiments mean nothing on an engine that does not repeat itself.
        std::vector<Violation> with_experiments = context_.violations;
        context_.violations.resize(known);
        Playthrough again(context_);
        if (!repeats(again, steps_)) return;
        context_.violations = std::move(with_experiments);
    }
    for (const std::uint64_t moment : moments) {
        Playthrough again(context_);
        if (!repeats(again, moment)) return;
        examine(again);
    }
}

FloatingTiles BlackBoxGame::trace_floating_tiles() {
    STOCKADE_ASSERT(final_state_.has_value());
    const std::vector<Violation> violations = context_.violations;
    guarded([&] {
        std::size_t steps_played = 0;
        bool has_some = false;
        // Losses have been examined, and only a placement can end the floating otherwise.
        for (std::uint64_t moment = 1; moment < steps_ && steps_played < steps_played_again_max; ++moment) {
            const PlayedStep& step = game_->steps()[moment - 1];
            if (has_some && step.action.verb == Verb::tile && step.is_accepted()) {
                Playthrough again(context_);
                if (!repeats(again, moment)) return;
                examine(again);
                steps_played += moment;
            }
            if (context_.floating.contains(moment)) has_some = !context_.floating[moment].empty();
        }
    });
    context_.violations = violations;
    return context_.floating;
}

/// Plays the run's first steps again, for as long as they do the same.
bool BlackBoxGame::repeats(Playthrough& again, std::size_t count) {
    STOCKADE_ASSERT(count <= game_->steps().size());
    again.start();
    const auto steps = std::span(game_->steps()).first(count);
    const std::vector<Action> actions = game_->actions();
    context_.prefetch(std::span(actions).first(count), true);

    for (const PlayedStep& first : steps) {
        const PlayedStep& second = again.play(first.action);
        const bool has_same_reply =
            first.reply.outcome == second.reply.outcome && first.reply.reason == second.reply.reason;
        if (has_same_reply && first.change == second.change) continue;
        const auto result_text = [&](const PlayedStep& step) {
            return has_same_reply ? context_.quote(step.change) : "is " + outcome_text(step.reply);
        };
        if (context_.setup.checks(EngineInvariant::replay_deterministic)) {
            // What a reset left behind may come from any step, so none is to blame.
            context_.report(EngineInvariant::replay_deterministic, "", steps_, {},
                            fmt::format("{} {}, but {} when the same steps are played again after `reset`",
                                        context_.quote(first.action), result_text(first), result_text(second)));
        }
        return false;
    }
    return true;
}

void BlackBoxGame::examine(Playthrough& game) {
    if (!game.settle()) return;
    check_restart_after(game);
    check_clients(game);
    if (!repeat_gainful_round(context_, game)) probe_tiles(context_, game);
}

/// If the run's next step is a restart, what that changed must have been about to change anyway.
void BlackBoxGame::check_restart_after(const Playthrough& game) {
    const std::size_t moment = game.steps().size();
    if (moment == steps_ || !context_.setup.checks(EngineInvariant::sync_round_trip)) return;
    STOCKADE_ASSERT(moment < game_->steps().size());
    const PlayedStep& next = game_->steps()[moment];
    if (next.action.verb != Verb::restart || !next.is_accepted()) return;
    const auto& [came, went] = next.change;
    const ListingChange unexplained{came - game.listed(), went - (went - game.listed())};
    if (unexplained.empty()) return;
    context_.report(
        finding_about(unexplained, game, EngineInvariant::sync_round_trip, "a restart " + context_.quote(unexplained)),
        moment + 1, {}, unexplained.labels());
}

void BlackBoxGame::check_clients(const Playthrough& game) {
    if (!context_.setup.checks(EngineInvariant::clients_converge)) return;
    for (const ClientIndex client : game.clients()) {
        const Listing* seen = context_.engine->list(client);
        if (seen == nullptr) return;
        context_.judges(EngineInvariant::clients_converge);
        const auto [ghosts, unseen] =
            change_between({game.listed().things, game.listed().parts}, {seen->things, seen->parts});
        if (ghosts.empty() && unseen.empty()) continue;
        std::string message = ghosts.empty()
                                  ? fmt::format("client {} never sees {}", index_of(client) + 1, context_.quote(unseen))
                                  : fmt::format("client {} still sees {}, which the server does not have",
                                                index_of(client) + 1, context_.quote(ghosts));
        context_.report(finding_about({ghosts, unseen}, game, EngineInvariant::clients_converge, std::move(message)),
                        game.steps().size(), {}, ListingChange{ghosts, unseen}.labels());
    }
}

}  // namespace

Target black_box_target(EngineSetup setup) {
    STOCKADE_ASSERT(setup.make != nullptr);
    Target target = setup.target;
    for (std::size_t index = 0; index < setup.invariants.size(); ++index) {
        if (setup.invariants[index]) target.invariants.emplace_back(engine_invariant_names[index]);
    }
    for (const OwnInvariant& own : setup.own) target.invariants.push_back(own.name);
    target.facts.emplace_back("settle", std::to_string(target.traits.settle));
    target.open_unchecked = setup.make;
    // One check's probes decide what the next may conclude, so none is left out.
    target.open = [engine = std::move(setup)](const WorldSetup& world, const Rule* /*only*/) {
        return std::make_unique<BlackBoxGame>(world, engine);
    };
    return target;
}

}  // namespace stockade
