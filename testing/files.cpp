#include "testing/files.hpp"

#include <cstdlib>

#include <fmt/core.h>
#include <sys/wait.h>

#include "base/files.hpp"

namespace stockade::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(STOCKADE_SOURCE_DIR) / relative; }

fs::path shared_path(std::string_view relative) { return (source_path("../shared") / relative).lexically_normal(); }

ShellResult shell(const std::string& command, const fs::path& folder) {
    const TemporaryFolder streams;
    const std::string line = fmt::format(
        "cd '{}' && PATH='{}':$PATH && unset STOCKADE_GAME && ({}\n) </dev/null >'{}' 2>'{}'", folder.string(),
        STOCKADE_PROGRAM_DIR, command, (streams / "out").string(), (streams / "err").string());
    const int status = std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe): tests run on one thread
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(streams / "out"), read_file(streams / "err")};
}

}  // namespace stockade::test
