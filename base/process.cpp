#include "base/process.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/files.hpp"
#include "base/temporary_folder.hpp"

namespace stockade {
namespace {

std::string last_line_of(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("\r\n") + 1);
    return std::string(text.substr(text.rfind('\n') + 1));
}

}  // namespace

FinishedProcess run_process(std::vector<std::string> command) {
    // Files and not pipes: nothing wakes this process while the other is being timed.
    const TemporaryFolder streams;
    const std::string output = streams / "output";
    const std::string errors = streams / "errors";
    std::vector<char*> words;
    words.reserve(command.size() + 1);
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);

    posix_spawn_file_actions_t redirections;
    posix_spawn_file_actions_init(&redirections);
    posix_spawn_file_actions_addopen(&redirections, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&redirections, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&redirections, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT, 0600);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words.front(), &redirections, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&redirections);
    if (error != 0) throw std::system_error(error, std::generic_category());

    int status = 0;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) throw std::system_error(errno, std::generic_category());
    }
    FinishedProcess finished{.output = read_file(output)};
    if (status == 0) return finished;
    finished.failure = WIFSIGNALED(status) ? fmt::format("was ended by signal {}", WTERMSIG(status))
                                           : fmt::format("exited with status {}", WEXITSTATUS(status));
    if (const std::string last_words = last_line_of(read_file(errors)); !last_words.empty()) {
        finished.failure += fmt::format(" ({})", last_words);
    }
    return finished;
}

}  // namespace stockade
