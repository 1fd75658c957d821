// The exchange that a running game printed among its other output (docs/your-own-engine.md), as a scenario.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "replay/disclosure.hpp"
#include "replay/log.hpp"

namespace stockade {

/// Whether a line of the file holds a request and its reply. Of standard input, only the start is looked at.
bool is_console_log(const std::filesystem::path& path);

struct ConsoleScenario {
    std::string text;  ///< without the directives
    std::uint64_t steps = 0;
    std::uint64_t expectations = 0;
    std::vector<Diagnostic> errors;  ///< the game's own failed assertions
};

/// A log is one game, so it keeps the last game in which anything was done. Warnings go to the logger.
class ConsoleLog {
public:
    /// Goes on from the files that were read before, as far as this line.
    void read(InputFile file, std::uint64_t last_line = total_max);

    /// The tile types that the game names, for ContentPaths::engine_types.
    const std::vector<std::string>& types() const { return types_; }
    /// `header` has those types. Throws InputError. Only `everything` keeps door codes and the game's own reasons, and
    /// `aliases` also replaces the files' names and any label that could hold a player's.
    ConsoleScenario scenario(const LogHeader& header, Disclosure disclosure) const;

    struct Exchange {
        SourceLocation where;
        std::size_t file_number = 0;  ///< from 1
        std::string request;
        std::string reply;  ///< empty if the game never got to print it
    };

private:
    void add(Exchange exchange);
    void add_type(std::string_view name);

    std::vector<std::string> types_;
    std::vector<Exchange> game_;
    SourceLocation reset_;  ///< one that no action has followed yet
    std::size_t files_ = 0;
    std::uint64_t earlier_games_ = 0;
    SourceLocation start_;
};

}  // namespace stockade
