#include "formats/mod/stringtable.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include <csv.h>

#include "base/assert.hpp"
#include "base/input_error.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"

namespace stockade {
namespace {

// The game has 14 languages. Without a bound, a line of commas would cost thirty times its size.
constexpr std::size_t columns_kept_max = 64;

using Row = std::vector<std::string>;

/// Calls `take` with each row, of which the first stands on `first_line`.
void read_csv(std::string_view text, char separator, SourceLocation first_line, std::function<void(Row)> take) {
    struct Progress {
        std::function<void(Row)> take;
        SourceLocation row_start;
        std::int32_t line_ends = 0;
        Row row{};
    } progress{std::move(take), std::move(first_line)};
    const auto on_cell = [](void* bytes, std::size_t size, void* data) {
        auto& [_, row_start, line_ends, row] = *static_cast<Progress*>(data);
        std::string cell(static_cast<const char*>(bytes), size);
        std::erase(cell, '\r');
        line_ends += static_cast<std::int32_t>(std::ranges::count(cell, '\n'));
        cell.erase(cell.find_last_not_of(" \t") + 1);
        if (row.size() < columns_kept_max) row.push_back(std::move(cell));
    };
    const auto on_row = [](int line_end, void* data) {
        auto& [take_row, row_start, line_ends, row] = *static_cast<Progress*>(data);
        row_start.line += std::exchange(line_ends, 0) + (line_end == '\n' ? 1 : 0);
        take_row(std::exchange(row, {}));
    };
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
    csv_set_delim(&parser, separator);
    // Its buffer grows by this much, and so only once.
    csv_set_blk_size(&parser, text.size() + 1);
    if (csv_parse(&parser, text.data(), text.size(), on_cell, on_row, &progress) != text.size()) throw std::bad_alloc();
    // Stray quotes inside cells are common and were let through. One that is still open has swallowed the later rows.
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, on_cell, on_row, &progress) == 0) return;
    throw InputError(progress.row_start, "a quote in this row is never closed",
                     R"(end the cell with "; a quote inside it is "")");
}

std::optional<std::size_t> column_named(const Row& header, std::string_view name) {
    const auto found = std::ranges::find_if(header, [&](const auto& cell) { return equals_ignoring_case(cell, name); });
    if (found == header.end()) return std::nullopt;
    return found - header.begin();
}

struct Header {
    std::size_t offset = 0;
    char separator = ',';
};

// Spreadsheets choose the separator by the user's locale, and people write titles above the header.
std::optional<Header> find_header(const std::string& text) {
    const std::string lowered = to_lower(text);
    for (std::size_t first = 0; first < lowered.size();) {
        const std::size_t end = std::min(lowered.find_first_of("\r\n", first), lowered.size());
        const std::string_view line = std::string_view(lowered).substr(first, end - first);
        constexpr std::string_view name = "language";
        const std::size_t start = line.find_first_not_of(" \t\",;|");
        if (start != std::string_view::npos && line.substr(start).starts_with(name)) {
            const std::size_t after = line.find_first_not_of(" \"", start + name.size());
            if (after != std::string_view::npos && std::string_view(",;\t|").find(line[after]) != std::string::npos) {
                return Header{first, line[after]};
            }
        }
        first = end + 1;
    }
    return std::nullopt;
}

std::string key_of(std::string_view name) {
    return to_lower(name.starts_with('$') || name.starts_with('#') ? name.substr(1) : name);
}

}  // namespace

void Stringtable::read(std::string bytes, const std::string& file) {
    const std::string text = decode_text(std::move(bytes), file);
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) return;
    const std::optional<Header> found = find_header(text);
    if (!found)
        throw InputError({file}, "this stringtable has no header whose first column is Language",
                         R"(begin with "Language","original","english")");
    STOCKADE_ASSERT(found->offset < text.size());
    const std::string_view title = std::string_view(text).substr(0, found->offset);
    const SourceLocation header_line{file, static_cast<std::int32_t>(std::ranges::count(title, '\n') + 1)};

    std::size_t first = 0;  // the column after the keys, once the header is read
    std::size_t english = 0;
    read_csv(std::string_view(text).substr(title.size()), found->separator, header_line, [&](Row row) {
        if (first == 0) {
            first = column_named(row, "language").value_or(0) + 1;
            english = column_named(row, "english").value_or(first);
        } else if (row.size() > first) {
            std::vector<std::string> texts;
            if (english < row.size()) texts.push_back(std::exchange(row[english], ""));
            texts.insert(texts.end(), row.begin() + static_cast<std::ptrdiff_t>(first), row.end());
            std::erase(texts, "");
            if (!texts.empty() && !row[first - 1].empty()) rows_[key_of(row[first - 1])] = std::move(texts);
        }
    });
}

std::span<const std::string> Stringtable::translations_of(std::string_view name) const {
    if (!name.starts_with('$') && !name.starts_with('#')) return {};
    const auto found = rows_.find(key_of(name));
    return found == rows_.end() ? std::span<const std::string>() : found->second;
}

std::string Stringtable::english(std::string_view name) const {
    const std::span<const std::string> texts = translations_of(name);
    return std::string(texts.empty() ? name : texts.front());
}

}  // namespace stockade
