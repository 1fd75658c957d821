// What the program asks of the system that it runs on, files and processes aside.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdio>

namespace stockade {

/// Null if it is not set.
const char* environment_variable(const char* name);

bool is_terminal(std::FILE* stream);
/// For standard output.
bool wants_colour();

/// A batch system or a container may give this process fewer cores than the machine has.
std::size_t usable_cores();

/// While it lasts, writing to a closed pipe is an error and not a sudden death, so that drafts of files are removed.
class PipeErrors {
public:
    PipeErrors();
    PipeErrors(const PipeErrors&) = delete;
    PipeErrors& operator=(const PipeErrors&) = delete;
    ~PipeErrors();

private:
    void (*before_)(int);
};

/// From now on SIGINT and SIGTERM only raise this flag, which starts lowered. One caller at a time may catch them.
const std::atomic<bool>& catch_stop_signals();
/// Gives them their earlier meaning back.
void release_stop_signals();

}  // namespace stockade
