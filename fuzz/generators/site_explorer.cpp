#include "fuzz/generators/site_explorer.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// A game without one of these has no such obstacle, so the shadow must not have it either.
bool only_prepares(Verb verb) {
    return verb == Verb::attach || verb == Verb::detach || verb == Verb::unlock || verb == Verb::wait;
}

}  // namespace

SiteExplorer::SiteExplorer(const CheckedGame& game, const WorldSetup& setup, const Traits& traits,
                           const std::vector<TypeIndex>& types)
    : game_(game),
      types_(types),
      has_own_actions_(traits.has_own_actions),
      shadow_(setup),
      generator_(setup, {types}),
      own_(game, true) {
    if (traits.lists_in_full) generator_.find_site = [this](Label label) { return mirror(label); };
}

void SiteExplorer::start_run(std::uint64_t seed, std::uint64_t run) {
    steps_left_ = generator_.start_run(seed, run);
    shadow_.reset();
    labels_in_game_.clear();
    toured_.clear();
    own_.start_run(seed, run, run);
    was_own_action_ = false;
    random_ = Random(hash_of(run, seed));
    own_action_percent_ = has_own_actions_ ? random_.pick({0U, 2U, 2U, 10U, 10U, 30U}) : 0;
}

// The generator's first site has the label 0 in the shadow.
bool SiteExplorer::go_on_from(std::uint64_t seed, std::span<const Action> steps, Label site) {
    const std::optional<PlainStructure> structure = game_.state().structure(site);
    if (!structure) return false;
    const auto type = std::ranges::find(types_, shadow_.content().names().types.find(structure->type->name));
    if (type == types_.end()) return false;
    start_run(seed, type - types_.begin());
    steps_left_ = random_.pick({8, 16, 32});
    if (has_own_actions_) own_action_percent_ = random_.pick({10U, 40U, 70U});
    own_.go_on_from(seed, steps, site);
    labels_in_game_[Label{}] = site;
    shadow_.apply({.verb = Verb::place, .type = *type});
    for (Action action : steps) {
        const bool is_about_the_site = uses(action.verb, field::label) && std::exchange(action.label, {}) == site;
        if (!is_foreign(action.verb) && (is_about_the_site || !uses(action.verb, field::label))) shadow_.apply(action);
    }
    return true;
}

std::span<const Action> SiteExplorer::next_move() {
    move_.clear();
    if (!std::exchange(was_own_action_, false)) {
        if (steps_left_ == 0) return {};
        const bool wants_own = has_own_actions_ && (own_.wants_a_tour() || random_.percent(own_action_percent_));
        const std::span<const Action> own = wants_own ? own_.next_move() : std::span<const Action>();
        was_own_action_ = !own.empty();
        // They come on top of the game's length, so that building gets as far with them as without.
        if (was_own_action_) return own;
    }
    plan_on_the_shadow();
    steps_left_ -= std::min(steps_left_, move_.size());
    return move_;
}

bool SiteExplorer::changes_what_is_possible(const Action& action) const {
    const Structure* const site = shadow_.structures().find(shadow_move_.front().label);
    const bool locks = action.verb == Verb::attach && site != nullptr &&
                       site->type().slot_named[action.slot] == site->type().lock_slot;
    return locks || action.verb == Verb::build || action.verb == Verb::open;
}

void SiteExplorer::observe(const Action& action, const StepResult& result) {
    if (was_own_action_) return;
    if (result.is_accepted() && own_action_percent_ > 0 && changes_what_is_possible(action) &&
        toured_.emplace(action.label, action.verb, action.part).second)
        own_.tour(action.label);
    if (result.is_accepted() || (result.outcome == Outcome::skipped && only_prepares(action.verb)))
        shadow_.apply(shadow_move_.front());
    shadow_move_ = shadow_move_.subspan(1);
}

/// The generator uses a label again once the shadow has deleted its site, which the target's game may never do.
void SiteExplorer::plan_on_the_shadow() {
    shadow_move_ = generator_.next_move(shadow_);
    move_.assign(shadow_move_.begin(), shadow_move_.end());
    for (Action& action : move_) {
        if (!uses(action.verb, field::label)) continue;
        if (action.verb == Verb::place && !shadow_.is_taken(action.label))
            labels_in_game_[action.label] = own_.free_label();
        if (const Label* label = labels_in_game_.find(action.label)) action.label = *label;
        own_.count_labels_of(action);
    }
}

/// The structure as the target has it, so that moves suit it however far a mod's rules have led it from the core's.
/// What the target does not tell, such as a lock's code, comes from the shadow.
const Structure* SiteExplorer::mirror(Label in_shadow) {
    const Label* const label = labels_in_game_.find(in_shadow);
    const std::optional<PlainStructure> site = label != nullptr ? game_.state().structure(*label) : std::nullopt;
    if (!site) return nullptr;
    const Vocabulary& names = shadow_.content().names();
    const StructureType& type = shadow_.content()[names.types.find(site->type->name).value()];
    mirror_.reset(in_shadow, type);
    for (const std::string& part : site->built)
        mirror_.set_built(mirror_.built() | PartSet::of(type.part_called(part)));
    for (const auto& [name, stack] : site->stacks) {
        mirror_.set_stack(
            type.slot_named[names.slots.find(name).value()],
            {.count = std::min(stack.count, number_max), .ruined = stack.ruined, .mounted = stack.mounted});
    }
    for (const auto& [name, left] : site->damaged) {
        const ZoneIndex zone = type.zone_named[names.zones.find(name).value()];
        mirror_.set_health(zone, std::clamp<Health>(left, 0, type[zone].health));
    }
    mirror_.open = site->open;

    const Structure* const ours = shadow_.structures().find(in_shadow);
    if (ours == nullptr || &ours->type() != &type) return &mirror_;
    mirror_.shelter = ours->shelter;
    mirror_.deleted_at = ours->deleted_at;
    if (mirror_.has_lock() && ours->has_lock()) mirror_.set_stack(type.lock_slot, ours->stack(type.lock_slot));
    return &mirror_;
}

}  // namespace stockade
