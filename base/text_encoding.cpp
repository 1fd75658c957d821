#include "base/text_encoding.hpp"

#include <cstdint>
#include <cstring>

#include <fmt/core.h>
#include <uchardet.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include "base/text.hpp"
#include "base/warnings.hpp"

namespace stockade {
namespace {

constexpr std::size_t piece_bytes = std::size_t{128} << 10;
constexpr const char* encoding_examples = "such as windows-1251, windows-1252 or UTF-16LE";

// Every reader of every format obeys it, so it is the process's, like the logger.
std::string named_encoding;

/// How much of the start is whole lines of ASCII; all of it, if there is nothing else.
std::size_t ascii_lines_in(std::string_view bytes) {
    std::size_t at = 0;
    for (std::uint64_t word = 0; at + sizeof word <= bytes.size(); at += sizeof word) {
        std::memcpy(&word, &bytes[at], sizeof word);
        if ((word & 0x8080'8080'8080'8080) != 0) break;
    }
    while (at < bytes.size() && (bytes[at] & 0x80) == 0) ++at;
    return at == bytes.size() ? at : bytes.find_last_of("\r\n", at) + 1;
}

bool is_utf8(std::string_view bytes) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
    return status != U_INVALID_CHAR_FOUND;
}

std::string detected_encoding(std::string_view bytes) {
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    return uchardet_get_charset(detector.get());
}

/// Null if there is no such encoding.
std::shared_ptr<UConverter> converter_from(const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    return {encoding.empty() ? nullptr : ucnv_open(encoding.c_str(), &status), ucnv_close};
}

/// The converter keeps a character that is cut off for the next call, and makes U+FFFD of a damaged one.
void append_converted(UConverter& converter, std::string_view bytes, std::string& text) {
    std::u16string wide(2 * bytes.size() + 2, u'\0');
    char16_t* end = wide.data();
    const char* next = bytes.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(&converter, &end, end + wide.size(), &next, next + bytes.size(), nullptr, 0, &status);
    icu::UnicodeString(wide.data(), static_cast<std::int32_t>(end - wide.data())).toUTF8String(text);
}

}  // namespace

void set_text_encoding(const std::string& name) {
    if (!name.empty() && !converter_from(name))
        throw InputError({}, fmt::format("there is no encoding \"{}\"", name),
                         fmt::format("give a name {}", encoding_examples));
    named_encoding = name;
}

bool TextReader::append_to(std::string& text) {
    const std::string_view piece = file_.peek(piece_bytes);
    if (piece.empty()) return false;
    if (!is_chosen_) {
        // UTF-16 with no mark would pass for ASCII, but for the zero in its first character.
        const bool is_wide =
            std::exchange(is_at_start_, false) && piece.size() > 1 && (piece[0] == 0) != (piece[1] == 0);
        // ASCII reads the same in every code page, so the choice waits for the first line that can tell.
        if (const std::size_t ascii = is_wide ? 0 : ascii_lines_in(piece); ascii > 0) {
            text += file_.read(ascii);
            return true;
        }
        // The sample must not end inside a character.
        auto end = static_cast<std::int32_t>(piece.size());
        if (piece.size() == piece_bytes) U8_TRUNCATE_IF_INCOMPLETE(piece.data(), 0, end);
        choose_encoding(piece.substr(0, end), is_wide);
    }
    if (converter_) {
        append_converted(*converter_, file_.read(piece_bytes), text);
    } else {
        text += file_.read(piece_bytes);
    }
    return true;
}

void TextReader::choose_encoding(std::string_view sample, bool is_wide) {
    is_chosen_ = true;
    if (sample.starts_with(utf8_mark)) return void(file_.read(utf8_mark.size()));
    if (!is_wide && is_utf8(sample)) return;

    UErrorCode status = U_ZERO_ERROR;
    const bool is_marked = ucnv_detectUnicodeSignature(sample.data(), static_cast<std::int32_t>(sample.size()), nullptr,
                                                       &status) != nullptr;
    if (!named_encoding.empty() && !is_marked) {
        converter_ = converter_from(named_encoding);
    } else if (!is_wide) {
        converter_ = converter_from(detected_encoding(sample));
    }
    if (converter_ || name().empty()) return;
    log_warning({{name()},
                 "it is not UTF-8, and its encoding cannot be told",
                 fmt::format("save it as UTF-8, or give --encoding with a name {}", encoding_examples)});
}

std::string decode_text(std::string bytes, const std::string& file) {
    std::string text;
    text.reserve(bytes.size());
    for (TextReader reader({file, std::move(bytes)}); reader.append_to(text);) continue;
    return text;
}

}  // namespace stockade
