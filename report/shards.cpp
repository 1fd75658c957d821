#include "report/shards.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/listed.hpp"
#include "base/text.hpp"
#include "report/campaign_folder.hpp"

namespace stockade {
namespace {

std::optional<std::uint64_t> shard_number(std::string_view text) { return parse_number<std::uint32_t>(text); }

void require_same_campaign(const CampaignResult& first, const CampaignResult& shard, const std::string& first_folder,
                           const std::string& folder) {
    const auto differ = [&](std::string_view what, const auto& here, const auto& there) {
        throw InputError({folder},
                         fmt::format("this shard is of another campaign: {} is {} here, and {} in {}", what, here,
                                     there, first_folder),
                         "give every shard the same content, scripts, flags and release");
    };
    if (shard.shard.count != first.shard.count) differ("the number of shards", shard.shard.count, first.shard.count);
    if (shard.facts.size() != first.facts.size()) differ("the number of facts", shard.facts.size(), first.facts.size());
    for (std::size_t fact = 0; fact < shard.facts.size(); ++fact) {
        if (shard.facts[fact] != first.facts[fact])
            differ(shard.facts[fact].first, shard.facts[fact].second, first.facts[fact].second);
    }
    if (shard.reach.size() != first.reach.size())
        differ("the length of the reach report", shard.reach.size(), first.reach.size());
}

void require_all_shards(const std::map<std::uint64_t, std::string>& present, std::uint64_t count) {
    STOCKADE_ASSERT(present.size() <= count);
    constexpr std::size_t named_max = 8;
    std::vector<std::string> missing;
    for (std::uint64_t index = 0; index < count && missing.size() < named_max; ++index) {
        if (!present.contains(index)) missing.push_back(fmt::format("{}/{}", index, count));
    }
    if (missing.empty()) return;
    const std::uint64_t more = count - present.size() - missing.size();
    if (more > 0) missing.push_back(fmt::format("{} more", more));
    throw InputError(
        {},
        fmt::format("{} {} missing",
                    missing.size() == 1 ? "shard " + missing[0] : "shards " + listed(missing, named_max + 1),
                    missing.size() == 1 ? "is" : "are"),
        "run each with --shard, and name its folder too");
}

}  // namespace

Shard parse_shard(std::string_view text) {
    const std::size_t slash = std::min(text.find('/'), text.size());
    const auto index = shard_number(text.substr(0, slash));
    const auto count = shard_number(text.substr(std::min(slash + 1, text.size())));
    if (index && count && *index < *count) return {*index, *count};
    throw InputError({}, fmt::format("--shard {} names no shard", text),
                     "write I/N, with I from 0 to N - 1, as in --shard 0/4");
}

std::optional<Shard> slurm_shard(const std::function<const char*(const char*)>& variable) {
    const auto number = [&](const char* name) {
        const char* text = variable(name);
        return shard_number(text != nullptr ? text : "");
    };
    if (variable("SLURM_ARRAY_TASK_ID") == nullptr) return std::nullopt;
    const auto id = number("SLURM_ARRAY_TASK_ID");
    const auto first = number("SLURM_ARRAY_TASK_MIN").value_or(0);
    const auto count = number("SLURM_ARRAY_TASK_COUNT");
    const auto stride = std::max<std::uint64_t>(1, number("SLURM_ARRAY_TASK_STEP").value_or(1));
    if (id && count == 1U && *id > 1) {
        throw InputError(
            {}, fmt::format("task {} is alone in its job array, so it is not known how many shards there are", *id),
            "to run one task again, give --shard I/N, or submit campaign.sbatch with the same folder and arguments");
    }
    if (id && count && *id >= first && (*id - first) % stride == 0 && (*id - first) / stride < *count) {
        return Shard{(*id - first) / stride, *count};
    }
    throw InputError({}, "SLURM_ARRAY_TASK_ID, _MIN and _COUNT do not describe an evenly spaced job array",
                     "submit a range such as --array=0-7, or give --shard I/N");
}

CampaignResult merge_shards(std::span<const std::filesystem::path> folders) {
    STOCKADE_ASSERT(!folders.empty());
    CampaignResult whole;
    std::map<std::uint64_t, std::string> present;
    for (const std::filesystem::path& folder : folders) {
        CampaignResult shard = read_campaign(folder);
        if (present.empty())
            whole = {.facts = shard.facts, .target = shard.target, .types = shard.types, .shard = shard.shard};
        if (!present.empty()) require_same_campaign(whole, shard, folders.front().string(), folder.string());
        if (const auto [earlier, is_new] = present.emplace(shard.shard.index, folder.string()); !is_new) {
            throw InputError({folder.string()},
                             fmt::format("shard {}/{} is repeated: {} has it too", shard.shard.index, shard.shard.count,
                                         earlier->second),
                             "name each shard's folder once");
        }
        whole.was_interrupted = whole.was_interrupted || shard.was_interrupted;
        whole.runs += shard.runs;
        whole.actions += shard.actions;
        whole.lines += shard.lines;
        whole.seconds += shard.seconds;
        add_counts(whole.reach, shard.reach);
        if (shard.coverage) (whole.coverage ? *whole.coverage : whole.coverage.emplace()).add(*shard.coverage);
        for (CampaignFinding& found : shard.findings) whole.add(std::move(found));
        std::ranges::move(shard.of_target, std::back_inserter(whole.of_target));
    }
    require_all_shards(present, whole.shard.count);
    whole.shard = {};
    return whole;
}

}  // namespace stockade
