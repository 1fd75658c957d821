// The search for the steps behind one logged error.
#pragma once

#include <cstddef>
#include <string>

#include "check/reproduce/crash.hpp"
#include "fuzz/campaign.hpp"

namespace stockade {

struct Reproduction {
    std::string scenario;  ///< shrunk, and failing at that line; empty if none was found
    std::size_t steps = 0;
    std::string remark;  ///< how near the search came; or if it got there, what is different. May be empty
};

/// `options` give the time, the seed, the jobs and any games that players really played.
Reproduction reproduce(const Crash& crash, const LogHeader& header, const Target& target, CampaignOptions options);

}  // namespace stockade
