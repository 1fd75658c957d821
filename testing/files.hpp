// Files and programs for tests.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/input_error.hpp"
#include "base/temporary_folder.hpp"

namespace stockade::test {

/// A file of this repository, from its root.
std::filesystem::path source_path(std::string_view relative);

/// A file of the `shared` folder beside the checkout, which holds other people's mods and logs. It may be absent.
std::filesystem::path shared_path(std::string_view relative);

#define SKIP_WITHOUT(path) \
    if (!std::filesystem::exists(path)) GTEST_SKIP() << (path) << " is not here"

using stockade::TemporaryFolder;

struct ShellResult {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a shell command in `folder`, with the built programs (`stockade` among them) first on the path.
ShellResult shell(const std::string& command, const std::filesystem::path& folder = source_path(""));

/// The whole message of the InputError that `attempt` throws.
template <class Attempt>
std::string error_of(const Attempt& attempt) {
    try {
        attempt();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(no error)";
}

}  // namespace stockade::test
