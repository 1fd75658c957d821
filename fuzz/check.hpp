// A whole check of content: the lints, the proofs, and a short campaign from a fixed seed on what those leave.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/load_content.hpp"
#include "fuzz/proofs.hpp"
#include "properties/finding.hpp"
#include "replay/log.hpp"

namespace stockade {

struct CheckResult {
    std::vector<Finding> findings;
    std::vector<Finding> before_folding;  ///< with a finding for each type that inherits one, and for each consequence
    std::vector<std::string> checked;     ///< a phrase each
    std::vector<std::string> unchecked;   ///< likewise, with the reason
    std::vector<Proof> proofs;
    std::uint64_t actions = 0;
    double seconds = 0;
};

inline bool has_types_to_check(const LoadedContent& content) {
    return !content.mods.types.empty() || !content.judged_tiles.empty();
}

/// Is told what the check has come to, such as "proving MyWall, 3 of 60".
using CheckProgress = std::function<void(const std::string&)>;

/// Throws InputError if there is nothing to check, unless an unreadable file may be why.
CheckResult check_content(const LoadedContent& content, const LogHeader& header, const CheckProgress& show_progress);

}  // namespace stockade
