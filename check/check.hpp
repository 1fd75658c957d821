// A whole check of content: lint, prove, sample, qualify, confirm on the scripts, fold, and try fixes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/proofs.hpp"
#include "formats/load_content.hpp"
#include "fuzz/campaign.hpp"

namespace stockade {

struct CheckResult {
    std::vector<Finding> findings;        ///< gaps too
    std::vector<Finding> before_folding;  ///< with a finding for each type that inherits one, and for each consequence
    std::vector<Proof> proofs;
    std::uint64_t actions = 0;                 ///< on the core
    std::uint64_t runs = 0;                    ///< of its campaign on the core, if it needed one
    std::optional<CampaignResult> on_scripts;  ///< none if no structure's scripts were played
    double seconds = 0;
};

inline bool has_types_to_check(const LoadedContent& content) {
    return !content.mods.types.empty() || !content.judged_tiles.empty();
}

/// Is told what the check has come to, such as "proving MyWall, 3 of 60".
using CheckProgress = std::function<void(const std::string&)>;

/// Throws InputError if there is nothing to check, unless an unreadable file may be why. With `scripts`, what they
/// really do has the last word.
CheckResult check_content(const LoadedContent& content, const LogHeader& header, const CheckProgress& show_progress,
                          const Target* scripts = nullptr);

}  // namespace stockade
