#include "formats/config/parser.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "formats/config/numbers.hpp"

namespace stockade::config {
namespace {

/// A doubled quote is one, and a backslash at a line's end joins it to the next.
void append_unescaped(std::string& text, std::string_view piece) {
    for (std::size_t at = 0; at < piece.size(); at += piece[at] == '"' ? 2 : 1) {
        if (piece[at] != '\n' && piece[at] != '\r') {
            text += piece[at];
        } else if (piece[at - 1] == '\\') {
            text.pop_back();
        }
    }
}

// Open classes and arrays are a stack of positions in one list of nodes, so each finished one allocates once.
class Parser {
public:
    Parser(ConfigFile& file, IncludeReader read_include)
        : file_(file), tokens_(file, std::move(read_include)), token_(tokens_.next()) {}

    void parse() {
        while (token_.kind != Token::Kind::end) statement();
        if (!open_.empty()) {
            const Node& node = nodes_[open_.back()];
            node.place.fail(fmt::format("class {} is never closed", node.name), "add a }; where it ends");
        }
        file_.nodes = std::move(nodes_);
    }

private:
    void advance() {
        previous_ = token_.place;
        token_ = tokens_.next();
    }

    bool take(char mark) {
        if (!token_.is(mark)) return false;
        advance();
        return true;
    }

    [[noreturn]] void expected(std::string_view what, std::string fix) const {
        if (token_.kind == Token::Kind::open_string) {
            token_.place.fail("this string is not closed on its line", R"(end it with "; a quote inside it is "")");
        }
        const std::string found =
            token_.kind == Token::Kind::end ? "the end of the file" : fmt::format("'{}'", token_.text.substr(0, 60));
        token_.place.fail(fmt::format("expected {}, but found {}", what, found), std::move(fix));
    }

    std::string_view name(std::string_view what) {
        if (token_.kind != Token::Kind::word) expected(what, "a name is made of letters, digits and underscores");
        const std::string_view text = token_.text;
        advance();
        return text;
    }

    void end_statement() {
        if (take(';')) return;
        if (token_.kind != Token::Kind::word && token_.kind != Token::Kind::end && !token_.is('}')) {
            expected("a ;", "end each value and each class with a ;");
        }
        file_.slips.push_back({Slip::Kind::missing_semicolon, previous_});
    }

    void add(Node node) {
        check_node_count(++node_count_, node.place);
        nodes_.push_back(std::move(node));
    }

    void open(Node node, std::size_t depth, std::string_view what) {
        check_nesting(depth + 1, what, node.place);
        open_.push_back(nodes_.size());
        add(std::move(node));
    }

    void close() {
        STOCKADE_DEBUG_ASSERT(!open_.empty() && open_.back() < nodes_.size());
        const auto first = nodes_.begin() + static_cast<std::ptrdiff_t>(open_.back() + 1);
        nodes_[open_.back()].children.assign(std::make_move_iterator(first), std::make_move_iterator(nodes_.end()));
        nodes_.erase(first, nodes_.end());
        open_.pop_back();
    }

    void statement() {
        if (take(';')) return;
        if (token_.is('}')) {
            if (open_.empty()) token_.place.fail("this } closes nothing", "remove it, or add the { that it closes");
            advance();
            close();
            return end_statement();
        }
        const Place place = token_.place;
        const std::string_view word = name("a class or a value's name");
        if (token_.is('=') || token_.is('[')) return assignment({.name = word, .place = place});
        if (equals_ignoring_case(word, "class")) return class_head(place);
        if (equals_ignoring_case(word, "enum")) return enumeration();
        if (word == "__EXEC") {
            place.fail("__EXEC runs a script, which cannot be done here", "check the binarised config.bin instead");
        }
        if (!equals_ignoring_case(word, "delete")) {
            expected(fmt::format("= after '{}'", word), "write name = value; if it is a macro, #define it first");
        }
        add({.kind = Node::Kind::deletion, .name = name("the class to delete"), .place = place});
        end_statement();
    }

    void class_head(const Place& place) {
        Node node{.kind = Node::Kind::definition, .name = name("the name of the class"), .place = place};
        if (take(':')) node.text = name("the name of the parent class");
        if (take('{')) return open(std::move(node), open_.size(), "classes");
        if (!token_.is(';') && !(token_.starts_line && token_.is("class"))) {
            expected(fmt::format("{{ or ; after class {}", node.name), "write class Name: Parent { ... };");
        }
        if (node.text.empty()) node.kind = Node::Kind::declaration;
        add(std::move(node));
        end_statement();
    }

    void enumeration() {
        if (token_.kind == Token::Kind::word) advance();
        if (!take('{')) expected("{ after enum", "write enum { a, b = 5 };");
        for (double value = 0; !take('}'); ++value) {
            const std::string_view constant = name("the name of a constant");
            if (take('=')) {
                const Place place = token_.place;
                const std::optional<double> given = evaluate_number(scalar(true));
                if (!given) place.fail("a constant's value must be a number", "write enum { a, b = 5 };");
                value = *given;
            }
            constants_[constant] = file_.keep(fmt::format("{}", value));
            take(',');
        }
        end_statement();
    }

    void assignment(Node node) {
        if (take('=')) {
            if (token_.is('{')) {
                token_.place.fail("a list needs [] after its name", fmt::format("write {}[] = {{...}};", node.name));
            }
            node.text = scalar(false);
            add(std::move(node));
            return end_statement();
        }
        advance();
        if (!take(']')) expected("]", "write name[] = {...};");
        node.kind = take('+') ? Node::Kind::extension : take('-') ? Node::Kind::reduction : Node::Kind::array;
        if (!take('=')) expected("=, += or -=", "write name[] = {...};");
        if (!take('{')) expected("{", "write name[] = {...};");
        array(std::move(node));
        end_statement();
    }

    void array(Node node) {
        const std::size_t classes = open_.size();
        open(std::move(node), 0, "arrays");
        while (open_.size() > classes) {
            const Place place = token_.place;
            if (take('{')) {
                open({.kind = Node::Kind::array, .place = place}, open_.size() - classes, "arrays");
                continue;
            }
            if (take('}')) {
                close();
            } else {
                add({.text = scalar(true), .place = place});
            }
            if (open_.size() > classes) separator();
        }
    }

    void separator() {
        if (token_.is('}')) return;
        const bool is_comma = token_.is(',');
        if (!is_comma && !token_.is(';')) expected(", or }", "put a comma between values, and end the list with };");
        advance();
        if (!is_comma) {
            file_.slips.push_back({Slip::Kind::semicolon_in_list, previous_});
        } else if (token_.is('}')) {
            file_.slips.push_back({Slip::Kind::trailing_comma, previous_});
        }
    }

    std::string_view scalar(bool in_array) { return token_.kind == Token::Kind::string ? quoted() : bare(in_array); }

    std::string_view quoted() {
        const std::string_view first = token_.text.substr(1, token_.text.size() - 2);
        const bool is_single_quoted = token_.text.front() == '\'';
        advance();
        const bool is_plain =
            std::ranges::none_of(first, [](char byte) { return byte == '"' || byte == '\n' || byte == '\r'; });
        if (is_single_quoted || (is_plain && !token_.is('\\'))) return first;
        std::string text;
        for (std::string_view piece = first;;) {
            append_unescaped(text, piece);
            // Unpacking tools write a line break as "one" \n "two".
            if (!take('\\')) return file_.keep(std::move(text));
            if (token_.is("n")) advance();
            if (token_.kind != Token::Kind::string) expected("a string", R"(write a line break as "one" \n "two")");
            text += '\n';
            piece = token_.text.substr(1, token_.text.size() - 2);
            advance();
        }
    }

    bool ends_bare_value(bool in_array) const {
        if (token_.kind != Token::Kind::mark) return token_.kind != Token::Kind::word;
        return token_.is(';') || token_.is('}') || token_.is('{') || token_.is('=') || token_.is('\0') ||
               (in_array && token_.is(','));
    }

    std::string_view bare(bool in_array) {
        if (!in_array && token_.is(';')) return {};
        if (ends_bare_value(in_array)) expected("a value", "write a number, or text in quotes");
        std::string_view text = token_.text;
        std::string joined;
        for (advance(); !token_.starts_line && !ends_bare_value(in_array); advance()) {
            if (joined.empty() && text.data() + text.size() == token_.text.data()) {
                text = {text.data(), text.size() + token_.text.size()};
                continue;
            }
            if (joined.empty()) joined = text;
            joined.append(token_.after_space ? 1 : 0, ' ').append(token_.text);
        }
        if (!joined.empty()) text = file_.keep(std::move(joined));
        if (text.size() > 1 && text.front() == '\'' && text.back() == '\'') return text.substr(1, text.size() - 2);
        const auto constant = constants_.empty() ? constants_.end() : constants_.find(text);
        return constant == constants_.end() ? text : constant->second;
    }

    ConfigFile& file_;
    Preprocessor tokens_;
    Token token_;
    Place previous_;
    std::vector<Node> nodes_;
    std::size_t node_count_ = 0;
    std::vector<std::size_t> open_;
    std::unordered_map<std::string_view, std::string_view> constants_;
};

}  // namespace

ConfigFile parse_config(Source source, IncludeReader read_include) {
    ConfigFile file;
    file.sources.push_back(std::move(source));
    Parser(file, std::move(read_include)).parse();
    return file;
}

}  // namespace stockade::config
