#include "properties/watch.hpp"

#include <bit>
#include <limits>

#include "base/assert.hpp"

namespace stockade {
namespace {

constexpr bool changes_part(EventKind kind) { return kind == EventKind::part_built || removes_part(kind); }

}  // namespace

Watch::Watch(const WorldSetup& setup, const Invariants& invariants) {
    constexpr std::size_t invariants_max = std::numeric_limits<Subscribers>::digits;
    if (invariants.size() > invariants_max) {
        throw InputError({}, "there are more than " + std::to_string(invariants_max) + " invariants",
                         "join some of them");
    }
    for (const InvariantFactory& factory : invariants) {
        const Subscribers self = Subscribers{1} << invariants_.size();
        Invariant& invariant = *invariants_.emplace_back(factory.make(setup));
        STOCKADE_ASSERT(invariant.violations_ == nullptr);
        invariant.name_ = factory.name;
        invariant.violations_ = &violations_;
        for (std::size_t kind = 0; kind < event_kind_count; ++kind) {
            if ((invariant.events_ >> kind & 1) != 0) on_event_[kind] |= self;
        }
        if (invariant.on_every_step_) on_accepted_ |= self;
        if (invariant.on_every_step_ || invariant.on_refusals_) on_refused_ |= self;
        if (invariant.on_parts_) on_parts_.push_back(&invariant);
    }
}

void Watch::start(const World& world) {
    violations_.clear();
    for (const auto& invariant : invariants_) invariant->start(world);
}

void Watch::check(const AppliedStep& step, std::uint64_t number) {
    violations_.set_step(number);
    Subscribers woken = step.verdict == Verdict::accepted ? on_accepted_ : on_refused_;
    bool parts_changed = false;
    for (const Event& event : step.events) {
        woken |= on_event_[index_of(event.kind)];
        parts_changed |= changes_part(event.kind);
    }
    if (parts_changed) check_changed_parts(step);
    if (!step.events.empty() && step.events.back().kind == EventKind::loaded) check_all_parts(step);
    for (; woken != 0; woken &= woken - 1) invariants_[std::countr_zero(woken)]->check_step(step);
}

void Watch::audit(const Interval& interval) {
    violations_.set_step(Violations::unknown_step);
    const Action nothing;
    check_all_parts({interval.world, nothing});
    for (const auto& invariant : invariants_) invariant->audit(interval);
}

void Watch::check_changed_parts(const AppliedStep& step) {
    Label label{};
    PartSet changed;
    for (const Event& event : step.events) {
        if (!changes_part(event.kind)) continue;
        if (event.label != label && !changed.empty()) {
            check_parts(step, step.world.structures().find(label), std::exchange(changed, {}));
        }
        label = event.label;
        changed.insert(event.part);
    }
    STOCKADE_DEBUG_ASSERT(!changed.empty());
    check_parts(step, step.world.structures().find(label), changed);
}

void Watch::check_all_parts(const AppliedStep& step) {
    for (const Structure& structure : step.world.structures().all()) {
        check_parts(step, &structure, structure.type().all_parts);
    }
}

void Watch::check_parts(const AppliedStep& step, const Structure* structure, PartSet changed) {
    if (structure == nullptr || structure->is_being_deleted()) return;
    for (Invariant* invariant : on_parts_) invariant->check_parts(step, *structure, changed);
}

}  // namespace stockade
