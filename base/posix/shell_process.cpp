#include "base/shell_process.hpp"

#include <csignal>
#include <vector>

#include <fcntl.h>

namespace stockade {

void ShellProcess::start(const std::string& command) {
    for (const int end : {input.native_source(), input.native_sink(), output.native_source(), output.native_sink(),
                          errors.native_source(), errors.native_sink(), lifeline.native_sink()}) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    // The lifeline closes however this program ends, and the watchman then ends its whole process group.
    watchman = process::child(process::exe = "/bin/sh", process::args = {"-c", "read -r _; kill -KILL 0"},
                              (process::std_in < lifeline), (process::std_out > process::null),
                              (process::std_err > process::null), group);
    shell = process::child(process::exe = "/bin/sh", process::args = std::vector<std::string>{"-c", command},
                           (process::std_in < input), (process::std_out > output), (process::std_err > errors), group,
                           process::extend::on_exec_setup([](auto&) { std::signal(SIGPIPE, SIG_DFL); }));
}

}  // namespace stockade
