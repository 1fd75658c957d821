#pragma once

#include <atomic>
#include <optional>

#include "fuzz/campaign.hpp"

namespace stockade::cli {

/// While it lives, a campaign with these options shows its progress on standard error, and SIGINT, SIGTERM or SIGHUP
/// stops it with its findings so far. If that takes long, as it does for ever in a core that hangs, signals get their
/// usual meaning back.
class CampaignConsole {
public:
    explicit CampaignConsole(CampaignOptions& options);
    ~CampaignConsole();
    CampaignConsole(const CampaignConsole&) = delete;
    CampaignConsole& operator=(const CampaignConsole&) = delete;

private:
    void show(const Progress& progress);
    void restore_signals_if_slow_to_stop(double seconds);

    bool redraws_;
    double next_line_at_;
    std::optional<double> stopping_since_;
    bool has_lost_patience_ = false;
    const std::atomic<bool>& is_asked_to_stop_;
};

}  // namespace stockade::cli
