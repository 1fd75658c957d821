// The two invariants that are about the state hash.
#include <fmt/core.h>

#include "properties/invariants/factories.hpp"

namespace stockade {
namespace {

class RefusalChangesNothing : public Invariant {
public:
    RefusalChangesNothing() : Invariant({.refusals = true}) {}

    void check_step(const AppliedStep& step) override {
        if (step.hash_after == step.hash_before && step.events.empty()) return;
        report({}, [&] {
            return Explanation{fmt::format("a `{}` that was refused ({}) changed the world", name_of(step.action.verb),
                                           name_of(step.verdict))};
        });
    }
};

class ReplayDeterministic : public Invariant {
public:
    explicit ReplayDeterministic(const WorldSetup& setup) : Invariant(Triggers{}), second_(setup) {}

    void audit(const Interval& interval) override {
        if (interval.world.hash_from_scratch() != interval.world.hash()) {
            return report({}, [] { return Explanation{"the state changed, and its hash did not follow"}; });
        }
        second_ = interval.start;
        const std::size_t middle = interval.actions.size() / 2;
        for (std::size_t step = 0; step < interval.actions.size(); ++step) {
            second_.apply(interval.actions[step]);
            // The one at the end stays with a failure while the shrinker removes the steps before it.
            const bool takes_snapshot = step == middle || step + 1 == interval.actions.size();
            if (takes_snapshot && !survives_a_snapshot())
                return accuse(interval, step, "a snapshot taken here does not load");
            if (second_.hash() != interval.hashes[step]) {
                return accuse(interval, step,
                              step < middle ? "a second run differs" : "a second run, through a snapshot, differs");
            }
        }
    }

private:
    bool survives_a_snapshot() {
        try {
            second_.restore(second_.snapshot());
            return true;
        } catch (const Malformed&) {
            return false;
        }
    }

    void accuse(const Interval& interval, std::size_t step, const char* message) {
        report({}, [&] { return Explanation{.message = message, .step = interval.steps_before + step + 1}; });
    }

    World second_;
};

}  // namespace

const InvariantFactory refusal_changes_nothing = factory_of<RefusalChangesNothing>("refusal-changes-nothing");
const InvariantFactory replay_deterministic = factory_of<ReplayDeterministic>("replay-deterministic");

}  // namespace stockade
