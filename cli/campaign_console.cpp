#include "cli/campaign_console.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/platform.hpp"
#include "base/text.hpp"

namespace stockade::cli {
namespace {

constexpr const char* erase_line = "\r\x1B[K";
constexpr double first_line_seconds = 1;
constexpr double line_seconds_max = 30;
// Not at once: `timeout` and batch systems send one request to stop as several signals.
constexpr double patience_seconds = 2;

}  // namespace

CampaignConsole::CampaignConsole(CampaignOptions& options)
    : redraws_(is_terminal(stderr) && spdlog::should_log(spdlog::level::info)),
      next_line_at_(first_line_seconds),
      is_asked_to_stop_(catch_stop_signals()) {
    options.stop = &is_asked_to_stop_;
    options.on_progress = [this](const Progress& progress) {
        restore_signals_if_slow_to_stop(progress.seconds);
        show(progress);
    };
}

CampaignConsole::~CampaignConsole() {
    release_stop_signals();
    if (redraws_) std::fputs(erase_line, stderr);
}

void CampaignConsole::restore_signals_if_slow_to_stop(double seconds) {
    if (!is_asked_to_stop_ || has_lost_patience_) return;
    if (!stopping_since_) stopping_since_ = seconds;
    if (seconds - *stopping_since_ < patience_seconds) return;

    has_lost_patience_ = true;
    release_stop_signals();
    spdlog::info(
        "{}still finishing its runs and shrinking; another signal ends it at once, with its findings as --out has them",
        redraws_ ? erase_line : "");
}

void CampaignConsole::show(const Progress& progress) {
    // Another engine is far slower than the core.
    const auto rounded = [](double count) {
        return count >= 1e6 ? fmt::format("{:.1f} million", count / 1e6) : fmt::format("{:.1f} thousand", count / 1e3);
    };
    const auto actions = static_cast<double>(progress.actions);
    const std::string line =
        fmt::format("{:.0f} s: {}, {} actions ({} a second), {}", progress.seconds, counted(progress.runs, "run"),
                    rounded(actions), rounded(actions / progress.seconds), counted(progress.findings, "finding"));
    if (redraws_) {
        fmt::print(stderr, "{}{}", erase_line, line);
    } else if (progress.seconds >= next_line_at_) {
        spdlog::info("{}", line);
        next_line_at_ += std::min(next_line_at_, line_seconds_max);
    }
}

}  // namespace stockade::cli
