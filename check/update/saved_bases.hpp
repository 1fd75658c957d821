// Whether a base that players could build under one version of a type loads as it was under the next.
//
// A save holds ids and not names, so the prover looks for a base whose ids mean other parts now, or parts that float.
#pragma once

#include <vector>

#include "properties/finding.hpp"
#include "replay/log.hpp"

namespace stockade {

struct SavedBasesVerdict {
    std::vector<Finding> findings;  ///< each with a scenario that builds an example under the old version
    bool is_decided = true;
};

/// `after` is null if the new version lacks the type.
SavedBasesVerdict judge_saved_bases(const LogHeader& old_version, const StructureType& before,
                                    const StructureType* after);

}  // namespace stockade
