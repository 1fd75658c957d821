#include "base/input_error.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace stockade {
namespace {

// A generated file may be one long line; show only what is around the column.
constexpr std::size_t excerpt_reach = 80;

std::string excerpt_with_caret(std::string line, std::size_t column) {
    std::ranges::replace(line, '\t', ' ');
    const std::size_t at = std::min(column == 0 ? 0 : column - 1, line.size());
    const std::size_t first = at - std::min(at, excerpt_reach);
    const std::string before = printable(line.substr(first, at - first));
    std::string text = "\n  " + printable(line.substr(first, at - first + 2 * excerpt_reach));
    if (column == 0) return text;
    const auto characters = std::ranges::count_if(before, [](char byte) { return (byte & 0xC0) != 0x80; });
    return text + "\n  " + std::string(characters, ' ') + "^";
}

}  // namespace

SourceLocation line_of_stream(std::string file, std::uint64_t line) {
    return {std::move(file), static_cast<std::int32_t>(std::min<std::uint64_t>(line, INT32_MAX))};
}

std::string to_string(const SourceLocation& where) {
    return where.line > 0 ? where.file + ":" + std::to_string(where.line) : where.file;
}

Diagnostic pointing_at(std::string_view text, std::size_t offset, Diagnostic diagnostic) {
    const std::size_t first = text.substr(0, offset).find_last_of("\r\n") + 1;
    const std::string_view shown = text.substr(first, offset - first + 2 * excerpt_reach);
    diagnostic.column = static_cast<std::int32_t>(offset - first + 1);
    diagnostic.source_line = shown.substr(0, shown.find_first_of("\r\n"));
    return diagnostic;
}

std::string describe(const Diagnostic& diagnostic, std::string_view severity) {
    std::string text = printable(to_string(diagnostic.where));
    if (diagnostic.column > 0) text += ":" + std::to_string(diagnostic.column);
    if (!text.empty()) text += ": ";
    text += std::string(severity) + ": " + printable(diagnostic.cause);
    if (!diagnostic.source_line.empty()) text += excerpt_with_caret(diagnostic.source_line, diagnostic.column);
    if (!diagnostic.fix.empty()) text += "\n  fix: " + printable(diagnostic.fix);
    return text;
}

InputError::InputError(Diagnostic diagnostic)
    : std::runtime_error(describe(diagnostic, "error")), diagnostic_(std::move(diagnostic)) {}

InputError::InputError(SourceLocation where, std::string cause, std::string fix)
    : InputError(Diagnostic{std::move(where), std::move(cause), std::move(fix)}) {}

}  // namespace stockade
