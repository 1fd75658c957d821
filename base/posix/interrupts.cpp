#include <array>
#include <csignal>

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/leftovers.hpp"
#include "base/platform.hpp"

namespace stockade {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> is_asked_to_stop = false;
constexpr std::array stop_signals = {SIGINT, SIGTERM, SIGHUP};
std::array<struct sigaction, stop_signals.size()> earlier_actions{};

/// A signal handler may take no lock and allocate nothing, so these are bare system calls.
void remove_flat_folder(const char* path) {
    const int folder = open(path, O_RDONLY | O_DIRECTORY);
    alignas(dirent64) std::array<char, 4096> entries{};
    for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
            unlinkat(folder, entry->d_name, 0);
            at += entry->d_reclen;
        }
    }
    rmdir(path);
}

void tidy_and_end(int number) {
    for (const char* path : Leftover::paths) {
        if (path != nullptr && unlink(path) != 0) remove_flat_folder(path);
    }
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void replace_handler(void (*from)(int), void (*to)(int)) {
    for (const int number : stop_signals) {
        struct sigaction current{};
        sigaction(number, nullptr, &current);
        if (current.sa_handler == from) std::signal(number, to);
    }
}

}  // namespace

TidyInterrupts::TidyInterrupts() { replace_handler(SIG_DFL, tidy_and_end); }
TidyInterrupts::~TidyInterrupts() { replace_handler(tidy_and_end, SIG_DFL); }

const std::atomic<bool>& catch_stop_signals() {
    is_asked_to_stop = false;
    struct sigaction stop{};
    stop.sa_handler = [](int /*signal*/) { is_asked_to_stop = true; };
    stop.sa_flags = SA_RESTART;
    for (std::size_t index = 0; index < stop_signals.size(); ++index) {
        sigaction(stop_signals[index], nullptr, &earlier_actions[index]);
        // Under nohup, a hang-up is meant to change nothing.
        if (stop_signals[index] != SIGHUP || earlier_actions[index].sa_handler != SIG_IGN)
            sigaction(stop_signals[index], &stop, nullptr);
    }
    return is_asked_to_stop;
}

void release_stop_signals() {
    for (std::size_t index = 0; index < stop_signals.size(); ++index)
        sigaction(stop_signals[index], &earlier_actions[index], nullptr);
}

}  // namespace stockade
