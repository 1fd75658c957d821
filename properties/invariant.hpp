// A rule that must hold whatever players do, checked by code that shares no logic with the core.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/world.hpp"
#include "properties/violations.hpp"

namespace stockade {

/// An action that has just been applied.
struct AppliedStep {
    const World& world;
    const Action& action;
    Verdict verdict = Verdict::accepted;
    std::span<const Event> events;
    Hash hash_before = 0;
    Hash hash_after = 0;
};

/// The steps since the last audit.
struct Interval {
    const World& start;
    const World& world;
    std::uint64_t steps_before = 0;
    std::span<const Action> actions;
    std::span<const Hash> hashes;  ///< after each action
};

/// When an invariant is called, beside audits. Most steps concern few invariants, and the others cost them nothing.
struct Triggers {
    std::initializer_list<EventKind> events;  ///< `check_step`, after a step with one of these
    bool refusals = false;                    ///< `check_step`, after a refused action
    bool every_step = false;
    bool parts = false;  ///< `check_parts`
};

/// Each thread has its own, so it may keep state.
class Invariant {
public:
    explicit Invariant(const Triggers& triggers);
    virtual ~Invariant() = default;
    Invariant(const Invariant&) = delete;
    Invariant& operator=(const Invariant&) = delete;

    /// A run starts, from an empty world or from the middle of a game. Forget the last one.
    virtual void start(const World& /*world*/) {}
    /// Should cost what the step touched. After `EventKind::loaded` anything may have changed.
    virtual void check_step(const AppliedStep& /*step*/) {}
    /// The `changed` parts of a structure came or went. A structure being deleted is exempt. After a load and in an
    /// audit it is called for every structure with all its parts; an audit's step has no events.
    virtual void check_parts(const AppliedStep& /*step*/, const Structure& /*structure*/, PartSet /*changed*/) {}
    /// May cost the whole world. What it reports is traced back to its step by running a fresh invariant on parts
    /// of the interval.
    virtual void audit(const Interval& /*interval*/) {}

protected:
    /// Calls `explain`, which returns an Explanation, only if this run has not reported the same thing yet.
    template <class Explain>
    void report(const Culprit& culprit, Explain explain) {
        if (violations_->is_new(name_, culprit)) violations_->add(name_, culprit, explain());
    }

private:
    friend class Watch;

    std::string name_;
    std::uint64_t events_ = 0;
    bool on_refusals_;
    bool on_every_step_;
    bool on_parts_;
    Violations* violations_ = nullptr;
};

struct InvariantFactory {
    std::string name;  ///< as users see it
    std::function<std::unique_ptr<Invariant>(const WorldSetup&)> make;
};
using Invariants = std::vector<InvariantFactory>;

template <class Kind>
InvariantFactory factory_of(std::string name) {
    return {std::move(name), [](const WorldSetup& setup) {
                if constexpr (std::is_default_constructible_v<Kind>) {
                    return std::make_unique<Kind>();
                } else {
                    return std::make_unique<Kind>(setup);
                }
            }};
}

std::vector<std::string> names_of(const Invariants& invariants);

/// All of the rules' invariants. Append your own.
Invariants standard_invariants();

}  // namespace stockade
