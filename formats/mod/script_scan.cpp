#include "formats/mod/script_scan.hpp"

#include <utility>

#include "base/text_encoding.hpp"
#include "formats/config/lexer.hpp"

namespace stockade {
namespace {

using config::Token;

class ScriptScanner {
public:
    explicit ScriptScanner(const config::Source& source) : lexer_(source, config::Quoting::backslash) { advance(); }

    std::vector<ScriptClass> scan() {
        for (bool is_modded = false; token_.kind != Token::Kind::end;) {
            if (depth_ == 0 && take("class")) {
                scan_class(is_modded);
            } else if (depth_ == 0 && take("typedef")) {
                scan_alias();
            } else {
                is_modded = token_.is("modded");
                advance();
                continue;
            }
            is_modded = false;
        }
        return std::move(classes_);
    }

private:
    // Both branches of an #ifdef are scanned, and each may open the same brace.
    void advance() {
        if (token_.is('{')) ++depth_;
        if (token_.is('}') && depth_ > 0) --depth_;
        for (token_ = lexer_.next(); token_.starts_line && token_.is('#'); token_ = lexer_.next()) {
            const std::string_view directive = lexer_.next_on_line().text;
            if (directive.starts_with("if")) depths_at_if_.push_back(depth_);
            if (directive == "else" && !depths_at_if_.empty()) depth_ = depths_at_if_.back();
            if (directive == "endif" && !depths_at_if_.empty()) depths_at_if_.pop_back();
            while (lexer_.next_on_line().kind != Token::Kind::end) continue;
        }
    }

    template <class Spelling>
    bool take(Spelling spelling) {
        if (!token_.is(spelling)) return false;
        advance();
        return true;
    }

    std::string word() {
        if (token_.kind != Token::Kind::word) return "";
        std::string text(token_.text);
        advance();
        return text;
    }

    void skip_head() {
        while (token_.kind != Token::Kind::end && !token_.is('{') && !token_.is('}') && !token_.is(';')) advance();
    }

    void scan_alias() {
        ScriptClass alias{.parent = word()};
        alias.name = word();
        if (!alias.name.empty()) classes_.push_back(std::move(alias));
    }

    void scan_class(bool is_modded) {
        ScriptClass found{.name = word(), .is_modded = is_modded};
        if (take(':') || take("extends")) found.parent = word();
        skip_head();
        const bool has_body = take('{');
        while (depth_ > 0 && token_.kind != Token::Kind::end) {
            const Token name = token_;
            advance();
            if (depth_ == 1 && name.kind == Token::Kind::word && token_.is('(')) scan_method(name, found);
        }
        if (has_body || !found.parent.empty()) classes_.push_back(std::move(found));
    }

    void scan_method(const Token& name, ScriptClass& owner) {
        skip_head();
        if (!take('{')) return;
        ScriptMethod& method =
            owner.methods.emplace_back(ScriptMethod{std::string(name.text), {}, name.place.location()});
        if (!take("return")) return;
        const Token value = token_;
        if (value.kind != Token::Kind::string && !value.is("true") && !value.is("false")) return;
        advance();
        take(';');
        const std::size_t quote = value.kind == Token::Kind::string ? 1 : 0;
        if (token_.is('}')) method.constant = value.text.substr(quote, value.text.size() - 2 * quote);
    }

    config::Lexer lexer_;
    Token token_;
    std::size_t depth_ = 0;  // of the braces before token_
    std::vector<std::size_t> depths_at_if_;
    std::vector<ScriptClass> classes_;
};

}  // namespace

std::vector<ScriptClass> scan_script(std::string bytes, const std::string& file) {
    // The game lets a comment run to the end of a script, and modders turn files off that way.
    const config::Source source{file, decode_text(std::move(bytes)) + "\n*/"};
    return ScriptScanner(source).scan();
}

}  // namespace stockade
