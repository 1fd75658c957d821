// One campaign on many machines.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "fuzz/campaign.hpp"

namespace stockade {

/// "I/N", with I from 0. Throws InputError.
Shard parse_shard(std::string_view text);

/// This task's share of a Slurm job array, if it is in one. `variable` is `getenv`. Throws InputError.
std::optional<Shard> slurm_shard(const std::function<const char*(const char*)>& variable);

/// The result that one machine would have had. A shard that is missing, repeated or of another campaign is an
/// InputError that names it.
CampaignResult merge_shards(std::span<const std::filesystem::path> folders);

}  // namespace stockade
