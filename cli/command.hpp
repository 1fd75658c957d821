// What a command declares about itself. Only program.cpp sees CLI11, which costs seconds in each file that includes it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace stockade::cli {

enum class ExitStatus : std::uint8_t {
    clean = 0,
    found = 1,
    bad_input = 2,
    inconclusive = 3,
    closed_pipe = 141,  ///< what a shell reports for a program that SIGPIPE ended
};

struct Argument {
    using Path = std::filesystem::path;
    /// A bool is a flag. A vector takes many words if positional, and is repeatable if not.
    using Target = std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*, Path*,
                                std::vector<Path>*, std::optional<std::uint64_t>*, std::optional<double>*>;

    std::string names;  ///< "--seed", "-o,--out", or "LOG" for a positional
    Target target;
    std::string value_name;  ///< for the help, as in `--seed N`
    std::string help;
    bool required = false;
    std::vector<std::string> choices;
};

struct Syntax {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<Argument> arguments;  ///< their targets are members of the command
};

class Command {
public:
    virtual ~Command() = default;
    virtual Syntax syntax() = 0;
    /// Prints the results, as JSON if `json`. Bad input is an InputError.
    virtual ExitStatus run(bool json) = 0;
};

}  // namespace stockade::cli
