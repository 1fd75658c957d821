// The order in which the game loads configs: each after the addons in its `requiredAddons[]`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/config/config_file.hpp"

namespace stockade {

struct AddonOrder {
    std::vector<std::size_t> positions;  ///< into the configs, which keep their order where nothing else decides
    std::vector<std::string> missing;    ///< required, not the game's own, and in none of the configs
    std::vector<std::vector<std::size_t>> required;  ///< by position: the configs that it names

    /// Directly or not.
    bool needs(std::size_t config, std::size_t other) const;
};

/// The classes of a config's `CfgPatches`.
std::vector<const config::Node*> addons_in(const config::ConfigFile& file);

/// Orders configs that do not require each other, so that the order of the user's paths does not. They go by the name
/// of their first addon, and those with no addon go last.
bool loads_before_by_name(const config::ConfigFile& left, const config::ConfigFile& right);

AddonOrder order_addons(std::span<const config::ConfigFile* const> configs, std::vector<Diagnostic>& warnings);

}  // namespace stockade
