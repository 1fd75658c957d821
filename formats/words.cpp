#include "formats/words.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/listed.hpp"
#include "base/text.hpp"

namespace stockade {
namespace {

/// The length of the blank that `text` starts with, or 0. Text pasted from a web page has no-break spaces.
std::size_t blank_length(std::string_view text) {
    if (text.starts_with(' ') || text.starts_with('\t') || text.starts_with('\f') || text.starts_with('\x1A')) return 1;
    if (text.starts_with("\u00A0")) return 2;
    return text.starts_with("\uFEFF") || text.starts_with("\u200B") || text.starts_with("\u3000") ? 3 : 0;
}

std::size_t word_length(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && text[length] != '#' && blank_length(text.substr(length)) == 0) ++length;
    return length;
}

}  // namespace

std::string suggestion(std::string_view name, std::span<const std::string> candidates) {
    if (const std::optional<std::string> near = closest_name(name, candidates))
        return fmt::format("did you mean \"{}\"?", *near);
    return candidates.empty() ? "there is none to choose from" : "choose from " + listed(candidates, 12);
}

std::string as_word(std::string_view text) {
    std::string safe = printable(text);
    if (!safe.empty() && word_length(safe) == safe.size() && safe.find_first_of("\"=") == std::string::npos)
        return safe;
    std::string quoted = "\"";
    for (const char letter : safe) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

void Words::split(std::string_view line, const std::string& file, std::uint64_t line_number) {
    line_ = line;
    file_ = &file;
    line_number_ = line_number;
    words_.clear();
    options_.clear();
    next_ = end_ = 0;
    for (std::size_t at = 0; at < line.size() && line[at] != '#';) {
        if (const std::size_t blank = blank_length(line.substr(at)); blank > 0) {
            at += blank;
        } else if (line[at] == '"') {
            at = end_ = read_quoted(at);
        } else {
            const std::string_view text = line.substr(at, word_length(line.substr(at)));
            const bool is_option = !words_.empty() && text.find('=') != std::string_view::npos;
            (is_option ? options_ : words_).push_back({std::string(text), at});
            at = end_ = at + text.size();
        }
    }
}

std::size_t Words::read_quoted(std::size_t start) {
    Word& word = words_.emplace_back(Word{.column = start, .is_quoted = true});
    for (std::size_t at = start + 1; at < line_.size(); ++at) {
        if (line_[at] == '"') {
            ++at;
            if (!line_.substr(at).starts_with('"')) return at;
        }
        word.text += line_[at];
    }
    fail(word, "this quote is never closed", "end the word with a quote");
}

SourceLocation Words::where() const { return line_of_stream(*file_, line_number_); }

const Words::Word& Words::take(std::string_view what) {
    if (at_end()) fail({.column = end_}, fmt::format("the {} is missing", what), fmt::format("write `{}`", usage_));
    return words_[next_++];
}

bool Words::is_next(std::string_view keyword) const {
    return !at_end() && equals_ignoring_case(words_[next_].text, keyword);
}

bool Words::take_if(std::string_view keyword) {
    if (!is_next(keyword)) return false;
    ++next_;
    return true;
}

bool Words::take_flag(std::string_view keyword) {
    const auto flag = std::find_if(words_.begin() + static_cast<std::ptrdiff_t>(next_), words_.end(),
                                   [&](const Word& word) { return equals_ignoring_case(word.text, keyword); });
    if (flag == words_.end()) return false;
    words_.erase(flag);
    return true;
}

std::optional<Words::Word> Words::take_option(std::string_view key) {
    const auto option = std::ranges::find_if(options_, [&](const Word& word) {
        return equals_ignoring_case(std::string_view(word.text).substr(0, word.text.find('=')), key);
    });
    if (option == options_.end()) return std::nullopt;
    Word value{option->text.substr(key.size() + 1), option->column + key.size() + 1};
    options_.erase(option);
    return value;
}

Words::Word Words::take_path() {
    if (options_.empty() && (at_end() || words_[next_].is_quoted)) return take("path");
    const std::size_t start =
        std::min(at_end() ? end_ : words_[next_].column, options_.empty() ? end_ : options_.front().column);
    next_ = words_.size();
    options_.clear();
    return {std::string(line_.substr(start, end_ - start)), start};
}

void Words::finish() const {
    if (at_end() && options_.empty()) return;
    const Word& extra = at_end() ? options_.front() : words_[next_];
    fail(extra, fmt::format("\"{}\" does not belong here", extra.text),
         fmt::format("write `{}`, one to a line", usage_));
}

std::size_t Words::take_keyword(std::string_view what, std::span<const std::string> keywords) {
    const Word& word = take(what);
    const auto found = std::ranges::find_if(
        keywords, [&](const std::string& keyword) { return equals_ignoring_case(keyword, word.text); });
    if (found == keywords.end()) fail_on_unknown(word, what, keywords);
    return found - keywords.begin();
}

std::int64_t Words::whole_number(const Word& word, std::int64_t least, std::int64_t most) const {
    const auto number = parse_number<std::int64_t>(word.text);
    if (number && *number >= least && *number <= most) return *number;
    fail(word, fmt::format("\"{}\" is not a whole number from {} to {}", word.text, least, most),
         fmt::format("write `{}`", usage_));
}

std::int64_t Words::thousandths(const Word& word, std::int64_t most) const {
    const std::size_t point = std::min(word.text.find('.'), word.text.size());
    const std::string whole = word.text.substr(0, point);
    const std::string decimals = word.text.substr(std::min(point + 1, word.text.size()));
    if (std::ranges::all_of(whole + decimals, is_digit) && !(whole + decimals).empty()) {
        const auto number = parse_number<std::int64_t>(whole + (decimals + "000").substr(0, 3));
        if (number && *number <= most * 1000) return *number;
    }
    fail(word, fmt::format("\"{}\" is not a number from 0 to {}", word.text, most),
         "write digits, with a point before any decimals");
}

void Words::fail(const Word& word, std::string cause, std::string fix) const {
    throw InputError(
        {where(), std::move(cause), std::move(fix), static_cast<std::int32_t>(word.column + 1), std::string(line_)});
}

void Words::fail_on_unknown(const Word& word, std::string_view what, std::span<const std::string> known) const {
    fail(word, fmt::format("there is no {} \"{}\"", what, word.text), suggestion(word.text, known));
}

}  // namespace stockade
