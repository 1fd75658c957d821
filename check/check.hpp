// A whole check of content: the lints, the proofs, and a short campaign from a fixed seed on what those leave.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "check/proofs.hpp"
#include "formats/load_content.hpp"
#include "properties/finding.hpp"
#include "replay/log.hpp"

namespace stockade {

namespace dayz {
class ScriptedGame;
}

struct CheckResult {
    std::vector<Finding> findings;
    std::vector<Finding> before_folding;  ///< with a finding for each type that inherits one, and for each consequence
    std::vector<std::string> checked;     ///< a phrase each
    std::vector<std::string> unchecked;   ///< likewise, with the reason
    std::string ran;                      ///< what was played on the game's scripts; empty without them
    std::vector<Proof> proofs;
    std::uint64_t actions = 0;
    double seconds = 0;
};

inline bool has_types_to_check(const LoadedContent& content) {
    return !content.mods.types.empty() || !content.judged_tiles.empty();
}

/// Is told what the check has come to, such as "proving MyWall, 3 of 60".
using CheckProgress = std::function<void(const std::string&)>;

/// Throws InputError if there is nothing to check, unless an unreadable file may be why. With `game`, its
/// scripts have the last word.
CheckResult check_content(const LoadedContent& content, const LogHeader& header, const CheckProgress& show_progress,
                          dayz::ScriptedGame* game = nullptr);

}  // namespace stockade
