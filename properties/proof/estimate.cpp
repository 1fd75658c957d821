
#include "properties/proof/estimate.hpp"

#include <algorithm>
#include <limits>

namespace stockade::proof {

namespace {

/// A part with twins can come in several ways. Only so many such parts are followed up, which keeps the estimate low
/// and so still true.
constexpr int forks_max = 3;

/// What it takes for some parts to stand.
struct Bill {
    PartSet wanted;
    PartSet to_build;
    PartSet by_restart;
};

void add_build(Bill& bill, const Part& part) {
    bill.to_build.insert(part.index);
    bill.wanted |= part.required.parts;
}

int least_cost(const PartModel& model, const Structure& structure, Bill bill, int forks_left) {
    PartSet twinned;
    const auto missing = [&] { return bill.wanted - structure.built() - bill.to_build - bill.by_restart - twinned; };
    while (!missing().empty()) {
        for (const PartIndex part : missing()) {
            model.twins(part).empty() ? add_build(bill, model.type()[part]) : twinned.insert(part);
        }
    }
    if (twinned.empty() || forks_left == 0) {
        return static_cast<int>(bill.to_build.size()) + (bill.by_restart.empty() ? 0 : 1);
    }

    const Part& part = model.type()[twinned.first()];
    int least = std::numeric_limits<int>::max();
    for (const PartIndex source : model.twins(part.index) | PartSet::of(part.index)) {
        Bill choice = bill;
        if (source != part.index) choice.by_restart.insert(part.index);
        if (source == part.index || !structure.sync.test(part.id)) add_build(choice, model.type()[source]);
        least = std::min(least, least_cost(model, structure, choice, forks_left - 1));
    }
    return least;
}

}  // namespace

int steps_at_least(const PartModel& model, const Structure& structure, std::span<const Approach> approaches) {
    STOCKADE_ASSERT(!approaches.empty());
    int least = std::numeric_limits<int>::max();
    for (const Approach& approach : approaches) {
        least = std::min(least, least_cost(model, structure, {approach.standing}, forks_max) + approach.steps);
    }
    return least;
}

}  // namespace stockade::proof
