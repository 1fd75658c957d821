// Slips of syntax, which the game reads past. An author who makes one makes it throughout, so a file gets one warning.
#pragma once

#include <string>
#include <vector>

#include "formats/config/config_file.hpp"

namespace stockade::config {

std::string cause_of(const Slip& slip);

/// For each file, a warning at its first slip that counts the others. Those are logged at the verbose level.
std::vector<Diagnostic> summarise_slips(std::vector<Slip> slips);

}  // namespace stockade::config
