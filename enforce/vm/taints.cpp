#include "enforce/vm/taints.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/assert.hpp"

namespace stockade::enforce {

// Past the last number, reasons share the first, and are no longer told apart well enough to be flipped.
Taint Taints::add(const std::string& reason, Level level) {
    if (reasons_.size() < UINT16_MAX / levels && positions_.emplace(reason, reasons_.size()).second)
        reasons_.push_back(reason);
    const auto found = positions_.find(reason);
    return found == positions_.end() ? taint_of(1, Level::made_up) : taint_of(found->second, level);
}

// A value has room for one taint. So where two truths meet, the second is left open at once.
Taint Taints::stronger(Taint one, Taint other) {
    if (one == Taint::none) return other;
    if (level_of(one) == Level::truth && level_of(other) == Level::truth) escape(other);
    return level_of(one) < std::min(level_of(other), Level::chosen) ? other : one;
}

bool Taints::widen_region(const Code& branch, const Value* frame, Taint taint) {
    for (auto region = regions_.rbegin(); region != regions_.rend() && region->frame == frame; ++region) {
        if (region->branch != &branch) continue;
        // A region that has escaped lists no writes, so a second guess must escape as the first did.
        if (has_escaped(region->taint)) escape(taint);
        region->taint = merge(region->taint, taint);
        return true;
    }
    return false;
}

Taint Taints::end_region() {
    STOCKADE_ASSERT(!regions_.empty());
    const Region& region = regions_.back();
    const Taint taint = as_chosen(region.taint);
    for (Value* value : region.writes.values) *value = mark(*value, taint);
    for (Object* container : region.writes.containers) container->taint = merge(container->taint, taint);
    for (Object* object : region.writes.owned) object->taint_of_life = merge(object->taint_of_life, taint);
    regions_.pop_back();
    return taint;
}

Taint Taints::end_regions_after(std::size_t count) {
    Taint taint = Taint::none;
    while (regions_.size() > count) taint = merge(taint, end_region());
    return taint;
}

void Taints::escape(Taint taint) {
    if (level_of(taint) == Level::truth) {
        open_truths_.insert(reason(taint));
    } else if (is_guess(taint) && control_ == Taint::none) {
        control_ = taint;
    }
}

bool Taints::has_escaped(Taint taint) const {
    return control_ != Taint::none || (level_of(taint) == Level::truth && open_truths_.contains(reason(taint)));
}

Taint Taints::of_path() const {
    if (control_ != Taint::none) return control_;
    const Taint guessed = regions_.empty() ? inputs : regions_.back().taint;
    return guessed != Taint::none ? guessed : aftermath;
}

void Taints::start_game(Taint control) {
    STOCKADE_ASSERT(regions_.empty());
    control_ = control;
    aftermath = Taint::none;
    open_truths_.clear();
    flipped.clear();
}

Taint Taints::isolate(const std::function<void()>& step) {
    const Taint earlier = std::exchange(control_, Taint::none);
    const Taint earlier_aftermath = std::exchange(aftermath, Taint::none);
    step();
    escape(std::exchange(aftermath, earlier_aftermath));
    return std::exchange(control_, earlier);
}

// A choice is a number with a bit for each truth, so a truth that a later game opens only adds choices at the end.
std::optional<std::string> deciding_truth(const Truths& open,
                                          const std::function<std::optional<Truths>(const Truths& flipped)>& play) {
    std::vector<std::string> truths(open.begin(), open.end());
    for (std::size_t choice = 1; truths.size() <= open_truths_max; ++choice) {
        if (choice >> truths.size() != 0) return std::nullopt;
        Truths flipped;
        for (std::size_t at = 0; at < truths.size(); ++at) {
            if ((choice >> at & 1U) != 0) flipped.insert(truths[at]);
        }
        const std::optional<Truths> opened = play(flipped);
        if (!opened) return truths[std::bit_width(choice) - 1];
        for (const std::string& each : *opened) {
            if (std::ranges::count(truths, each) == 0) truths.push_back(each);
        }
    }
    return truths.back();
}

}  // namespace stockade::enforce
