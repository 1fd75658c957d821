// Anyone's building code, as the harness sees it: the reference model, another process, or a game's scripts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "properties/finding.hpp"
#include "properties/state/plain_action.hpp"
#include "properties/state/plain_state.hpp"

namespace stockade {

/// What an engine says to an action.
struct Reply {
    enum class Kind : std::uint8_t {
        accepted,
        refused,
        skipped,  ///< it lacks the verb
    };

    Kind kind = Kind::accepted;
    std::string reason;              ///< for a refusal, in the engine's own words; may be empty
    std::vector<PlainEvent> events;  ///< what became of parts and items, if the engine tells
    std::vector<Finding> findings;   ///< what it noticed itself, such as a script error with its stack
};

/// One thread uses it at a time.
class Engine {
public:
    virtual ~Engine() = default;

    /// Back to an empty world with no clients.
    virtual void reset() = 0;
    /// The action passes `validate` for the content that the engine was made for.
    virtual Reply apply(const Action& action) = 0;
    /// The server's state, or what one client sees of it: null if the engine cannot say. What an engine does not keep
    /// stays at its default. The result lasts until the next call.
    virtual const PlainState* observe(std::optional<ClientIndex> client) = 0;
};

/// The reply of an engine that gives the core's verdicts.
inline Reply reply_with(Verdict verdict) {
    return verdict == Verdict::accepted ? Reply{} : Reply{Reply::Kind::refused, std::string(name_of(verdict))};
}

}  // namespace stockade
