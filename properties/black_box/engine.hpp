// Anyone's building code, as the black-box checks see it: another process, or a game's scripts.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "formats/words.hpp"
#include "properties/checked_game.hpp"
#include "properties/finding.hpp"
#include "properties/state/listing.hpp"
#include "properties/work.hpp"

namespace stockade {

/// What an engine says to an action.
struct Reply {
    Outcome outcome = Outcome::accepted;  ///< never `failed`: that is an EngineFailure
    std::string reason;                   ///< for a refusal, in the engine's own words; may be empty
    std::vector<Finding> findings;        ///< what it noticed itself, such as a script error with its stack
    std::optional<Action> placement;      ///< the `place` that one of its own verbs amounted to
    bool is_partly_done = false;          ///< a refusal came after a first move that stands, such as taking the tool
};

/// What any call of an engine throws when the game cannot go on. The engine works again after `reset`.
class EngineFailure : public std::runtime_error {
public:
    explicit EngineFailure(Finding found) : std::runtime_error(found.message), finding(std::move(found)) {}

    Finding finding;
};

/// The symptom of an engine that did not answer in time.
constexpr std::string_view engine_silence = "silence";

inline bool is_engine_silence(const Finding& finding) {
    return finding.subject.kind == Subject::Kind::symptom && finding.subject.name == engine_silence;
}

/// One thread uses it at a time. Only the first three calls need writing.
class Engine {
public:
    virtual ~Engine() = default;

    /// Back to an empty world with no clients. `labels` lasts until the next reset, and may grow.
    virtual void reset(const Labels& labels) = 0;
    /// The action passes `validate` for the content that the engine was made for.
    virtual Reply apply(const Action& action) = 0;
    /// The server's state, or what one client sees of it: null if the engine cannot say what a client sees. The
    /// result lasts until the next call.
    virtual const Listing* list(std::optional<ClientIndex> client) = 0;

    /// Adds what only the engine knows to a finding that was just made, such as whose fault it is.
    virtual void qualify(Finding& /*finding*/) {}
    /// For `expect value`, as a scenario's word: empty if the thing has no such value, and none if the engine cannot
    /// tell. By default, what is listed as LABEL/NAME.
    virtual std::optional<std::string> value(Label label, std::string_view name, std::optional<ClientIndex> client);
    // As for a CheckedGame.
    virtual bool knows_item(std::string_view /*name*/) { return false; }
    virtual std::vector<Action> own_move(const OwnMoveRequest& /*request*/) { return {}; }
    virtual std::vector<Signal> take_signals() { return {}; }
    /// At the end of a game: what it noticed and cannot blame on one step, such as errors that it logged.
    virtual std::vector<Finding> late_findings() { return {}; }
    virtual Pipeline* pipeline() { return nullptr; }
    /// On an engine that runs scripts, later actions add their work to this, which must outlive them. Null ends that.
    virtual void count_work_in(Work* /*work*/) {}
};

/// The reply of an engine that gives the core's verdicts.
inline Reply reply_with(Verdict verdict) {
    return verdict == Verdict::accepted ? Reply{} : Reply{Outcome::refused, std::string(name_of(verdict))};
}

inline std::string outcome_text(const Reply& reply) { return outcome_text(reply.outcome, reply.reason); }

inline std::optional<std::string> Engine::value(Label label, std::string_view name, std::optional<ClientIndex> client) {
    const Listing* const listing = list(client);
    if (listing == nullptr) return std::nullopt;
    for (const ListedValue& listed : listing->values_of(label)) {
        if (listed.key() == name) return as_word(listed.value_text());
    }
    return "";
}

}  // namespace stockade
