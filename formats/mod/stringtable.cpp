#include "formats/mod/stringtable.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"

namespace stockade {
namespace {

// The game has 14 languages. Without a bound, a line of commas would cost thirty times its size.
constexpr std::size_t columns_kept_max = 64;

using Row = std::vector<std::string>;

class CsvReader {
public:
    CsvReader(std::string_view text, char separator, const std::string& file)
        : text_(text), separator_(separator), file_(file) {}

    bool at_end() const { return at_ >= text_.size(); }

    Row row() {
        Row cells;
        do {
            std::string text = cell();
            if (cells.size() < columns_kept_max) cells.push_back(std::move(text));
        } while (take(separator_));
        take('\r');
        take('\n');
        ++line_;
        return cells;
    }

private:
    bool take(char byte) {
        const bool is_next = !at_end() && text_[at_] == byte;
        at_ += is_next ? 1 : 0;
        return is_next;
    }

    std::string cell() {
        while (take(' ') || (separator_ != '\t' && take('\t'))) continue;
        std::string text = take('"') ? quoted() : "";
        for (; !at_end() && text_[at_] != separator_ && text_[at_] != '\r' && text_[at_] != '\n'; ++at_) {
            text += text_[at_];
        }
        text.erase(text.find_last_not_of(" \t") + 1);
        return text;
    }

    std::string quoted() {
        std::string text;
        for (const std::int32_t opened = line_; !take('"') || (!at_end() && text_[at_] == '"'); ++at_) {
            if (at_end()) {
                throw InputError({file_, opened}, "a quote in this row is never closed",
                                 R"(end the cell with "; a quote inside it is "")");
            }
            if (text_[at_] == '\n') ++line_;
            if (text_[at_] != '\r') text += text_[at_];
        }
        return text;
    }

    std::string_view text_;
    char separator_;
    const std::string& file_;
    std::size_t at_ = 0;
    std::int32_t line_ = 1;
};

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
    std::string text = decode_text(std::move(bytes));
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) return;
    const std::optional<Header> found = find_header(text);
    if (!found)
        throw InputError({file}, "this stringtable has no header whose first column is Language",
                         R"(begin with "Language","original","english")");
    // Blanked rather than cut off, so that lines keep their numbers.
    std::replace(text.data(), text.data() + found->offset, '"', ' ');

    CsvReader reader(text, found->separator, file);
    std::optional<std::size_t> key;
    Row header;
    while (!key && !reader.at_end()) key = column_named(header = reader.row(), "language");
    const std::size_t first = key.value_or(0) + 1;
    const std::size_t english = column_named(header, "english").value_or(first);
    while (!reader.at_end()) {
        Row row = reader.row();
        if (row.size() <= first) continue;
        std::vector<std::string> texts;
        if (english < row.size()) texts.push_back(std::exchange(row[english], ""));
        texts.insert(texts.end(), row.begin() + static_cast<std::ptrdiff_t>(first), row.end());
        std::erase(texts, "");
        if (!texts.empty() && !row[first - 1].empty()) rows_[key_of(row[first - 1])] = std::move(texts);
    }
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
