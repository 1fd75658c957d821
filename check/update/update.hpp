// What an update to a mod does to the bases that players have saved.
#pragma once

#include <vector>

#include "check/update/changes.hpp"
#include "formats/load_content.hpp"
#include "properties/finding.hpp"
#include "replay/log.hpp"

namespace stockade {

struct ModVersion {
    LoadedContent loaded;
    LogHeader header;  ///< made from `loaded`
};

struct UpdateCheck {
    std::vector<ContentChange> changes;
    std::vector<Finding> findings;  ///< saved bases that load otherwise
    std::vector<Finding> gaps;      ///< reasons why others may. With neither, every saved base loads as it was
};

/// Throws InputError if neither version has a structure or a script.
UpdateCheck check_update(const ModVersion& before, const ModVersion& after);

}  // namespace stockade
