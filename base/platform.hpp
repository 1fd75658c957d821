// What the program asks of the system that it runs on, files and processes aside.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

namespace stockade {

/// Null if it is not set.
const char* environment_variable(const char* name);

/// On Windows the streams must be told to leave line ends alone, and the console to take UTF-8 and colours.
void prepare_standard_streams();
/// Throws std::system_error if it cannot.
void write_to_standard_output(std::string_view text);
/// Whether a console was opened for this program alone, as when a folder is dropped on it. It closes with the program.
bool has_window_of_its_own();

bool is_terminal(std::FILE* stream);
/// For standard output.
bool wants_colour();

/// A batch system or a container may give this process fewer cores than the machine has.
std::size_t usable_cores();

/// Whether Valgrind exists for this system.
bool can_count_instructions();

/// How a child process ended, as in "exited with status 3".
std::string describe_exit(int native_status);

/// While it lasts, writing to a closed pipe is an error and not a sudden death, so that drafts of files are removed.
class PipeErrors {
public:
    PipeErrors();
    PipeErrors(const PipeErrors&) = delete;
    PipeErrors& operator=(const PipeErrors&) = delete;
    ~PipeErrors();

private:
    void (*before_)(int) = nullptr;
};

/// From now on SIGINT, SIGTERM and SIGHUP only raise this flag, which starts lowered. One caller at a time may catch
/// them.
const std::atomic<bool>& catch_stop_signals();
/// Gives them their earlier meaning back.
void release_stop_signals();

}  // namespace stockade
