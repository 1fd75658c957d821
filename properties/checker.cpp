#include "properties/checker.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"

namespace stockade {
namespace {

constexpr std::size_t interval_length_min = 2048;
constexpr std::size_t tiles_per_structure = 8;  // roughly, in what it costs to audit them

}  // namespace

Checker::Checker(const WorldSetup& setup, Invariants invariants)
    : invariants_(std::move(invariants)), world_(setup), watch_(setup, invariants_), interval_start_(setup) {
    start(0);
}

void Checker::reset() {
    world_.reset();
    start(0);
}

void Checker::restore(std::string_view snapshot, std::uint64_t steps) {
    world_.restore(snapshot);
    start(steps);
    audit();
}

void Checker::start(std::uint64_t steps) {
    steps_ = steps;
    hash_ = world_.hash();
    audited_ = false;
    watch_.start(world_);
    open_interval();
}

void Checker::open_interval() {
    interval_start_ = world_;
    actions_.clear();
    hashes_.clear();
    const std::size_t size = world_.grid().size() + tiles_per_structure * world_.structures().all().size();
    interval_length_ = std::max(interval_length_min, size);
}

Verdict Checker::apply(const Action& action) {
    // A load would destroy the evidence.
    if (loads(action.verb) || actions_.size() == interval_length_) audit();

    Verdict verdict = Verdict::accepted;
    try {
        verdict = world_.apply(action);
    } catch (const Malformed& error) {
        if (!loads(action.verb)) throw;
        report_unloadable_save(error.what());
        return verdict;
    }
    const Hash before = std::exchange(hash_, world_.hash());
    actions_.push_back(action);
    hashes_.push_back(hash_);
    watch_.check({world_, action, verdict, world_.events(), before, hash_}, ++steps_);
    return verdict;
}

/// A core that cannot load its own save has a fault. That is a finding, and the run goes on from an empty world.
void Checker::report_unloadable_save(const std::string& cause) {
    static const std::string invariant = "sync-round-trip";
    Violations& violations = watch_.violations();
    violations.set_step(++steps_);
    if (violations.is_new(invariant, {})) violations.add(invariant, {}, {"the save does not load: " + cause});

    Violations kept = std::move(violations);
    world_.reset();
    start(steps_);
    watch_.violations() = std::move(kept);
}

void Checker::audit() {
    if (audited_ && actions_.empty()) return;
    const std::size_t known = violations().size();
    STOCKADE_ASSERT(actions_.size() == hashes_.size() && actions_.size() <= steps_);
    watch_.audit({interval_start_, world_, steps_ - actions_.size(), actions_, hashes_});
    for (Violation& violation : watch_.violations().all().subspan(known)) {
        if (violation.step == Violations::unknown_step) violation.step = first_step_with(violation);
    }
    audited_ = true;
    open_interval();
}

std::uint64_t Checker::first_step_with(const Violation& violation) const {
    STOCKADE_ASSERT(violation.step == Violations::unknown_step);
    const std::uint64_t steps_before = steps_ - actions_.size();
    Watch watch(world_.setup(), invariants_);
    const auto shows_after = [&](std::size_t count) {
        STOCKADE_ASSERT(count < actions_.size());
        World world = interval_start_;
        watch.start(world);
        for (std::size_t step = 0; step < count; ++step) {
            const Hash before = world.hash();
            const Verdict verdict = world.apply(actions_[step]);
            watch.check({world, actions_[step], verdict, world.events(), before, world.hash()}, step);
        }
        watch.audit(
            {interval_start_, world, steps_before, std::span(actions_).first(count), std::span(hashes_).first(count)});
        return std::ranges::any_of(watch.violations().all(), [&](const Violation& other) {
            return other.label == violation.label && other.finding.has_identity_of(violation.finding);
        });
    };
    std::size_t low = 0;
    std::size_t high = actions_.size();
    while (low < high) {
        const std::size_t middle = low + (high - low) / 2;
        if (shows_after(middle)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return steps_before + high;
}

}  // namespace stockade
