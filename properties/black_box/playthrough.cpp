#include "properties/black_box/playthrough.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "properties/black_box/site_checks.hpp"
#include "properties/state/in_names.hpp"

namespace stockade {
namespace {

constexpr std::size_t steps_usual_max = 80;

const Listing& server_listing(Trial& trial) {
    const Listing* listing = trial.listing();
    STOCKADE_ASSERT(listing != nullptr);
    return *listing;
}

}  // namespace

Playthrough::Playthrough(Trial& trial) : trial_(trial), ledger_(trial) {
    steps_.reserve(steps_usual_max);
    trial.engine->reset();
    listing_ = server_listing(trial);
    if (trial.setup.checks(EngineInvariant::matches_core)) core_.emplace(trial.world);
}

const Action* Playthrough::placement_of(Label label) const { return placements_.find(label); }

const PlayedStep& Playthrough::play(const Action& action) {
    ++step_number_;
    if (uses(action.verb, field::label)) label_count_ = std::max(label_count_, index_of(action.label) + 1);
    return steps_.emplace_back(exchange(action));
}

PlayedStep Playthrough::exchange(const Action& action) {
    PlayedStep step{action, trial_.engine->apply(action)};
    is_in_doubt_ = false;
    for (const Finding& noticed : step.reply.findings)
        trial_.report(noticed, now(), uses(action.verb, field::label) ? std::optional(action.label) : std::nullopt);
    if (step.is_skipped()) {
        // A game with no clock has nothing to wait for.
        if (action.verb == Verb::wait) quiet_for_ = never;
        if (action.verb == Verb::wait && core_) core_->apply(action);
        return step;
    }

    const Listing& after = server_listing(trial_);
    if (listing_ != after) {
        step.change = change_between(listing_, after);
        listing_ = after;
    }

    if (step.is_refused() && trial_.judges(EngineInvariant::refusal_changes_nothing) && !step.change.empty()) {
        trial_.report(EngineInvariant::refusal_changes_nothing, now(), {},
                      fmt::format("{} is {}, and yet the world {}", trial_.quote(action), outcome_of(step.reply),
                                  trial_.quote(step.change)));
    }
    if (step.is_accepted()) note_accepted(step);
    note_change(step);
    if (core_) compare_with_core(step);
    if (action.verb == Verb::wait && is_settled()) check_what_is_due();
    return step;
}

bool Playthrough::is_settled() const { return quiet_for_ && *quiet_for_ >= trial_.setup.settle; }

void Playthrough::note_accepted(const PlayedStep& step) {
    const Action& action = step.action;
    if (action.verb == Verb::wait) {
        quiet_for_ = std::min(quiet_for_.value_or(0), total_max) + action.amount;
        return;
    }
    if (action.verb == Verb::restart) check_restart(step);
    if (places(action.verb)) check_placement(step);
    is_shaken_ = is_shaken_ && !is_settled();
    quiet_for_.reset();

    const bool takes_away = action.verb == Verb::remove || (action.verb == Verb::fold && !action.begun);
    if ((places(action.verb) || takes_away) && trial_.judges(EngineInvariant::action_takes_effect)) {
        promises_.erase(action.label);
        if (listing_.has(action.label) == takes_away)
            promises_[action.label] = {action, now(), action.verb == Verb::tile && is_shaken_};
    }
    if (action.verb == Verb::remove || action.verb == Verb::hit) {
        struck_.insert(action.label);
        is_shaken_ = true;
        for (auto& [label, promise] : promises_) promise.may_have_fallen = promise.action.verb == Verb::tile;
    }
    if (uses(action.verb, field::label) || loads(action.verb)) fallen_.clear();
    if (action.verb == Verb::connect) clients_.insert(action.client);
    if (action.verb == Verb::disconnect) clients_.erase(action.client);
    if (action.verb == Verb::delay) delays_ += action.amount;
    if (loads(action.verb)) {
        clients_.clear();
        promises_.clear();
    }
}

void Playthrough::note_change(const PlayedStep& step) {
    const auto& [came, went] = step.change;
    if (came.has_things_or_parts() || went.has_things_or_parts()) quiet_for_.reset();
    std::erase_if(promises_,
                  [&](const auto& one) { return listing_.has(one.first) == places(one.second.action.verb); });
    if (!step.is_accepted()) return;

    const Verb verb = step.action.verb;
    if (verb == Verb::remove || verb == Verb::hit || verb == Verb::wait) {
        for (const Label label : went.things) {
            const Action* placement = placement_of(label);
            if (placement != nullptr && placement->verb == Verb::tile && !struck_.contains(label))
                fallen_.push_back(label);
        }
    }
    if (trial_.content().types().empty() || acts_on_tile(verb)) return;
    const SiteChecks sites(trial_, *this, now());
    is_in_doubt_ = sites.check_step(step) || is_in_doubt_;
    ledger_.enter(step, *this, now());
}

void Playthrough::check_placement(const PlayedStep& step) {
    const Action& action = step.action;
    const Listing lost{step.change.went.things, step.change.went.parts};
    if (!lost.empty() && trial_.judges(EngineInvariant::action_takes_effect)) {
        trial_.report(EngineInvariant::action_takes_effect, now(), action.label,
                      fmt::format("{} takes away {}", trial_.quote(action), trial_.quote(lost)));
    }
    if (action.verb == Verb::tile && trial_.setup.checks(EngineInvariant::no_overlap)) {
        for (const auto& [label, earlier] : placements_.entries()) {
            if (label == action.label || !is_same_tile(earlier, action)) continue;
            // A tile that was removed may give up its place before it leaves the list.
            if ((!listing_.has(label) && !lost.has(label)) || promises_.contains(label)) continue;
            trial_.report(EngineInvariant::no_overlap, now(), action.label,
                          fmt::format("{} is accepted, although {} stands in that very place", trial_.quote(action),
                                      trial_.labels[label]));
        }
    }
    placements_[action.label] = action;
    struck_.erase(action.label);
}

/// A restart may finish a collapse that was due, so a change is a fault at once only in a world that has settled.
void Playthrough::check_restart(const PlayedStep& step) {
    if (!trial_.judges(EngineInvariant::sync_round_trip) || step.change.empty()) return;
    is_in_doubt_ = !is_settled();
    if (is_in_doubt_) return;
    trial_.report(finding_about(step.change, *this, trial_.content(), EngineInvariant::sync_round_trip,
                                "a restart " + trial_.quote(step.change)),
                  now());
}

void Playthrough::compare_with_core(const PlayedStep& step) {
    trial_.judges(EngineInvariant::matches_core);
    const Reply ours = reply_with(core_->apply(step.action));
    // Which packets are in flight is each game's own affair.
    if (ours.kind == step.reply.kind || uses(step.action.verb, field::client)) return compare_standing(true);
    trial_.report(EngineInvariant::matches_core, now(), {},
                  fmt::format("{} is {} by the engine, and {} by the core", trial_.quote(step.action),
                              outcome_of(step.reply), outcome_of(ours)));
    core_.reset();
}

void Playthrough::compare_standing(bool allows_late_collapse) {
    Listing ours = listing_of(in_names(*core_), trial_.content());
    Listing theirs = listing_;
    // Where dropped items end up is a matter of physics.
    for (Listing* words : {&ours, &theirs}) {
        std::erase_if(words->values,
                      [&](const ListedValue& value) { return !trial_.setup.lists_in_full || !value.label; });
    }
    Listing missing = ours - theirs;
    Listing surplus = theirs - ours;
    const auto is_exempt = [&](Label label) {
        if (const Structure* structure = core_->structures().find(label)) return structure->is_being_deleted();
        return allows_late_collapse && !ours.has(label);
    };
    for (Listing* words : {&missing, &surplus}) {
        std::erase_if(words->things, is_exempt);
        std::erase_if(words->parts, [&](const ListedPart& part) { return is_exempt(part.label); });
        std::erase_if(words->values, [&](const ListedValue& value) { return is_exempt(*value.label); });
    }
    if (missing.empty() && surplus.empty()) return;
    trial_.report(EngineInvariant::matches_core, now(), {},
                  missing.empty() ? fmt::format("the engine has {}, which the core lacks", trial_.quote(surplus))
                                  : fmt::format("the engine lacks {}, which the core has", trial_.quote(missing)));
    core_.reset();
}

void Playthrough::check_what_is_due() {
    const bool has_clock = quiet_for_ != never;
    for (const auto& [label, promise] : promises_) {
        if (promise.may_have_fallen && has_clock) continue;
        trial_.report(EngineInvariant::action_takes_effect, promise.step, label,
                      fmt::format("{} is accepted, and {} is {} listed", trial_.quote(promise.action),
                                  trial_.labels[label], places(promise.action.verb) ? "never" : "still"));
    }
    SiteChecks(trial_, *this, now()).check_settled();
    if (core_) compare_standing(false);
}

bool Playthrough::settle() {
    if (delays_ > 0) exchange({.verb = Verb::wait, .amount = std::min(std::exchange(delays_, 0), number_max)});
    for (int round = 0; round < settling_rounds_max && !is_settled(); ++round) {
        if (exchange({.verb = Verb::wait, .amount = trial_.setup.settle}).is_refused()) quiet_for_ = never;
    }
    if (is_settled()) check_what_is_due();
    return is_settled();
}

}  // namespace stockade
