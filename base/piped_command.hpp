#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace stockade {

/// A command of the system's shell that runs beside this program, with a pipe on each of its standard streams. No
/// call waits past its deadline, whatever the command does. It and all that it started end with this object, or with
/// this program if that is killed. SIGPIPE must be ignored, as PipeErrors does.
class PipedCommand {
public:
    using Deadline = std::chrono::steady_clock::time_point;

    /// `on_errors` is given its standard error, during the calls that wait. Throws std::system_error.
    PipedCommand(const std::string& command, std::function<void(std::string_view)> on_errors);
    ~PipedCommand();

    /// What does not fit in the pipe is written during later calls.
    void write(std::string_view bytes);
    /// Some of its output, which lasts until the next call: empty at the end, and nothing if the deadline comes first.
    std::optional<std::string_view> read(Deadline deadline);

    /// Hands on what is already waiting on its standard error.
    void poll_errors();
    void close_input();
    /// Whether the shell has exited. What it started may still run.
    bool has_exited();
    /// Discards its output until it exits, and says how, as in "exited with status 3". Nothing if it still runs.
    std::optional<std::string> wait_for_exit(Deadline deadline);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace stockade
