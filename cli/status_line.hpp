#pragma once

#include <chrono>
#include <cstdio>
#include <string_view>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/platform.hpp"
#include "base/text.hpp"

namespace stockade::cli {

/// One line of standard error that says what long work has come to. It shows only on a terminal, and goes with this.
class StatusLine {
public:
    StatusLine() = default;
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine() {
        if (is_shown_) std::fputs(erase_line, stderr);
    }

    void show(std::string_view status) {
        if (!is_wanted_ || Clock::now() < next_draw_) return;
        next_draw_ = Clock::now() + draw_interval;
        is_shown_ = true;
        fmt::print(stderr, "{}{}", erase_line, printable(status));
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr auto draw_interval = std::chrono::milliseconds(100);
    static constexpr const char* erase_line = "\r\x1B[K";

    bool is_wanted_ = is_terminal(stderr) && spdlog::should_log(spdlog::level::info);
    bool is_shown_ = false;
    Clock::time_point next_draw_;
};

}  // namespace stockade::cli
