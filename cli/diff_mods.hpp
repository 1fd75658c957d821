// `diff` on two versions of a mod.
#pragma once

#include <filesystem>

#include "cli/content_arguments.hpp"
#include "cli/report_arguments.hpp"
#include "cli/target_arguments.hpp"

namespace stockade::cli {

/// Whether a path is a mod's folder or one of its files, and so no log.
bool names_a_mod(const std::filesystem::path& path);

/// Each version is loaded over what `shared` names.
ExitStatus diff_mods(const std::filesystem::path& before, const std::filesystem::path& after, ContentArguments shared,
                     TargetArguments& targets, ReportArguments& reports, bool json);

}  // namespace stockade::cli
