// `materials-conserved` for a game with a wallet: no round of play ends where it began with more in it.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/hash.hpp"

namespace stockade {

class EngineContext;
class Playthrough;

/// Notices when a game comes back to the pieces that it had before, with more in a wallet and less of nothing.
class Rounds {
public:
    /// At the start, and after each accepted step.
    void note(const Playthrough& game, std::span<const std::string> wallets);

    /// How many steps came before the gainful round that the last accepted step ended.
    std::optional<std::size_t> gainful_since() const { return gainful_since_; }
    bool has_seen_a_wallet() const { return has_seen_a_wallet_; }

    /// The numbers that are listed for no one thing, by key.
    using Amounts = std::map<std::string, double>;

private:
    struct Visit {
        std::size_t steps = 0;
        Amounts amounts;
    };

    std::map<Hash, Visit> last_visits_;  ///< by what stands
    std::optional<std::size_t> gainful_since_;
    bool has_seen_a_wallet_ = false;
};

/// A reward that is paid only the first few times is no fault, so this plays the game's gainful round again and again,
/// and reports it if it pays each time. False if the world is then as it was.
bool repeat_gainful_round(EngineContext& context, const Playthrough& game);

}  // namespace stockade
