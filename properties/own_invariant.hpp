// A host's invariant. It sees only a StateView, so it runs on every target.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "properties/checked_game.hpp"
#include "properties/invariant.hpp"

namespace stockade {

struct ObservedStep {
    const Content& content;
    const StateView& state;
    std::vector<Label> changed;      ///< some may be gone; after a load, all that stand
    const Action* action = nullptr;  ///< null at the start of a log that begins mid-game
    const StepResult& result;
};

struct OwnInvariant {
    struct Breach {
        std::optional<Label> label;
        std::string part;
        std::string message;
        std::string fix;
    };

    /// What a check throws when it needs something that the target cannot tell.
    struct Unknowable {
        std::string what;
    };

    using Check = std::function<std::vector<Breach>(const ObservedStep&)>;

    std::string name;
    bool sees_refusals = false;
    std::function<Check()> make;  ///< each game has a check of its own, which may keep state
};

using OwnInvariants = std::vector<OwnInvariant>;

/// The type, the part and the place in the content that a breach is about.
Culprit culprit_of(const OwnInvariant::Breach& breach, const ObservedStep& step);

/// The core's invariants, and then these.
Invariants with_own(Invariants invariants, const OwnInvariants& own);

}  // namespace stockade
