#include "base/text_encoding.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <set>

#include <fmt/core.h>
#include <uchardet.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"

namespace stockade {
namespace {

constexpr std::size_t piece_bytes = std::size_t{128} << 10;
constexpr const char* encoding_examples = "such as windows-1251, windows-1252 or UTF-16LE";

// Every reader of every format obeys it, so it is the process's, like the logger.
std::string named_encoding;

std::mutex encoding_warnings_mutex;
std::set<std::string> encoding_warnings;

/// A command may read one file several times, and on several threads.
void warn_once(const Diagnostic& warning) {
    if (warning.where.file.empty()) return;
    const std::scoped_lock lock(encoding_warnings_mutex);
    if (encoding_warnings.insert(describe(warning, "")).second) log_warning(warning);
}

/// The offset of the first byte from `at` on that is not ASCII, or the size.
std::size_t skip_ascii(std::string_view bytes, std::size_t at = 0) {
    for (std::uint64_t word = 0; at + sizeof word <= bytes.size(); at += sizeof word) {
        std::memcpy(&word, &bytes[at], sizeof word);
        if ((word & 0x8080'8080'8080'8080) != 0) break;
    }
    while (at < bytes.size() && (bytes[at] & 0x80) == 0) ++at;
    return at;
}

std::size_t find_invalid_utf8(std::string_view bytes) {
    for (std::size_t at = skip_ascii(bytes); at < bytes.size();) {
        const std::size_t length = utf8_length(bytes.substr(at));
        if (length == 0) return at;
        at = skip_ascii(bytes, at + length);
    }
    return std::string_view::npos;
}

/// Leaves out a UTF-8 character that the end of a piece cuts off. The last piece of a file stays whole.
std::string_view whole_characters_of(std::string_view piece) {
    auto end = static_cast<std::int32_t>(piece.size());
    if (piece.size() == piece_bytes) U8_TRUNCATE_IF_INCOMPLETE(piece.data(), 0, end);
    return piece.substr(0, end);
}

std::string detected_encoding(std::string_view bytes) {
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    const std::string name = uchardet_get_charset(detector.get());
    // ICU knows the Korean code page by another name.
    return name == "UHC" ? "windows-949" : to_lower(name);
}

/// Null if there is no such encoding. The converter stops at bytes that do not decode.
std::shared_ptr<UConverter> converter_from(const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter* const converter = encoding.empty() ? nullptr : ucnv_open(encoding.c_str(), &status);
    if (converter == nullptr) return nullptr;
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    return {converter, ucnv_close};
}

/// Writes U+FFFD for bytes that do not decode, and returns the offset of the first such in `text`, or `npos`.
/// Unless this is the last piece, the converter keeps a character that is cut off for the next call.
std::size_t append_converted(UConverter& converter, std::string_view bytes, bool is_last, std::string& text) {
    std::u16string wide(bytes.size() + 2, u'\0');
    std::size_t first_invalid = std::string::npos;
    for (const char* next = bytes.data();;) {
        char16_t* end = wide.data();
        UErrorCode status = U_ZERO_ERROR;
        ucnv_toUnicode(&converter, &end, end + wide.size(), &next, bytes.data() + bytes.size(), nullptr,
                       static_cast<UBool>(is_last), &status);
        icu::UnicodeString(wide.data(), static_cast<std::int32_t>(end - wide.data())).toUTF8String(text);
        if (status <= U_ZERO_ERROR) return first_invalid;
        STOCKADE_ASSERT(status != U_ILLEGAL_ARGUMENT_ERROR);
        if (status == U_BUFFER_OVERFLOW_ERROR) continue;
        first_invalid = std::min(first_invalid, text.size());
        text += "\uFFFD";
    }
}

std::uint64_t line_number_at(std::string_view text, std::size_t offset) {
    STOCKADE_ASSERT(offset < text.size());
    std::uint64_t line = 1;
    for (std::size_t at = 0; at < offset; ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) ++line;
    }
    return line;
}

}  // namespace

void set_text_encoding(const std::string& name) {
    if (!name.empty() && !converter_from(name))
        throw InputError({}, fmt::format("there is no encoding \"{}\"", name),
                         fmt::format("give a name {}", encoding_examples));
    named_encoding = name;
    encoding_warnings.clear();
}

bool TextReader::append_to(std::string& text) {
    const std::string_view piece = file_.peek(piece_bytes);
    if (piece.empty()) return false;
    const std::size_t held = text.size();
    const std::size_t invalid = append_piece(piece, text);
    if (invalid != std::string::npos) first_invalid_ = std::min(first_invalid_, text_bytes_ + invalid - held);
    text_bytes_ += text.size() - held;
    return true;
}

/// Returns the offset in `text` of the first bytes that did not decode, or `npos`.
std::size_t TextReader::append_piece(std::string_view piece, std::string& text) {
    if (!encoding_) {
        // UTF-16 with no mark would pass for ASCII, but for the zero in its first character.
        const bool is_wide =
            std::exchange(is_at_start_, false) && piece.size() > 1 && (piece[0] == 0) != (piece[1] == 0);
        // ASCII reads the same in every code page, so the choice waits for the first line that can tell.
        const std::size_t ascii = is_wide ? 0 : skip_ascii(piece);
        const std::size_t ascii_lines = ascii == piece.size() ? ascii : piece.substr(0, ascii).find_last_of("\r\n") + 1;
        text += file_.read(ascii_lines);
        if (ascii_lines == 0) choose_encoding(whole_characters_of(file_.peek(piece_bytes)), is_wide);
        return std::string::npos;
    }
    if (converter_) {
        const bool is_last = file_.peek(piece_bytes + 1).size() <= piece_bytes;
        return append_converted(*converter_, file_.read(piece_bytes), is_last, text);
    }
    const std::string_view bytes = file_.read(whole_characters_of(piece).size());
    const std::size_t invalid = encoding_->empty() ? std::string::npos : find_invalid_utf8(bytes);
    text += bytes;
    return invalid == std::string::npos ? invalid : text.size() - bytes.size() + invalid;
}

void TextReader::choose_encoding(std::string_view sample, bool is_wide) {
    STOCKADE_ASSERT(!encoding_ && !sample.empty());
    encoding_ = "UTF-8";
    if (sample.starts_with(utf8_mark)) return void(file_.read(utf8_mark.size()));
    if (!is_wide && find_invalid_utf8(sample) == std::string_view::npos) return;

    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark_bytes = 0;
    const char* const marked =
        ucnv_detectUnicodeSignature(sample.data(), static_cast<std::int32_t>(sample.size()), &mark_bytes, &status);
    const bool is_guess = marked == nullptr && named_encoding.empty();
    if (is_guess) {
        encoding_ = is_wide ? "" : detected_encoding(sample);
    } else {
        encoding_ = marked != nullptr ? marked : named_encoding;
    }
    file_.read(mark_bytes);
    converter_ = converter_from(*encoding_);
    if (!converter_) {
        encoding_ = "";
        warn_once({{name()},
                   "it is not UTF-8, and its encoding cannot be told",
                   fmt::format("save it as UTF-8, or give --encoding with a name {}", encoding_examples)});
    } else if (is_guess) {
        warn_once({{name()}, fmt::format("its encoding is guessed to be {}; --encoding names another", *encoding_)});
    }
}

void TextReader::warn_of_invalid_line(std::uint64_t line) const {
    STOCKADE_ASSERT(first_invalid_ != std::string::npos && encoding_);
    warn_once({line_of_stream(name(), line), fmt::format("this is the first line that is not valid {}", *encoding_),
               "save the whole file in one encoding, and name that with --encoding unless it is UTF-8"});
}

std::string decode_text(std::string bytes, const std::string& file) {
    std::string text;
    text.reserve(bytes.size());
    TextReader reader({file, std::move(bytes)});
    while (reader.append_to(text)) continue;
    if (reader.first_invalid() != std::string::npos)
        reader.warn_of_invalid_line(line_number_at(text, reader.first_invalid()));
    return text;
}

}  // namespace stockade
