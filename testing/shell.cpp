#include <cstdlib>

#include <fmt/core.h>
#include <sys/wait.h>

#include "base/files.hpp"
#include "testing/files.hpp"

namespace stockade::test {

ShellResult shell(const std::string& command, const std::filesystem::path& folder) {
    const TemporaryFolder streams;
    // The mutation run has its own copies of the programs.
    const char* const programs = std::getenv("STOCKADE_TEST_PROGRAMS");  // NOLINT(concurrency-mt-unsafe)
    const std::string path = (programs == nullptr ? "" : std::string(programs) + ':') + STOCKADE_PROGRAM_DIR;
    const std::string line =
        fmt::format("cd '{}' && PATH='{}':$PATH && unset STOCKADE_GAME && ({}\n) </dev/null >'{}' 2>'{}'",
                    folder.string(), path, command, (streams / "out").string(), (streams / "err").string());
    const int status = std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe): tests run on one thread
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(streams / "out"), read_file(streams / "err")};
}

}  // namespace stockade::test
