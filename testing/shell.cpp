#include <cstdlib>

#include <fmt/core.h>
#include <sys/wait.h>

#include "base/files.hpp"
#include "testing/files.hpp"

namespace stockade::test {

ShellResult shell(const std::string& command, const std::filesystem::path& folder) {
    const TemporaryFolder streams;
    const std::string line = fmt::format(
        "cd '{}' && PATH='{}':$PATH && unset STOCKADE_GAME && ({}\n) </dev/null >'{}' 2>'{}'", folder.string(),
        STOCKADE_PROGRAM_DIR, command, (streams / "out").string(), (streams / "err").string());
    const int status = std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe): tests run on one thread
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(streams / "out"), read_file(streams / "err")};
}

}  // namespace stockade::test
