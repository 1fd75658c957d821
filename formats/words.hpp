// One line of a scenario, as words.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "core/names.hpp"

namespace stockade {

/// "did you mean …?", or else a few of the candidates.
std::string suggestion(std::string_view name, std::span<const std::string> candidates);

/// `text` as one word: in quotes if it has to be.
std::string as_word(std::string_view text);

/// Words are separated by blanks and end at a `#`. One in quotes may hold both, and `""` for a quote. A word of the
/// form `key=value` is an option, and may stand anywhere. Every mistake is an InputError at its column.
class Words {
public:
    struct Word {
        std::string text;
        std::size_t column = 0;  ///< from 0
        bool is_quoted = false;
    };

    /// `line` must outlive the reading of it.
    void split(std::string_view line, const std::string& file, std::uint64_t line_number);

    bool at_end() const { return next_ == words_.size(); }
    SourceLocation where() const;
    /// The line without its comment.
    std::string_view text() const { return line_.substr(0, end_); }
    /// The form to show when a word is missing or left over.
    void set_usage(std::string_view usage) { usage_ = usage; }

    /// `what` is for the message if there is none, as in "a label".
    const Word& take(std::string_view what);
    bool is_next(std::string_view keyword) const;
    /// Takes the next word if it is this one, in any case.
    bool take_if(std::string_view keyword);
    /// Takes this word from anywhere in the rest.
    bool take_flag(std::string_view keyword);
    std::optional<Word> take_option(std::string_view key);
    /// The rest of the line up to its comment, blanks included.
    Word take_path();
    /// Fails if a word or an option is left.
    void finish() const;

    /// The position of the next word among `keywords`, in any case.
    std::size_t take_keyword(std::string_view what, std::span<const std::string> keywords);

    template <class Id>
    Id take_name(const NameTable<Id>& table) {
        const Word& word = take(table.kind());
        if (const std::optional<Id> id = table.find(word.text)) return *id;
        // A name with a control character is written with that escaped.
        for (const std::string& name : table.all()) {
            if (printable(name) == word.text) return *table.find(name);
        }
        fail_on_unknown(word, table.kind(), table.all());
    }

    std::int64_t whole_number(const Word& word, std::int64_t least, std::int64_t most = number_max) const;
    /// A number from 0 to `most` that may have decimals, in thousandths.
    std::int64_t thousandths(const Word& word, std::int64_t most = number_max) const;

    [[noreturn]] void fail(const Word& word, std::string cause, std::string fix) const;
    [[noreturn]] void fail_on_unknown(const Word& word, std::string_view what,
                                      std::span<const std::string> known) const;

private:
    std::size_t read_quoted(std::size_t start);

    std::string_view line_;
    const std::string* file_ = nullptr;
    std::uint64_t line_number_ = 0;
    std::string_view usage_;
    std::vector<Word> words_;
    std::vector<Word> options_;
    std::size_t next_ = 0;
    std::size_t end_ = 0;  ///< of the last word
};

}  // namespace stockade
