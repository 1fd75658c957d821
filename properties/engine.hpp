// Anyone's building code, as the harness sees it: the reference model, another process, or a game's scripts.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "properties/finding.hpp"
#include "properties/state/listing.hpp"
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

/// What any call of an engine throws when the game cannot go on. The engine works again after `reset`.
class EngineFailure : public std::runtime_error {
public:
    explicit EngineFailure(Finding found) : std::runtime_error(found.message), finding(std::move(found)) {}

    Finding finding;
};

/// The `part` of the failure of an engine that did not answer in time.
constexpr std::string_view engine_silence = "silence";
inline bool is_engine_silence(const Finding& finding) { return finding.type.empty() && finding.part == engine_silence; }

/// One thread uses it at a time. Only the first three calls need writing.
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

    /// May lower the severity of what the harness has just found, for a reason that only the engine knows.
    virtual void weigh(Finding& /*finding*/) {}
    /// In place of `observe`, for an engine that knows its state only as these words.
    virtual const Listing* list(std::optional<ClientIndex> /*client*/) { return nullptr; }
    /// These very actions come next, each followed by `list` or not, so a distant engine can be sent them at once.
    virtual void foresee(std::span<const Action> /*actions*/, bool /*with_lists*/) {}
    /// What the log calls its labels, from the next `reset` on.
    virtual void use_names(const Labels& /*labels*/) {}
    /// How many requests it has been sent, if it is spoken to in lines.
    virtual std::uint64_t lines_sent() const { return 0; }
    /// The end of what it printed beside its replies.
    virtual std::string own_output() { return {}; }
    /// Whether to give up on a silent engine sooner than the user said, as shrinking a hang needs.
    virtual void set_impatient(bool /*is_impatient*/) {}
};

/// The reply of an engine that gives the core's verdicts.
inline Reply reply_with(Verdict verdict) {
    return verdict == Verdict::accepted ? Reply{} : Reply{Reply::Kind::refused, std::string(name_of(verdict))};
}

}  // namespace stockade
