#include "cli/campaign_console.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "cli/terminal.hpp"
#include "core/text.hpp"

namespace stockade::cli {
namespace {

constexpr const char* erase_line = "\r\x1B[K";
constexpr double first_line_seconds = 1;
constexpr double line_seconds_max = 30;

// A signal handler can reach nothing but a global.
std::atomic<bool> is_asked_to_stop = false;

}  // namespace

CampaignConsole::CampaignConsole(CampaignOptions& options)
    : redraws_(is_terminal(stderr) && spdlog::should_log(spdlog::level::info)), next_line_at_(first_line_seconds) {
    is_asked_to_stop = false;
    options.stop = &is_asked_to_stop;
    options.on_progress = [this](const Progress& progress) { show(progress); };

    struct sigaction stop{};
    stop.sa_handler = [](int /*signal*/) { is_asked_to_stop = true; };
    stop.sa_flags = SA_RESTART;
    sigaction(SIGINT, &stop, &on_interrupt_);
    sigaction(SIGTERM, &stop, &on_termination_);
}

CampaignConsole::~CampaignConsole() {
    sigaction(SIGINT, &on_interrupt_, nullptr);
    sigaction(SIGTERM, &on_termination_, nullptr);
    if (redraws_) std::fputs(erase_line, stderr);
}

void CampaignConsole::show(const Progress& progress) {
    const std::string line = fmt::format(
        "{:.0f} s: {}, {:.1f} million actions ({:.1f} million a second), {}", progress.seconds,
        counted(progress.runs, "run"), static_cast<double>(progress.actions) / 1e6,
        static_cast<double>(progress.actions) / 1e6 / progress.seconds, counted(progress.findings, "finding"));
    if (redraws_) {
        fmt::print(stderr, "{}{}", erase_line, line);
    } else if (progress.seconds >= next_line_at_) {
        spdlog::info("{}", line);
        next_line_at_ += std::min(next_line_at_, line_seconds_max);
    }
}

}  // namespace stockade::cli
