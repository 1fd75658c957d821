#include "base/platform.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <string_view>
#include <system_error>
#include <thread>

#include <fmt/core.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

namespace stockade {

bool is_terminal(std::FILE* stream) {
    const char* kind = environment_variable("TERM");
    return isatty(fileno(stream)) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t usable_cores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                           : std::max(1U, std::thread::hardware_concurrency());
}

PipeErrors::PipeErrors() : before_(std::signal(SIGPIPE, SIG_IGN)) {}
PipeErrors::~PipeErrors() { std::signal(SIGPIPE, before_); }

std::string describe_exit(int native_status) {
    return WIFSIGNALED(native_status) ? fmt::format("was ended by signal {}", WTERMSIG(native_status))
                                      : fmt::format("exited with status {}", WEXITSTATUS(native_status));
}

// Newer versions of `fmt::print` write into glibc's buffer, and outside it once a write has failed.
void write_to_standard_output(std::string_view text) {
    if (!text.empty() && std::fwrite(text.data(), 1, text.size(), stdout) < text.size())
        throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void prepare_standard_streams() {}
bool has_window_of_its_own() { return false; }
bool can_count_instructions() { return true; }

}  // namespace stockade
