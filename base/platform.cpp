#include "base/platform.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <string_view>
#include <thread>

#include <sched.h>
#include <unistd.h>

namespace stockade {
namespace {

// A signal handler can reach nothing but a global.
std::atomic<bool> is_asked_to_stop = false;
struct sigaction earlier_on_interrupt{};
struct sigaction earlier_on_termination{};

}  // namespace

const char* environment_variable(const char* name) {
    return std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets a variable
}

bool is_terminal(std::FILE* stream) {
    const char* kind = environment_variable("TERM");
    return isatty(fileno(stream)) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool wants_colour() {
    const char* refusal = environment_variable("NO_COLOR");
    return is_terminal(stdout) && (refusal == nullptr || *refusal == '\0');
}

std::size_t usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                           : std::max(1U, std::thread::hardware_concurrency());
}

PipeErrors::PipeErrors() : before_(std::signal(SIGPIPE, SIG_IGN)) {}
PipeErrors::~PipeErrors() { std::signal(SIGPIPE, before_); }

const std::atomic<bool>& catch_stop_signals() {
    is_asked_to_stop = false;
    struct sigaction stop{};
    stop.sa_handler = [](int /*signal*/) { is_asked_to_stop = true; };
    stop.sa_flags = SA_RESTART;
    sigaction(SIGINT, &stop, &earlier_on_interrupt);
    sigaction(SIGTERM, &stop, &earlier_on_termination);
    return is_asked_to_stop;
}

void release_stop_signals() {
    sigaction(SIGINT, &earlier_on_interrupt, nullptr);
    sigaction(SIGTERM, &earlier_on_termination, nullptr);
}

}  // namespace stockade
