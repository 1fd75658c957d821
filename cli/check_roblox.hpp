// `check` of a Roblox game that has server scripts, and no tile table of the building kit.
#pragma once

#include <optional>

#include "cli/content_arguments.hpp"
#include "cli/report_arguments.hpp"
#include "cli/target_arguments.hpp"

namespace stockade::cli {

/// With an adapter it plays a short campaign. Without, it starts the scripts, and prints an adapter to fill in. None if
/// the content is no such game.
std::optional<ExitStatus> check_roblox_game(ContentArguments& content, TargetArguments& target,
                                            ReportArguments& reports, bool json);

}  // namespace stockade::cli
