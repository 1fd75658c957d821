#include "engines/process/error_output.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/assert.hpp"
#include "base/colour_codes.hpp"
#include "base/portable_path.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

/// std::regex recurses on each byte, so only the start of a line is matched.
constexpr std::size_t error_line_bytes_max = 512;
constexpr std::size_t error_bytes_max = 8192;
constexpr std::size_t errors_max = 16;
constexpr std::size_t signature_words_max = 12;
/// The labels of a generated game are this short.
constexpr std::size_t label_letters_max = 2;

constexpr std::string_view python_opening = "Traceback (";
constexpr std::string_view python_frame = "  File ";

using Lines = std::vector<std::string_view>;

Lines lines_of(std::string_view text) {
    Lines lines;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.empty()) lines.emplace_back(line);
    }
    return lines;
}

bool is_indented(std::string_view line) { return line.starts_with(' ') || line.starts_with('\t'); }

bool reads_as_an_error(std::string_view line) {
    constexpr auto signs = std::to_array<std::string_view>({"error", "exception", "assert", "panic", "fatal", ".lua:"});
    const std::string lower = to_lower(line);
    return std::ranges::any_of(signs, [&](auto sign) { return lower.find(sign) != std::string::npos; });
}

/// The innermost call of the traceback that this line ends. Empty if it ends none.
std::string_view python_frame_before(const Lines& lines, Lines::const_iterator line) {
    while (line != lines.begin()) {
        --line;
        if (!is_indented(*line)) break;
        if (line->starts_with(python_frame)) return *line;
    }
    return {};
}

Lines::const_iterator headline_in(const Lines& error) {
    STOCKADE_ASSERT(!error.empty());
    return error.front().starts_with(python_opening) ? error.end() - 1 : error.begin();
}

/// Python prints the innermost call before the headline, and most others after it.
std::string signature_at(const Lines& lines, Lines::const_iterator headline) {
    STOCKADE_ASSERT(headline != lines.end());
    const std::string_view before = python_frame_before(lines, headline);
    const auto after = std::find_if(headline, lines.end(), is_indented);
    const std::string frame = signature_of(!before.empty() || after == lines.end() ? before : *after);
    return signature_of(*headline) + (frame.empty() ? "" : " at " + frame);
}

}  // namespace

std::string signature_of(std::string_view error) {
    // The home folder's name may have a blank in it, or be the last word of a path.
    const std::string portable = with_portable_paths(std::string(error));
    const std::string_view text = portable;
    const auto is_in_a_word = [](char letter) {
        return is_ascii_letter(letter) || is_digit(letter) || letter == '_' || (letter & 0x80) != 0;
    };
    std::string signature;
    std::size_t words = 0;
    for (const auto* start = text.begin();
         words < signature_words_max && (start = std::find_if(start, text.end(), is_in_a_word)) != text.end();) {
        const std::string_view word(start, std::find_if_not(start, text.end(), is_in_a_word));
        start = word.end();
        const std::string_view rest(start, std::find(start, text.end(), ' '));
        const bool is_a_folder = rest.find_first_of("/\\") != std::string_view::npos;
        if (word.size() <= label_letters_max || is_digit(word.front()) || is_a_folder) continue;
        (signature += words++ == 0 ? "" : " ") += word;
    }
    return signature;
}

std::string signature_of_crash(std::string_view output) {
    const Lines lines = lines_of(output);
    for (auto line = lines.end(); line != lines.begin();) {
        if (is_indented(*--line)) continue;
        if (reads_as_an_error(*line) || !python_frame_before(lines, line).empty()) return signature_at(lines, line);
    }
    return {};
}

std::string_view headline_of(std::string_view error) {
    const Lines lines = lines_of(error);
    return *headline_in(lines);
}

void ErrorScanner::feed(std::string_view bytes) {
    for (const char letter : bytes) {
        if (letter == '\n') end_line();
        if (letter != '\n' && letter != '\r' && line_.size() < error_line_bytes_max) line_ += letter;
    }
}

void ErrorScanner::end_line() {
    // Godot colours its errors.
    const std::string line = without_colour_codes(line_);
    line_.clear();
    const bool ends_a_traceback = error_.starts_with(python_opening) && !is_indented(line);
    if (!error_.empty() && (is_indented(line) || ends_a_traceback)) {
        if (error_.size() < error_bytes_max || ends_a_traceback) error_ += line + '\n';
        if (ends_a_traceback) end_error();
        return;
    }
    end_error();
    if (!line.empty() && std::regex_search(line, *pattern_)) error_ = line + '\n';
}

void ErrorScanner::end_error() {
    const std::string error = std::exchange(error_, {});
    if (error.empty() || errors_.size() == errors_max) return;
    const Lines lines = lines_of(error);
    errors_.emplace(signature_at(lines, headline_in(lines)), error);
}

ErrorScanner::Errors ErrorScanner::take() {
    if (!line_.empty()) end_line();
    end_error();
    return std::exchange(errors_, {});
}

}  // namespace stockade
