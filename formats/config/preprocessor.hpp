// Tokens with directives obeyed and macros expanded, one at a time.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/config/lexer.hpp"
#include "formats/config/macros.hpp"

namespace stockade::config {

/// Finds and decodes the file that `#include path` at `place` means, or throws InputError. May be empty.
using IncludeReader = std::function<Source(std::string_view path, const Place& place)>;

class Preprocessor {
public:
    /// Reads the first of `file.sources`.
    Preprocessor(ConfigFile& file, IncludeReader read_include);

    Token next();

private:
    struct Condition {
        Place place;
        bool is_met = false;
        bool is_settled = false;  ///< no later branch can be taken
    };

    Token next_unexpanded();
    void gather(const Token& name, std::vector<Token>& use);
    void expand(const Token& name);
    void run_directive(const Token& hash);
    bool run_conditional(const Token& directive, std::span<const Token> rest);
    bool evaluate(const Token& directive, std::span<const Token> rest);
    bool can_include(const std::string& path, const Place& place);
    void include(const Token& directive, std::span<const Token> rest);
    bool is_skipping() const { return !conditions_.empty() && !conditions_.back().is_met; }

    ConfigFile& file_;
    IncludeReader read_include_;
    std::vector<Lexer> lexers_;
    std::vector<Condition> conditions_;
    Macros macros_;
    std::vector<Token> expanded_;
    std::size_t expanded_taken_ = 0;
    std::optional<Token> held_;
};

}  // namespace stockade::config
