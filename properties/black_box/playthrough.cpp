#include "properties/black_box/playthrough.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "properties/black_box/site_checks.hpp"
#include "properties/state/action_text.hpp"
#include "properties/state/in_names.hpp"

namespace stockade {
namespace {

constexpr std::size_t steps_usual_max = 80;

}  // namespace

void Playthrough::start() {
    STOCKADE_ASSERT(steps_.empty());
    steps_.reserve(steps_usual_max);
    context_.engine->reset(*context_.labels);
    listing_ = context_.listing();
    if (!context_.design().wallets.empty()) rounds_.note(*this, context_.design().wallets);
    if (context_.setup.checks(EngineInvariant::matches_core)) core_.emplace(context_.world);
}

Playthrough Playthrough::without_history() const {
    Playthrough copy(context_);
    copy.listing_ = listing_;
    copy.placements_ = placements_;
    copy.details_listed_ = details_listed_;
    return copy;
}

std::vector<Action> Playthrough::actions() const {
    std::vector<Action> actions;
    actions.reserve(steps_.size());
    for (const PlayedStep& step : steps_) actions.push_back(step.action);
    return actions;
}

const Action* Playthrough::placement_of(Label label) const { return placements_.find(label); }

const Action* Playthrough::tile_placement_of(Label label) const {
    const Action* const placement = placement_of(label);
    return placement != nullptr && placement->verb == Verb::tile ? placement : nullptr;
}

const StructureSpec* Playthrough::type_of(Label label) const {
    const Action* const placement = placement_of(label);
    return placement != nullptr && placement->verb == Verb::place ? context_.content()[placement->type].spec : nullptr;
}

std::string Playthrough::tile_type_of(Label label) const {
    const Action* const placement = tile_placement_of(label);
    return placement != nullptr ? context_.content()[placement->tile_type].name : "";
}

bool Playthrough::is_of_a_slot(const ListedValue& value) const {
    const StructureSpec* const type = value.label ? type_of(*value.label) : nullptr;
    return type != nullptr && PlainStructure{.type = type}.slot(value.name) != nullptr;
}

bool Playthrough::knows(Detail detail) const {
    return context_.setup.traits().lists_in_full || details_listed_.contains(detail);
}

std::optional<PlainStructure> Playthrough::structure(Label label) const {
    const StructureSpec* const type = listing_.has(label) ? type_of(label) : nullptr;
    return type == nullptr ? std::nullopt : std::optional(structure_in(listing_, label, *type));
}

std::optional<Tile> Playthrough::tile(Label label) const {
    const Action* const placed = listing_.has(label) ? tile_placement_of(label) : nullptr;
    if (placed == nullptr) return std::nullopt;
    Tile tile{label, placed->tile_type, placed->cell, placed->rotation, context_.content()[placed->tile_type].health};
    for (const ListedValue& value : listing_.values_of(label)) {
        if (value.field == ListedValue::Field::tile_health) tile.health = value.number;
    }
    return tile;
}

PlainGround Playthrough::ground() const {
    PlainGround counts;
    for (const ListedValue& value : listing_.values_of({})) {
        if (value.field == ListedValue::Field::ground && value.number != 0)
            counts[to_lower(value.name)] += value.number;
    }
    return counts;
}

void Playthrough::note_details(const Listing& came) {
    for (const ListedValue& value : came.values) {
        if (value.field == ListedValue::Field::ground) details_listed_.insert(Detail::ground);
        if (value.field == ListedValue::Field::zone_health) details_listed_.insert(Detail::zones);
        if (is_of_a_slot(value)) details_listed_.insert(Detail::slots);
    }
}

const PlayedStep& Playthrough::play(const Action& action) {
    ++step_number_;
    for_each_label(action, [&](Label label) { label_count_ = std::max(label_count_, index_of(label) + 1); });
    const PlayedStep& step = steps_.emplace_back(exchange(action));
    if (step.is_accepted() && !context_.design().wallets.empty()) {
        rounds_.note(*this, context_.design().wallets);
        if (rounds_.has_seen_a_wallet()) context_.judges(EngineInvariant::materials_conserved);
        needs_settling_ = needs_settling_ || !gainful_round().empty();
    }
    return step;
}

std::span<const PlayedStep> Playthrough::gainful_round() const {
    const std::optional<std::size_t> start = rounds_.gainful_since();
    return start ? std::span(steps_).subspan(*start) : std::span<const PlayedStep>();
}

bool Playthrough::follows_from_its_placements() const {
    return !is_world_altered_ && std::ranges::none_of(altered_, [&](Label label) { return listing_.has(label); });
}

PlayedStep Playthrough::exchange(const Action& action) {
    PlayedStep step{action, context_.engine->apply(action)};
    STOCKADE_ASSERT(step.reply.outcome != Outcome::failed);
    needs_settling_ = false;
    for (const Finding& noticed : step.reply.findings) {
        if (!context_.setup.leaves_out(noticed.id()))
            context_.report(noticed, now(),
                            uses(action.verb, field::label) ? std::optional(action.label) : std::nullopt);
    }
    if (step.is_skipped()) {
        // A game with no clock has nothing to wait for.
        if (action.verb == Verb::wait) quiet_for_ = never;
        if (action.verb == Verb::wait && core_) core_->apply(action);
        return step;
    }

    const Listing& after = context_.listing();
    if (listing_ != after) {
        step.change = change_between(listing_, after);
        listing_ = after;
    }

    const bool did_nothing = step.is_refused() && !step.reply.is_partly_done;
    if (did_nothing && context_.judges(EngineInvariant::refusal_changes_nothing) && !step.change.empty()) {
        context_.report(EngineInvariant::refusal_changes_nothing, context_.kind_of(action), now(), {},
                        fmt::format("{} is {}, and yet the world {}", context_.quote(action), outcome_text(step.reply),
                                    context_.quote(step.change)));
    }
    if (step.is_accepted()) note_accepted(step);
    note_details(step.change.came);
    note_change(step);
    if (core_) compare_with_core(step);
    if (action.verb == Verb::wait && is_settled()) check_what_is_due();
    return step;
}

bool Playthrough::is_settled() const { return quiet_for_ && *quiet_for_ >= context_.setup.traits().settle; }

void Playthrough::note_accepted(const PlayedStep& step) {
    STOCKADE_ASSERT(step.is_accepted());
    const Action& action = step.action;
    if (action.verb == Verb::wait) {
        quiet_for_ = std::min(quiet_for_.value_or(0), total_max) + action.amount;
        return;
    }
    if (action.verb == Verb::restart) check_restart(step);
    if (context_.design().has_owners) check_owner(step);
    if (places(action.verb)) check_placement(step);
    if (const std::optional<Action>& made = step.reply.placement) placements_[made->label] = *made;
    if (action.custom) note_own_verb(action);
    is_shaken_ = is_shaken_ && !is_settled();
    quiet_for_.reset();

    const bool takes_away = action.verb == Verb::remove || (action.verb == Verb::fold && !action.begun);
    if ((places(action.verb) || takes_away) && context_.judges(EngineInvariant::action_takes_effect)) {
        pending_.erase(action.label);
        const bool may_never_appear = action.verb == Verb::tile && context_.design().settles;
        if (listing_.has(action.label) == takes_away && !may_never_appear)
            pending_[action.label] = {action, now(), action.verb == Verb::tile && is_shaken_};
    }
    if (action.verb == Verb::remove || action.verb == Verb::hit) {
        struck_.insert(action.label);
        is_shaken_ = true;
        for (auto& [label, effect] : pending_) effect.may_have_fallen = effect.action.verb == Verb::tile;
    }
    if (uses(action.verb, field::label | field::custom) || loads(action.verb)) fallen_.clear();
    note_connections(action);
}

void Playthrough::note_connections(const Action& action) {
    if (action.verb == Verb::connect) clients_.insert(action.client);
    if (action.verb == Verb::disconnect) clients_.erase(action.client);
    if (action.verb == Verb::delay) delays_ += action.amount;
    if (loads(action.verb)) {
        clients_.clear();
        pending_.clear();
    }
}

void Playthrough::note_change(const PlayedStep& step) {
    const auto& [came, went] = step.change;
    if (came.has_things_or_parts() || went.has_things_or_parts()) quiet_for_.reset();
    std::erase_if(pending_, [&](const auto& one) { return listing_.has(one.first) == places(one.second.action.verb); });
    if (!step.is_accepted()) return;

    const Verb verb = step.action.verb;
    note_fallen(step);
    if (context_.content().types().empty() || acts_on_tile(verb)) return;
    const SiteChecks sites(context_, *this, now());
    needs_settling_ = sites.check_step(step) || needs_settling_;
    ledger_.enter(step, *this, now());
}

void Playthrough::note_own_verb(const Action& action) {
    bool names_a_thing = false;
    for_each_label(action, [&](Label label) {
        names_a_thing = true;
        if (!tile_type_of(label).empty()) altered_.insert(label);
    });
    is_world_altered_ = is_world_altered_ || !names_a_thing;
}

/// What a placement replaces counts as fallen unless it was in the very cell: if it can be put back beside the new
/// tile, it was not in that one's place.
void Playthrough::note_fallen(const PlayedStep& step) {
    const GameDesign& design = context_.design();
    const Verb verb = step.action.verb;
    const bool is_replacing = verb == Verb::tile && design.replaces && !design.settles;
    // In a game that settles, time alone may break what was just placed, and what bore it.
    const bool is_a_late_fall = verb == Verb::wait && (is_shaken_ || !design.settles);
    if (verb != Verb::remove && verb != Verb::hit && !is_a_late_fall && !is_replacing) return;
    for (const Label label : step.change.went.things) {
        const Action* const placement = tile_placement_of(label);
        if (placement == nullptr || struck_.contains(label)) continue;
        if (design.never_falls && !design.settles && (verb == Verb::remove || verb == Verb::hit) &&
            context_.judges(EngineInvariant::collapse_minimal)) {
            context_.report(EngineInvariant::collapse_minimal, tile_type_of(label), now(), label,
                            fmt::format("{} takes {} with it, although the game says `never-falls`",
                                        context_.quote(step.action), context_.label_name(label)));
        } else if (!is_altered(label) && !(is_replacing && placement->cell == step.action.cell)) {
            fallen_.push_back(label);
            needs_settling_ = needs_settling_ || is_replacing;
        }
    }
}

void Playthrough::check_owner(const PlayedStep& step) {
    const Action& action = step.action;
    const auto check = [&](Label label) {
        const Action* const placement = tile_placement_of(label);
        if (placement == nullptr || !context_.judges(EngineInvariant::owner_only)) return;
        if (placement->player == action.player) return;
        context_.report(
            EngineInvariant::owner_only, verb_text(action), now(), label,
            fmt::format("{} is accepted from player {}, although player {} placed {}", context_.quote(action),
                        index_of(action.player) + 1, index_of(placement->player) + 1, context_.label_name(label)));
    };
    if (action.verb == Verb::remove || action.custom) for_each_label(action, check);
    if (action.verb != Verb::tile || !context_.design().replaces || context_.design().settles) return;
    for (const Label replaced : step.change.went.things) {
        const Action* const placement = placement_of(replaced);
        if (placement != nullptr && placement->cell == action.cell && !is_altered(replaced)) check(replaced);
    }
}

void Playthrough::check_placement(const PlayedStep& step) {
    STOCKADE_ASSERT(places(step.action.verb));
    const Action& action = step.action;
    const GameDesign& design = context_.design();
    const Listing lost{step.change.went.things, step.change.went.parts};
    const bool may_take_away = action.verb == Verb::tile && (design.replaces || design.settles);
    if (!lost.empty() && !may_take_away && context_.judges(EngineInvariant::action_takes_effect)) {
        context_.report(EngineInvariant::action_takes_effect, context_.kind_of(action) + " takes away", now(),
                        action.label, fmt::format("{} takes away {}", context_.quote(action), context_.quote(lost)));
    }
    if (action.verb == Verb::tile && !design.settles && context_.setup.checks(EngineInvariant::no_overlap))
        check_overlaps(step);
    placements_[action.label] = action;
    struck_.erase(action.label);
    altered_.erase(action.label);
}

void Playthrough::check_overlaps(const PlayedStep& step) {
    const Action& action = step.action;
    const auto check = [&](Label label) {
        const Action* const earlier = tile_placement_of(label);
        // A tile that was removed may give up its place before it leaves the list.
        if (earlier == nullptr || label == action.label || !context_.overlap(*earlier, action) ||
            pending_.contains(label) || is_altered(label) || is_world_altered_)
            return;
        // So may one that is replaced, which leaves it to the probes.
        needs_settling_ = context_.design().replaces;
        if (needs_settling_) return;
        context_.report(
            EngineInvariant::no_overlap, context_.content()[action.tile_type].name, now(), action.label,
            fmt::format("{} is accepted, although {} stands in {}", context_.quote(action), context_.label_name(label),
                        earlier->cell == action.cell ? "that very place" : "one of its cells"),
            {label});
    };
    std::ranges::for_each(listing_.things, check);
    if (!context_.design().replaces) std::ranges::for_each(step.change.went.things, check);
}

/// A restart may finish a collapse that was due, so a change is a fault at once only in a world that has settled.
void Playthrough::check_restart(const PlayedStep& step) {
    if (!context_.judges(EngineInvariant::sync_round_trip) || step.change.empty()) return;
    needs_settling_ = !is_settled();
    if (needs_settling_) return;
    context_.report(
        finding_about(step.change, *this, EngineInvariant::sync_round_trip, "a restart " + context_.quote(step.change)),
        now(), {}, step.change.labels());
}

void Playthrough::compare_with_core(const PlayedStep& step) {
    context_.judges(EngineInvariant::matches_core);
    const Reply ours = reply_with(core_->apply(step.action));
    // Which packets are in flight is each game's own affair.
    if (ours.outcome == step.reply.outcome || uses(step.action.verb, field::client)) return compare_standing(true);
    context_.report(EngineInvariant::matches_core,
                    context_.kind_of(step.action) + ' ' + outcome_text(step.reply.outcome), now(), {},
                    fmt::format("{} is {} by {}, and {} by the core", context_.quote(step.action),
                                outcome_text(step.reply), context_.setup.target.name, outcome_text(ours)));
    core_.reset();
}

void Playthrough::compare_standing(bool allows_late_collapse) {
    STOCKADE_ASSERT(core_.has_value());
    Listing ours = listing_of(in_names(*core_), context_.content());
    Listing theirs = listing_;
    // Where dropped items end up is a matter of physics.
    for (Listing* words : {&ours, &theirs}) {
        std::erase_if(words->values,
                      [&](const ListedValue& value) { return !context_.setup.traits().lists_in_full || !value.label; });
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
    context_.report(EngineInvariant::matches_core, missing.empty() ? "surplus" : "missing", now(), {},
                    missing.empty() ? fmt::format("the core lacks {}, which the game has", context_.quote(surplus))
                                    : fmt::format("the core has {}, which the game lacks", context_.quote(missing)));
    core_.reset();
}

void Playthrough::check_what_is_due() {
    STOCKADE_ASSERT(is_settled());
    const bool has_clock = quiet_for_ != never;
    for (const auto& [label, effect] : pending_) {
        if (effect.may_have_fallen && has_clock) continue;
        const std::string type = places(effect.action.verb) ? "" : tile_type_of(label);
        context_.report(
            EngineInvariant::action_takes_effect, context_.kind_of(effect.action) + (type.empty() ? "" : ' ' + type),
            effect.step, label,
            fmt::format("{} is accepted, and {} {}", context_.quote(effect.action), context_.label_name(label),
                        places(effect.action.verb) ? "never appears" : "is still there"));
    }
    SiteChecks(context_, *this, now()).check_settled();
    if (core_) compare_standing(false);
}

bool Playthrough::settle() {
    if (delays_ > 0) exchange({.verb = Verb::wait, .amount = std::min(std::exchange(delays_, 0), number_max)});
    for (int round = 0; round < settling_rounds_max && !is_settled(); ++round) {
        if (exchange({.verb = Verb::wait, .amount = context_.setup.traits().settle}).is_refused()) quiet_for_ = never;
    }
    if (is_settled()) check_what_is_due();
    return is_settled();
}

}  // namespace stockade
