
#include "properties/proof/estimate.hpp"

#include <algorithm>
#include <limits>

#include "base/assert.hpp"

namespace stockade::proof {

namespace {

/// A part with twins can come in several ways. Only so many such parts are followed up, which keeps the estimate low
/// and so still true.
constexpr int branchings_max = 3;

/// What it takes for some parts to stand.
struct BuildPlan {
    PartSet wanted;
    PartSet to_build;
    PartSet by_restart;
};

void add_build(BuildPlan& plan, const Part& part) {
    plan.to_build.insert(part.index);
    plan.wanted |= part.required.parts;
}

int least_cost(const PartModel& model, const Structure& structure, BuildPlan plan, int branchings_left) {
    PartSet twinned;
    const auto missing = [&] { return plan.wanted - structure.built() - plan.to_build - plan.by_restart - twinned; };
    while (!missing().empty()) {
        for (const PartIndex part : missing()) {
            model.twins(part).empty() ? add_build(plan, model.type()[part]) : twinned.insert(part);
        }
    }
    if (twinned.empty() || branchings_left == 0) {
        return static_cast<int>(plan.to_build.size()) + (plan.by_restart.empty() ? 0 : 1);
    }

    STOCKADE_ASSERT(branchings_left > 0 && !model.twins(twinned.first()).empty());
    const Part& part = model.type()[twinned.first()];
    int least = std::numeric_limits<int>::max();
    for (const PartIndex source : model.twins(part.index) | PartSet::of(part.index)) {
        BuildPlan choice = plan;
        if (source != part.index) choice.by_restart.insert(part.index);
        if (source == part.index || !structure.sync.test(part.id)) add_build(choice, model.type()[source]);
        least = std::min(least, least_cost(model, structure, choice, branchings_left - 1));
    }
    return least;
}

}  // namespace

int steps_at_least(const PartModel& model, const Structure& structure, std::span<const Approach> approaches) {
    STOCKADE_ASSERT(!approaches.empty());
    int least = std::numeric_limits<int>::max();
    for (const Approach& approach : approaches) {
        least = std::min(least, least_cost(model, structure, {approach.standing}, branchings_max) + approach.steps);
    }
    return least;
}

}  // namespace stockade::proof
