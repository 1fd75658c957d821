#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "formats/mod/stringtable.hpp"
#include "replay/log.hpp"
#include "replay/wall_clock.hpp"

namespace stockade {

/// What players really did, by a server's admin logs: one game for each structure.
class RealGames {
public:
    /// Logs that tell of no building give no games, with a warning.
    RealGames(std::span<const std::filesystem::path> admin_logs, const LogHeader& header, const Stringtable& strings);

    /// Those that were worked on last before that time, or last of all, up to just after it.
    std::vector<std::vector<Action>> before(std::optional<Time> time) const;

private:
    struct TimedAction {
        Time time = 0;
        Action action;
    };

    std::vector<std::vector<TimedAction>> games_;
};

}  // namespace stockade
