// `#define`, as the game's tools expand it: arguments are expanded first, `#` quotes one, and `##` closes a gap.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/files.hpp"
#include "formats/config/lexer.hpp"

namespace stockade::config {

/// Of all that one config's macros and includes bring in.
constexpr std::size_t expansion_bytes_max = 256 * mebibyte;

class Macros {
public:
    explicit Macros(ConfigFile& file) : file_(file) {}

    /// `rest` is what follows the name on its line.
    void define(const Token& name, std::span<const Token> rest);
    void undefine(std::string_view name) { macros_.erase(name); }
    bool is_defined(std::string_view name) const {
        return is_built_in(name) || (!macros_.empty() && macros_.contains(name));
    }
    bool takes_arguments(std::string_view name) const {
        const auto found = macros_.find(name);
        return found != macros_.end() && found->second.takes_arguments;
    }

    /// `tokens` with every macro replaced. What a macro yields is placed at `use`.
    std::vector<Token> expand(std::span<const Token> tokens, const Place& use);

    /// Counts towards expansion_bytes_max.
    void charge(std::size_t bytes, const Place& use);

private:
    struct Macro {
        bool takes_arguments = false;
        std::unordered_map<std::string_view, std::size_t> parameters;
        std::vector<Token> body;
        bool is_expanding = false;
    };
    using Tokens = std::vector<Token>;

    static bool is_built_in(std::string_view name) {
        return name.starts_with('_') && (name == "__COUNTER__" || name == "__COUNTER_RESET__" || name == "__LINE__");
    }

    void emit_built_in(Tokens& out, Token token);
    void expand_into(Tokens& out, std::span<const Token> tokens, std::size_t depth);
    std::vector<Tokens> read_arguments(std::span<const Token> tokens, std::size_t& at, std::size_t depth);
    Tokens substitute(const Macro& macro, const std::vector<Tokens>& arguments);
    void emit(Tokens& out, Token token, bool after_space);
    Tokens join_words(const Tokens& tokens);
    Token quote(const Tokens& tokens);

    ConfigFile& file_;
    std::unordered_map<std::string_view, Macro> macros_;
    std::size_t charged_ = 0;
    std::int64_t counter_ = 0;
    Place use_;
};

}  // namespace stockade::config
