#include "replay/admin_log/script_log.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/core.h>

#include "base/line_reader.hpp"
#include "base/text.hpp"
#include "replay/admin_log/line.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::size_t stack_frames_max = 40;
constexpr std::size_t script_text_bytes_max = 300;

std::string clipped(std::string_view text) {
    if (text.size() <= script_text_bytes_max) return std::string(text);
    std::size_t end = script_text_bytes_max;
    while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
    return std::string(text.substr(0, end)) + "...";
}

std::optional<Time> time_from(std::string_view year, std::string_view month, std::string_view day_of_month,
                              std::string_view clock) {
    const std::string written = fmt::format("{}-{}-{}", year, month, day_of_month);
    std::string_view rest = written;
    const std::optional<Time> date = take_date(rest);
    const std::optional<Time> time_of_day = take_clock(clock);
    return date && rest.empty() && time_of_day ? std::optional(*date + *time_of_day) : std::nullopt;
}

/// "HOST, 30.04 2021 17:28:24" opens each entry of a crash log. Newer ones leave out the host.
std::optional<Time> parse_crash_heading(std::string_view text) {
    if (const std::size_t comma = text.rfind(", "); comma != std::string_view::npos) text.remove_prefix(comma + 2);
    if (text.size() < std::string_view("30.04 2021 0:00:00").size() || text[2] != '.') return std::nullopt;
    return time_from(text.substr(6, 4), text.substr(3, 2), text.substr(0, 2), trim_spaces(text.substr(10)));
}

/// "Current time:  2021/04/30 17:00:26" is in the head of an `.RPT`.
std::optional<Time> parse_current_time(std::string_view text) {
    if (!take_prefix(text, "Current time:")) return std::nullopt;
    text = trim_spaces(text);
    if (text.size() < std::string_view("2021/04/30 0:00:00").size()) return std::nullopt;
    return time_from(text.substr(0, 4), text.substr(5, 2), text.substr(8, 2), trim_spaces(text.substr(10)));
}

/// "path.c:18" or "path.c:18 Function Name"; or "Name() path.c : 18", where a script dumps its own stack.
std::optional<std::string> parse_frame(std::string_view text) {
    if (const std::size_t end = text.rfind(".c : "), call = text.find("() "); call < end && end != std::string::npos) {
        return clipped(fmt::format("{}.c:{} Function {}", text.substr(call + 3, end - call - 3), text.substr(end + 5),
                                   text.substr(0, call)));
    }
    const std::size_t end = text.rfind(".c:");
    if (end == std::string::npos || end + 3 == text.size() || !is_digit(text[end + 3])) return std::nullopt;
    return clipped(text);
}

std::string_view unquoted_value(std::string_view text) {
    text = trim_spaces(text);
    return text.size() > 1 && text.starts_with('\'') && text.ends_with('\'') ? text.substr(1, text.size() - 2) : text;
}

/// The class in `Scripted variables corrupted upon "Fence"`.
std::optional<std::string_view> parse_failed_load(std::string_view text) {
    const std::size_t at = text.find(failed_load_message);
    if (at == std::string_view::npos) return std::nullopt;
    text.remove_prefix(at + failed_load_message.size());
    if (!take_prefix(text, " upon ")) return std::nullopt;
    take_prefix(text, "\"");
    return text.substr(0, text.find_first_of("\" "));
}

/// With `timeStampFormat = "Full"`, each line starts as "2026/04/02, 14:00:21.723". Takes the date off the front.
std::optional<Time> take_full_stamps_date(std::string_view& text) {
    constexpr std::size_t length = std::string_view("2026/04/02,").size();
    if (text.size() < length || text[4] != '/' || text[length - 1] != ',') return std::nullopt;
    const std::optional<Time> date = time_from(text.substr(0, 4), text.substr(5, 2), text.substr(8, 2), "0:00");
    if (date) text = trim_spaces(text.substr(length));
    return date;
}

/// An error is a heading with its message, perhaps a class and a function, and then its stack.
class ScriptLogReader {
public:
    ScriptLogReader(std::string name, Time start, const std::function<void(ScriptError)>& receiver)
        : name_(std::move(name)), receiver_(receiver) {
        clock_.set(start);
    }

    void read_line(std::string_view text, std::uint64_t line) {
        line_ = line;
        text = trim_spaces(text);
        if (text.empty()) return;
        if (const std::optional<Time> time = parse_crash_heading(text)) return begin("", time);
        if (const std::optional<Time> time = parse_current_time(text)) return clock_.set(*time);

        if (const std::optional<Time> date = take_full_stamps_date(text)) clock_.set(*date);
        std::optional<Time> time;
        if (const std::optional<Time> time_of_day = take_clock(text)) {
            clock_.advance_to(*time_of_day);
            time = clock_.now();
        }
        text = trim_spaces(text);
        if (text.starts_with("!!!") && parse_failed_load(text)) {
            begin(text, time);
            return finish();
        }
        const bool is_script_line = take_prefix(text, "SCRIPT");
        text = trim_spaces(text);
        const bool is_error = is_script_line && take_prefix(text, "(E):");
        read_words(trim_spaces(text), time, is_error, !is_script_line && !time);
    }

    void finish() {
        if (const std::optional<std::string_view> type = parse_failed_load(error_.message)) {
            error_.is_failed_load = true;
            error_.class_name = *type;
            error_.message = failed_load_message;
        }
        if (!error_.stack.empty() || error_.is_failed_load) receiver_(std::move(error_));
        error_ = {};
        is_in_stack_ = false;
    }

private:
    void begin(std::string_view message, std::optional<Time> time) {
        finish();
        error_ = {.file = name_, .line = line_, .time = time, .message = clipped(message)};
    }

    /// `is_bare` is for a line with no prefix, which carries on the one before it.
    void read_words(std::string_view text, std::optional<Time> time, bool is_error, bool is_bare) {
        if (std::optional<std::string> frame =
                is_in_stack_ && (is_error || is_bare) ? parse_frame(text) : std::nullopt) {
            if (error_.stack.size() < stack_frames_max) error_.stack.push_back(std::move(*frame));
            return;
        }
        if (is_in_stack_ || (!is_error && !is_bare)) finish();
        const bool starts_a_stack = text == "Stack trace:" || text == "-- Stack trace --";
        // An excerpt in a bug report has no heading, and starts with its message.
        if (error_.line == 0 && (starts_a_stack || text.starts_with("Class:") || text.starts_with("Function:") ||
                                 text.starts_with("Reason:")))
            begin(std::exchange(loose_line_, {}), time);
        loose_line_ = error_.line == 0 && is_bare ? text : "";
        if (starts_a_stack) {
            is_in_stack_ = true;
        } else if (take_prefix(text, "Reason:")) {
            error_.message = clipped(trim_spaces(text));
        } else if (take_prefix(text, "Class:")) {
            error_.class_name = clipped(unquoted_value(text));
        } else if (take_prefix(text, "Function:")) {
            error_.function = clipped(unquoted_value(text));
        } else if (is_error) {
            begin(text, time);
        } else if (error_.line != 0 && error_.message.empty()) {
            error_.message = clipped(text);
        }
    }

    std::string name_;
    const std::function<void(ScriptError)>& receiver_;
    Clock clock_;
    std::uint64_t line_ = 0;
    ScriptError error_;       ///< its line is 0 between errors
    std::string loose_line_;  ///< the last line, if it was part of no error
    bool is_in_stack_ = false;
};

}  // namespace

LoggedFrame frame_in(std::string_view text) {
    constexpr std::string_view before_function = " Function ";
    const std::size_t end = text.rfind(".c:");
    if (end == std::string_view::npos) return {std::string(text)};
    const std::string_view rest = text.substr(end + 3);
    const std::size_t function = rest.find(before_function);
    return {std::string(text.substr(0, end + 2)),
            parse_number<std::int32_t>(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0),
            std::string(
                function == std::string_view::npos ? "" : trim_spaces(rest.substr(function + before_function.size())))};
}

bool holds_only_script_errors(const std::filesystem::path& file) {
    if (std::error_code absent; !is_regular_file(file, absent)) return false;
    try {
        LineReader lines(InputFile(file), LongLines::skip);
        std::string storage;
        bool has_a_stack = false;
        while (const std::optional<std::string_view> line = lines.next()) {
            std::string_view text = without_debris(*line, storage);
            if (parse_header(text) || take_time_of_day(text)) return false;
            has_a_stack = has_a_stack || text.find("Stack trace") != std::string_view::npos;
        }
        return has_a_stack;
    } catch (const InputError&) {
        return false;  // it is reported when its turn comes to be read
    }
}

bool is_named_as_script_log(const std::filesystem::path& file) {
    const std::string name = to_lower(file.filename().string());
    return name.ends_with(".rpt") ||
           (name.ends_with(".log") && (name.starts_with("script") || name.starts_with("crash") || name == "error.log"));
}

std::optional<Time> start_in_name(const std::filesystem::path& file) {
    const std::string name = file.filename().string();
    std::string digits;
    std::ranges::copy_if(name.substr(std::min(name.find("_20"), name.size())), std::back_inserter(digits), is_digit);
    if (digits.size() < std::string_view("20210430170029").size()) return std::nullopt;
    return time_from(digits.substr(0, 4), digits.substr(4, 2), digits.substr(6, 2),
                     fmt::format("{}:{}:{}", digits.substr(8, 2), digits.substr(10, 2), digits.substr(12, 2)));
}

void read_script_log(InputFile file, Time start, const std::function<void(ScriptError)>& receiver) {
    LineReader lines(std::move(file), LongLines::skip);
    ScriptLogReader reader(lines.name(), start, receiver);
    std::string storage;
    while (const std::optional<std::string_view> line = lines.next())
        reader.read_line(without_debris(*line, storage), lines.line_number());
    reader.finish();
}

}  // namespace stockade::admin_log
