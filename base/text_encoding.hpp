// Text as editors save it, to UTF-8. uchardet names a file's encoding, once for the whole file, and ICU converts it.
// Well-formed UTF-8 is taken as it is, since uchardet misreads it where it has few letters beyond ASCII.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/files.hpp"

struct UConverter;

namespace stockade {

/// Names the encoding of all text that is not UTF-8 and has no byte-order mark; "" leaves it to uchardet.
/// Call it while nothing is being read. A name that ICU does not know is an InputError.
void set_text_encoding(const std::string& name);

/// Reads a file as UTF-8 with no byte-order mark, a piece at a time. Line ends are left as they are.
/// It warns if it guesses the encoding. If it cannot even guess, it warns, and the bytes stay as they are.
class TextReader {
public:
    explicit TextReader(InputFile file) : file_(std::move(file)) {}

    /// Appends the next piece. False at the end.
    bool append_to(std::string& text);
    const std::string& name() const { return file_.name(); }

    /// Where the first bytes that did not decode are, counted in all the text so far; `npos` if there were none.
    std::size_t first_invalid() const { return first_invalid_; }
    /// Only the caller knows which line that is.
    void warn_of_invalid_line(std::uint64_t line) const;

private:
    void choose_encoding(std::string_view sample, bool is_wide);
    std::size_t append_piece(std::string_view piece, std::string& text);

    InputFile file_;
    bool is_at_start_ = true;
    std::optional<std::string> encoding_;    ///< unset while all is ASCII, and empty if it cannot be told
    std::shared_ptr<UConverter> converter_;  ///< null while the bytes are taken as they are
    std::size_t text_bytes_ = 0;
    std::size_t first_invalid_ = std::string::npos;
};

/// Decodes a whole file. With no `file` to name, as for a name inside a binary file, it gives no warning.
std::string decode_text(std::string bytes, const std::string& file = {});

}  // namespace stockade
