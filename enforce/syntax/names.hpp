// Every word and string of the scripts is kept once, so that comparing two is comparing two numbers.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace stockade::enforce {

enum class Name : std::uint32_t {};

/// The words that every table starts with, so that code can name them as constants. Signs, keywords,
/// modifiers and directives are tested as ranges, so each kind stays together and in its order.
constexpr auto fixed_words = std::to_array<std::string_view>({
    // clang-format off
    "", "(", ")", "[", "]", "{", "}", ",", ";", ":", ".", "~", "!", "?", "=", "+", "-", "*", "/", "%", "&", "|", "^",
    "<", ">", "==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
    "<<=", ">>=", "class", "enum", "typedef", "extends", "if", "else", "for", "foreach", "while", "switch", "case",
    "default", "break", "continue", "return", "new", "delete", "thread", "null", "NULL", "true", "false", "this",
    "super", "modded", "sealed", "static", "const", "proto", "native", "override", "out", "inout", "private",
    "protected", "ref", "autoptr", "notnull", "owned", "external", "volatile", "event", "reference", "local", "void",
    "auto", "int", "float", "bool", "string", "vector", "typename", "func", "Class", "array", "set", "map", "value",
    "Get", "Set", "Cast", "CastTo", "Read", "ToString", "ifdef", "ifndef", "endif", "define", "undef",
    "include", "__LINE__", "__FILE__", "debug", "do", "double",
    // clang-format on
});

/// A word that is not in `fixed_words` does not compile.
consteval Name operator""_w(const char* text, std::size_t length) {
    const auto index = std::ranges::find(fixed_words, std::string_view(text, length)) - fixed_words.begin();
    static_cast<void>(fixed_words.at(index));
    return static_cast<Name>(index);
}

class Names {
public:
    Names();
    /// The copy views the text of `other`, which must outlive it.
    Names(const Names& other);
    Names& operator=(const Names&) = delete;

    Name intern(std::string_view text);
    /// A long string that is built up piece by piece shares its bytes with its earlier stages.
    Name concatenate(Name left, Name right);
    std::optional<Name> find(std::string_view text) const;
    std::string_view operator[](Name name) const { return texts_[static_cast<std::size_t>(name)]; }

    std::size_t size() const { return texts_.size(); }
    /// Roughly, the memory of what this table added itself.
    std::size_t bytes() const { return bytes_; }

private:
    struct Bucket {
        std::uint32_t hash = 0;
        std::uint32_t position = 0;  ///< from 1
    };

    std::size_t bucket_of(std::string_view text, std::uint32_t hash) const;
    /// `text` must be new, and stay where it is.
    Name add(std::string_view text, std::uint32_t hash, Bucket& bucket);
    char* allocate(std::size_t size);
    void grow();

    std::vector<std::string_view> texts_;
    std::vector<Bucket> buckets_;
    std::pmr::monotonic_buffer_resource storage_;
    std::span<char> spare_;  ///< unused bytes right after the last long concatenation
    std::size_t bytes_ = 0;
};

}  // namespace stockade::enforce
