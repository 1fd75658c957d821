#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "base/platform.hpp"
#include "cli/commands.hpp"
#include "cli/program.hpp"

namespace {

bool is_dropped_path(const std::string& word) {
    std::error_code absent;
    return std::filesystem::path(word).is_absolute() && std::filesystem::exists(word, absent);
}

}  // namespace

int main(int argc, char** argv) {
    stockade::prepare_standard_streams();
    std::vector<std::string> words(argv, argv + argc);
    const bool is_from_explorer =
        stockade::has_window_of_its_own() && std::all_of(words.begin() + 1, words.end(), is_dropped_path);
    if (is_from_explorer && words.size() > 1) words.insert(words.begin() + 1, "check");

    const int status = stockade::cli::run_program(stockade::cli::all_commands(), words);
    if (is_from_explorer) {
        std::fputs("\nPress Enter to close this window.\n", stderr);
        std::getchar();
    }
    return status;
}
