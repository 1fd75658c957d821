#include "base/process.hpp"

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/boost_process.hpp"
#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/temporary_folder.hpp"

namespace stockade {
namespace {

std::string last_line_of(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("\r\n") + 1);
    return std::string(text.substr(text.rfind('\n') + 1));
}

}  // namespace

FinishedProcess run_process(std::vector<std::string> command) {
    STOCKADE_ASSERT(!command.empty());
    // Files and not pipes: nothing wakes this process while the other is being timed.
    const TemporaryFolder streams;
    const std::string output = (streams / "output").string();
    const std::string errors = (streams / "errors").string();
    const std::string name = command.front();
    command.erase(command.begin());
    const auto program = std::filesystem::path(name).has_parent_path() ? name : process::search_path(name).string();
    process::child child(process::exe = program, process::args = command,
                         process::std_in<process::null, process::std_out> output, process::std_err > errors);
    child.wait();

    const int status = child.native_exit_code();
    FinishedProcess finished{.output = read_file(output)};
    if (status == 0) return finished;
    finished.failure = describe_exit(status);
    if (const std::string last_line = last_line_of(read_file(errors)); !last_line.empty()) {
        finished.failure += fmt::format(" ({})", last_line);
    }
    return finished;
}

}  // namespace stockade
