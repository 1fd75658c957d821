#include "base/shell_process.hpp"

#include <boost/process/windows.hpp>
#include <windows.h>

namespace stockade {

void ShellProcess::start(const std::string& command) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(group.native_handle(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    // Without the console, the command does not get the Ctrl-C that asks this program to finish its runs.
    shell = process::child(process::cmd = "cmd.exe /d /s /c \"" + command + '"', (process::std_in < input),
                           (process::std_out > output), (process::std_err > errors), group,
                           process::windows::create_no_window);
}

}  // namespace stockade
