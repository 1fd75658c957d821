#pragma once

#include <atomic>
#include <csignal>

#include "fuzz/campaign.hpp"

namespace stockade::cli {

/// While it lives, a campaign with these options shows its progress on standard error, and SIGINT or SIGTERM stops
/// it with its findings so far.
class CampaignConsole {
public:
    explicit CampaignConsole(CampaignOptions& options);
    ~CampaignConsole();
    CampaignConsole(const CampaignConsole&) = delete;
    CampaignConsole& operator=(const CampaignConsole&) = delete;

private:
    void show(const Progress& progress);

    bool redraws_;
    double next_line_at_;
    struct sigaction on_interrupt_{};
    struct sigaction on_termination_{};
};

}  // namespace stockade::cli
