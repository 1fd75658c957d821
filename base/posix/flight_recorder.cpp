#include "base/flight_recorder.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <new>
#include <regex>
#include <span>
#include <system_error>
#include <utility>

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace stockade {
namespace {

constexpr long watch_interval_nanoseconds = 50'000'000;
constexpr std::array signals_from_outside = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

/// Counts looks and not time, so that a machine that was asleep ends nothing.
class HangWatch {
public:
    /// For how many seconds the longest call has been under way.
    double look_at(std::span<const FlightTrack> tracks) {
        seen_.resize(tracks.size());
        int longest = 0;
        for (std::size_t index = 0; index < tracks.size(); ++index) {
            auto& [ticks, looks] = seen_[index];
            const std::uint64_t now = tracks[index].ticks;
            const bool is_in_the_same_call = std::exchange(ticks, now) == now && now % 2 == 1;
            looks = is_in_the_same_call ? looks + 1 : 0;
            longest = std::max(longest, looks);
        }
        return longest * 1e-9 * watch_interval_nanoseconds;
    }

private:
    std::vector<std::pair<std::uint64_t, int>> seen_;
};

void flush_standard_streams() {
    std::cout.flush();
    std::fflush(nullptr);
}

}  // namespace

FlightRecorder::FlightRecorder()
    : shared_(static_cast<Shared*>(
          mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
    if (shared_ == MAP_FAILED) throw std::bad_alloc();
}

FlightRecorder::~FlightRecorder() { munmap(shared_, sizeof(Shared)); }

std::optional<int> FlightRecorder::run_in_a_child(const std::function<int()>& work) {
    sigset_t awaited;
    sigset_t usual;
    sigemptyset(&awaited);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGCHLD}) sigaddset(&awaited, number);
    flush_standard_streams();
    pthread_sigmask(SIG_BLOCK, &awaited, &usual);
    const pid_t child = fork();
    if (child <= 0) pthread_sigmask(SIG_SETMASK, &usual, nullptr);
    if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process for the game");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        const int status = work();
        flush_standard_streams();
        shared_->has_finished = true;
        _exit(status);
    }

    int status = 0;
    for (HangWatch watch; waitpid(child, &status, WNOHANG) == 0;) {
        siginfo_t cause{};
        const timespec interval{0, watch_interval_nanoseconds};
        const int number = sigtimedwait(&awaited, &cause, &interval);
        // A terminal signals both processes by itself.
        if (number > 0 && number != SIGCHLD && cause.si_code == SI_USER) kill(child, number);
        if (number < 0 && watch.look_at(shared_->tracks) > shared_->patience_seconds) kill(child, SIGKILL);
    }
    pthread_sigmask(SIG_SETMASK, &usual, nullptr);
    if (shared_->has_finished) return WEXITSTATUS(status);
    if (WIFSIGNALED(status) && std::ranges::count(signals_from_outside, WTERMSIG(status)) > 0) {
        std::raise(WTERMSIG(status));
        return 128 + WTERMSIG(status);
    }
    return std::nullopt;
}

std::string own_program_for_the_shell() {
    const std::string path = std::filesystem::read_symlink("/proc/self/exe").string();
    return "exec '" + std::regex_replace(path, std::regex("'"), "'\\''") + '\'';
}

}  // namespace stockade
