// Errors in what an engine prints, and what tells one from another.
#pragma once

#include <map>
#include <memory>
#include <regex>
#include <string>
#include <string_view>

namespace stockade {

/// How Godot, Unity and Python begin an uncaught error.
constexpr std::string_view engine_errors_default =
    R"(^(SCRIPT ERROR:|[\w.]*Exception: |Traceback \(most recent call last\):))";

/// The words of an error that are the same each time that it happens. Numbers, labels and folders are left out, so it
/// also outlasts edits and moves of the code.
std::string signature_of(std::string_view error);

/// The signature of the last error in the output of a program that died, with the function where that is told.
std::string signature_of_crash(std::string_view output);

/// Picks the errors out of one stream of an engine's own output.
class ErrorScanner {
public:
    /// An error's first line and its stack, by signature.
    using Errors = std::map<std::string, std::string>;

    explicit ErrorScanner(std::shared_ptr<const std::regex> pattern) : pattern_(std::move(pattern)) {}

    void feed(std::string_view bytes);
    /// Those since the last call.
    Errors take();

private:
    void end_line();
    void end_error();

    std::shared_ptr<const std::regex> pattern_;
    std::string line_;
    std::string error_;  ///< the lines of the one that is being printed
    Errors errors_;
};

/// The line of an error that says what went wrong. Python prints that last.
std::string_view headline_of(std::string_view error);

}  // namespace stockade
