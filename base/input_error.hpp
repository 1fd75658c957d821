// What we say about other people's bytes: the file, the place, the cause and the way out.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace stockade {

struct SourceLocation {
    std::string file;
    std::int32_t line = 0;  ///< from 1; 0 for a whole file

    bool operator==(const SourceLocation&) const = default;

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive & file & line;
    }
};

/// A streamed file may have more lines than a location can count. Those share the last number.
SourceLocation line_of_stream(std::string file, std::uint64_t line);

/// `file:line`, or as much of that as is known.
std::string to_string(const SourceLocation& where);

struct Diagnostic {
    SourceLocation where;
    std::string cause;
    std::string fix;
    std::int32_t column = 0;  ///< in bytes, from 1; 0 if unknown
    std::string source_line;  ///< shown with a caret under the column
};

/// With the column and the source line of a byte of `text`.
Diagnostic pointing_at(std::string_view text, std::size_t offset, Diagnostic diagnostic);

/// Compiler-style lines that are safe to print on a terminal. `severity` is "error" or "warning".
std::string describe(const Diagnostic& diagnostic, std::string_view severity);

/// Bad input or usage. The program prints it and exits with status 2.
class InputError : public std::runtime_error {
public:
    explicit InputError(Diagnostic diagnostic);
    InputError(SourceLocation where, std::string cause, std::string fix);

    const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

}  // namespace stockade
