#include "replay/admin_log/file_order.hpp"

#include <limits>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "base/line_reader.hpp"
#include "base/warnings.hpp"
#include "replay/admin_log/line.hpp"

namespace stockade::admin_log {
namespace {

constexpr std::uint64_t lines_before_header_max = 100;
constexpr Time undated = std::numeric_limits<Time>::max();

/// What is wrong with a file is reported when its turn comes to be read.
Time first_header_in(const std::filesystem::path& file) {
    if (std::error_code absent; !is_regular_file(file, absent)) return undated;
    try {
        LineReader lines{InputFile(file), LongLines::skip};
        std::string storage;
        for (auto line = lines.next(); line && lines.line_number() <= lines_before_header_max; line = lines.next()) {
            if (const std::optional<Time> start = parse_header(without_debris(*line, storage))) return *start;
        }
    } catch (const InputError&) {
        return undated;
    }
    return undated;
}

/// The next line that has a time, or nothing at the end. A copy may lack the banners, and have other line ends.
std::string next_timed_line(LineReader& lines) {
    std::string storage;
    while (const std::optional<std::string_view> line = lines.next()) {
        const std::string_view text = trim_spaces(without_debris(*line, storage));
        if (std::string_view rest = text; take_time_of_day(rest)) return std::string(text);
    }
    return {};
}

/// The last line of a copy may be cut short.
bool is_start_of(const std::filesystem::path& copy, const std::filesystem::path& whole) {
    LineReader copy_lines{InputFile(copy), LongLines::skip};
    LineReader whole_lines{InputFile(whole), LongLines::skip};
    for (std::string line; !(line = next_timed_line(copy_lines)).empty();) {
        if (!next_timed_line(whole_lines).starts_with(line)) return false;
    }
    return true;
}

/// Leaves the longer in `kept`, if one of the two is a copy.
bool merge_copies(std::filesystem::path& kept, std::filesystem::path other) {
    if (!is_start_of(other, kept)) {
        if (!is_start_of(kept, other)) return false;
        std::swap(kept, other);
    }
    log_warning({{other.string()},
                 fmt::format("it is passed over, since {} has all its lines", kept.string()),
                 "give only the longer of two copies"});
    return true;
}

}  // namespace

std::optional<Time> start_of(std::span<const std::filesystem::path> files) {
    Time start = undated;
    for (const std::filesystem::path& file : files) start = std::min(start, first_header_in(file));
    return start == undated ? std::nullopt : std::optional(start);
}

std::vector<std::filesystem::path> in_date_order(std::span<const std::filesystem::path> files) {
    std::multimap<Time, std::filesystem::path> by_start;
    for (const std::filesystem::path& file : files) {
        const Time start = first_header_in(file);
        const auto [first, last] = by_start.equal_range(start);
        bool is_copy = false;
        for (auto twin = first; twin != last && start != undated && !is_copy; ++twin)
            is_copy = merge_copies(twin->second, file);
        if (is_copy) continue;
        if (first != last && start != undated) {
            log_warning({{file.string()},
                         fmt::format("it starts at {}, as {} does, but has other lines; both are read",
                                     format_time(start), first->second.string()),
                         "import each server's logs by themselves, and give only one version of an edited log"});
        }
        by_start.emplace(start, file);
    }
    std::vector<std::filesystem::path> sorted;
    for (const auto& [start, file] : by_start) sorted.push_back(file);
    return sorted;
}

}  // namespace stockade::admin_log
