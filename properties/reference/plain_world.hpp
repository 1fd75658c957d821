// The reference model: the rules written out in the obvious way, with names for keys. It is the slow twin of World.
#pragma once

#include <string>
#include <vector>

#include "core/world.hpp"
#include "properties/state/plain_action.hpp"
#include "properties/state/plain_state.hpp"

namespace stockade {

/// It knows which clients are connected, but nothing of packets: every client sees the server's state, and a fault of
/// the network is accepted for any client that is connected.
class PlainWorld {
public:
    struct Result {
        Verdict verdict = Verdict::accepted;
        std::vector<PlainEvent> events;
    };

    /// Starts where this world stands.
    explicit PlainWorld(const World& start);

    Result apply(const Action& action);
    const PlainState& state() const { return state_; }

private:
    Verdict dispatch(const PlainAction& action, const Action& in_numbers);
    Verdict place(const PlainAction& action);
    Verdict act_on_structure(const PlainAction& action, const Action& in_numbers);
    Verdict judge(const PlainAction& action, bool was_begun_earlier);
    void perform(const PlainAction& action);
    Verdict begin(const Action& work);
    Verdict direct_player(const PlainAction& action);
    void wait(Milliseconds duration);
    void load();
    const ToolSpec* tool_called(const std::string& name) const;

    WorldSetup setup_;
    PlainState state_;
    PlainState last_save_;
    std::vector<PlainEvent> events_;
};

}  // namespace stockade
