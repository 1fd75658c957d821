// Every repair keeps the length of the text, so that an error still points at the right column.
#include "bench/gate/benchmark_json.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace stockade::gate {
namespace {

constexpr std::string_view json_space = " \t\r\n";
// Each run is parsed behind the line breaks of those before it, which is quadratic.
constexpr std::size_t runs_in_a_file_max = 1000;

/// Of the string that `text` starts with, quotes included.
std::size_t quoted_length(std::string_view text) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
}

/// Of the infinity or NaN that `text` starts with, as any C library prints one, or 0.
std::size_t non_number_length(std::string_view text) {
    const std::size_t sign = text.starts_with('-') ? 1 : 0;
    for (const std::string_view word : {"infinity", "inf", "nan(ind)", "nan"}) {
        if (equals_ignoring_case(text.substr(sign, word.size()), word)) return sign + word.size();
    }
    return 0;
}

/// Some versions write the program's Windows path with no escapes.
std::string with_stray_backslashes_turned(std::string_view quoted) {
    std::string text(quoted);
    for (std::size_t at = text.find('\\'); at < text.size() - 1; at = text.find('\\', at + 2)) {
        const bool is_a_code = text[at + 1] == 'u' && parse_number<std::uint16_t>(quoted.substr(at + 2, 4), 16);
        if (!is_a_code && std::string_view(R"("\/bfnrt)").find(text[at + 1]) == std::string_view::npos) text[at] = '/';
    }
    return text;
}

/// Takes the first run off `text`, and returns it repaired.
std::string take_run(std::string_view& text) {
    std::string run;
    std::set<std::string_view> keys;  // of the object that opened last, which is all that a row needs
    int depth = 0;
    for (bool is_closed = false; !text.empty() && !is_closed;) {
        const std::size_t non_number = non_number_length(text);
        const std::string_view token =
            text.substr(0, text[0] == '"' ? quoted_length(text) : std::max<std::size_t>(non_number, 1));
        text.remove_prefix(token.size());
        const bool is_key = token.size() > 2 && token[0] == '"' && text.starts_with(':');
        if (non_number > 0) {
            run += "{}" + std::string(non_number - 2, ' ');
        } else if (is_key && !keys.insert(token).second) {
            // A counter may be called "iterations" or "cpu_time". It follows the real member, and would replace it.
            run += '"' + std::string(token.size() - 2, '_') + '"';
        } else {
            run += token[0] == '"' ? with_stray_backslashes_turned(token) : std::string(token);
        }
        if (token == "{" || token == "}") {
            keys.clear();
            depth += token == "{" ? 1 : -1;
            is_closed = depth <= 0;
        }
    }
    return run;
}

}  // namespace

std::vector<Json> parse_benchmark_json(std::string_view text, const std::string& file) {
    std::vector<Json> runs;
    std::string lines_before;
    while (text.find_first_not_of(json_space) != std::string_view::npos) {
        if (runs.size() == runs_in_a_file_max) {
            throw InputError({file}, "it holds more runs than the limit of " + std::to_string(runs_in_a_file_max),
                             "split it into several files, and give their folder");
        }
        const std::string run = take_run(text);
        runs.push_back(parse_json(lines_before + run, file));
        lines_before.append(std::ranges::count(run, '\n'), '\n');
    }
    return runs;
}

}  // namespace stockade::gate
