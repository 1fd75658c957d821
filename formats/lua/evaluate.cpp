#include "formats/lua/evaluate.hpp"

#include <optional>
#include <utility>

#include <fmt/core.h>

#include "core/grid/geometry.hpp"
#include "formats/lua/library.hpp"
#include "formats/lua/operators.hpp"
#include "formats/lua/skip.hpp"

namespace stockade::lua {
namespace {

constexpr const char* write_it_plainly = "write each tile's values out, as constants or with bit32, math and Vector3";

constexpr int tighter_than_all = 99;

/// A name followed by any fields and calls.
struct Chain {
    enum class Ending : std::uint8_t { variable, field, builtin_call, other };

    Value value;
    Ending ending = Ending::other;
    Position at;
    Value container;        ///< of the variable or field that it ends in
    Value key;              ///< likewise
    Value owning_variable;  ///< the name before the dot, if it is just `name.field`
};

/// The cell size lives in another module of the game, and nearly every asset offset refers to it.
Value with_cell_size(const Value& key, Value value) {
    const bool is_cell_size = value.as<Unknown>() && key.as<Text>() && **key.as<Text>() == "CELL_DIMENSIONS";
    return is_cell_size ? Value{Vector{cell_width_studs, cell_height_studs, cell_width_studs}} : std::move(value);
}

Value name_value(const Token& token) { return text_value(std::string(token.spelling)); }

class Evaluator {
public:
    Evaluator(const Source& source, Heap& heap)
        : tokens_(source), heap_(heap), library_(make_library(heap)), variables_(heap.new_table({})) {}

    Module module() {
        while (tokens_.peek().kind != TokenKind::end && !tokens_.peek().is("return")) statement();
        Value returned;
        if (tokens_.accept("return") && tokens_.peek().kind != TokenKind::end) returned = expressions().front();
        tokens_.accept(";");
        if (tokens_.peek().kind != TokenKind::end) tokens_.fail_expecting("nothing after \"return\"");
        return {variables_, returned};
    }

private:
    [[noreturn]] void fail(Position at, std::string cause, std::string fix = write_it_plainly) const {
        tokens_.source().fail(at, std::move(cause), std::move(fix));
    }

    void statement() {
        const Token& next = tokens_.peek();
        if (next.is("if") || next.is("for") || next.is("while") || next.is("repeat") || next.is("do")) {
            fail(next.at,
                 fmt::format("\"{}\" cannot be evaluated: a tile table is read, and never run", next.spelling));
        }
        const bool name_follows = tokens_.peek_second().kind == TokenKind::name;
        if (next.is(";") || (next.spelling == "export" && name_follows)) {
            tokens_.take();
        } else if (next.spelling == "type" && name_follows) {
            type_declaration();
        } else if (tokens_.accept("@")) {
            tokens_.expect_name();
        } else if (next.is("function")) {
            function_declaration();
        } else if (next.is("local") || (next.spelling == "const" && name_follows)) {
            tokens_.take();
            tokens_.peek().is("function") ? function_declaration() : local_declaration();
        } else {
            assignment_or_call();
        }
    }

    void type_declaration() {
        tokens_.take();
        tokens_.expect_name();
        if (tokens_.peek().is("<")) skip_brackets(tokens_);
        tokens_.expect("=");
        skip_type(tokens_);
    }

    void function_declaration() {
        const Position start = tokens_.take().at;
        Chain target = variable(tokens_.expect_name());
        while (tokens_.accept(".") || tokens_.accept(":")) select(target, name_value(tokens_.expect_name()), start);
        skip_function(tokens_, start);
        assign(target, {Function{}});
    }

    void local_declaration() {
        std::vector<Chain> targets;
        do {
            add(targets, variable(tokens_.expect_name()));
            if (tokens_.peek().is("<")) skip_brackets(tokens_);  // Lua 5.4's <const>
            if (tokens_.accept(":")) skip_type(tokens_);
        } while (tokens_.accept(","));
        assign_all(targets, tokens_.accept("=") ? expressions() : std::vector<Value>{});
    }

    void assignment_or_call() {
        std::vector<Chain> targets = {chain()};
        while (tokens_.accept(",")) add(targets, chain());
        if (tokens_.accept("=")) return assign_all(targets, expressions());

        const Chain& target = targets.front();
        const Token& next = tokens_.peek();
        if (next.kind == TokenKind::symbol && next.spelling.ends_with('=') && !binding_of(next)) {
            const Token compound = tokens_.take();
            const std::string_view operation = compound.spelling.substr(0, compound.spelling.size() - 1);
            return assign(target, apply_binary(operation, target.value, expression(), compound.at));
        }
        if (target.ending == Chain::Ending::builtin_call) return;
        if (target.ending != Chain::Ending::other) tokens_.fail_expecting("\"=\"");
        fail(target.at, "this call cannot be evaluated: a tile table is read, and never run");
    }

    template <class Element>
    void add(std::vector<Element>& list, Element element) const {
        constexpr std::size_t list_max = 255;  // as in Luau itself
        if (list.size() == list_max) {
            fail(tokens_.peek().at, fmt::format("this list is longer than {}, the limit", list_max), "split it");
        }
        list.push_back(std::move(element));
    }

    void assign_all(const std::vector<Chain>& targets, std::vector<Value> values) {
        // A call that we do not know may return any number of values.
        const Value rest = !values.empty() && values.back().as<Unknown>() ? values.back() : Value{};
        values.resize(targets.size(), rest);
        for (std::size_t i = 0; i < targets.size(); ++i) assign(targets[i], values[i]);
    }

    void assign(const Chain& target, Value value) {
        const bool is_place = target.ending == Chain::Ending::variable || target.ending == Chain::Ending::field;
        if (!is_place) fail(target.at, "only a variable or a field can be assigned to", "check the line before, too");
        Table* table = target.container.table();
        if (!table && target.container.as<Unknown>() && !target.owning_variable.is_nil()) {
            // An excerpt, or a file that adds to a table from elsewhere.
            table = &heap_.new_table(target.at);
            table->mark_partial();
            heap_.set(variables_, {target.owning_variable, {table}, target.at});
        }
        if (!table) fail(target.at, "this assigns to a field of something that the file does not define as a table");
        heap_.set(*table, {target.key, with_cell_size(target.key, std::move(value)), target.at});
    }

    std::vector<Value> expressions() {
        std::vector<Value> values = {expression()};
        while (tokens_.accept(",")) add(values, expression());
        return values;
    }

    /// All recursion passes through here.
    Value expression(int binding_min = 0) {
        if (++depth_ > nesting_max) {
            fail(tokens_.peek().at, fmt::format("this is nested more than {} deep, the limit", nesting_max),
                 "move the inner part to a local constant");
        }
        Value value = operand();
        for (auto binding = binding_of(tokens_.peek()); binding && binding->left > binding_min;
             binding = binding_of(tokens_.peek())) {
            const Token operation = tokens_.take();
            value = apply_binary(operation.spelling, value, expression(binding->right), operation.at);
        }
        --depth_;
        return value;
    }

    Value operand() {
        const Token& next = tokens_.peek();
        if (next.is("-") || next.is("not") || next.is("~") || next.is("#")) {
            const Token operation = tokens_.take();
            return apply_unary(operation.spelling, expression(unary_binding), operation.at);
        }
        Value value = simple_value();
        while (tokens_.accept("::")) skip_type(tokens_);
        return value;
    }

    Value simple_value() {
        const Position at = tokens_.peek().at;
        const TokenKind kind = tokens_.peek().kind;
        if (kind == TokenKind::number) return {tokens_.take().number};
        if (kind == TokenKind::string) return text_value(tokens_.take().text);
        if (kind == TokenKind::interpolated_string || tokens_.peek().is("...")) {
            tokens_.take();
            return unknown(at, "it is known only when the game runs");
        }
        if (tokens_.accept("nil")) return {};
        if (tokens_.accept("true")) return {true};
        if (tokens_.accept("false")) return {false};
        if (tokens_.accept("if")) return conditional();
        if (tokens_.accept("function")) {
            skip_function(tokens_, at);
            return {Function{}};
        }
        return tokens_.peek().is("{") ? table() : chain().value;
    }

    Value conditional() {
        std::optional<Value> chosen;
        do {
            const Value condition = expression();
            tokens_.expect("then");
            const Value branch = expression();
            if (!chosen && condition.is_true()) chosen = condition.as<Unknown>() ? condition : branch;
        } while (tokens_.accept("elseif"));
        tokens_.expect("else");
        return chosen.value_or(expression());
    }

    Value table() {
        Table& table = heap_.new_table(tokens_.take().at);
        double position = 0;
        while (!tokens_.peek().is("}")) {
            const Position at = tokens_.peek().at;
            Value key;
            if (tokens_.accept("[")) {
                key = expression();
                tokens_.expect("]");
                tokens_.expect("=");
            } else if (tokens_.peek_second().is("=")) {
                key = name_value(tokens_.expect_name());
                tokens_.take();
            } else {
                key = {++position};
            }
            heap_.set(table, {key, with_cell_size(key, expression()), at});
            if (!tokens_.accept(",") && !tokens_.accept(";")) break;
        }
        if (!tokens_.accept("}")) tokens_.fail_expecting(R"("," or "}")");
        return {&table};
    }

    Chain variable(const Token& name) const {
        const Value key = name_value(name);
        const Field* field = variables_.find(key);
        if (!field) field = library_.find(key);
        const Value value = field ? field->value
                                  : unknown(name.at, fmt::format("\"{}\" is not defined in the file",
                                                                 name.spelling.substr(0, key_bytes_max)));
        return {with_cell_size(key, value), Chain::Ending::variable, name.at, {&variables_}, key};
    }

    static void select(Chain& chain, const Value& key, Position at) {
        const Value owning_variable = chain.ending == Chain::Ending::variable ? chain.key : Value{};
        chain = {with_cell_size(key, index(chain.value, key, at)),
                 Chain::Ending::field,
                 chain.at,
                 chain.value,
                 key,
                 owning_variable};
    }

    Chain chain() {
        Chain result{.at = tokens_.peek().at};
        if (tokens_.accept("(")) {
            result.value = expression();
            tokens_.expect(")");
        } else {
            if (tokens_.peek().kind != TokenKind::name) tokens_.fail_expecting("a value");
            result = variable(tokens_.take());
        }
        for (;;) {
            const Token& next = tokens_.peek();
            const Position at = next.at;
            if (tokens_.accept(".") || tokens_.accept(":")) {
                select(result, name_value(tokens_.expect_name()), at);
            } else if (tokens_.accept("[")) {
                select(result, expression(), at);
                tokens_.expect("]");
            } else if (next.is("(") || next.is("{") || next.kind == TokenKind::string) {
                result = call(result);
            } else {
                return result;
            }
        }
    }

    Chain call(const Chain& callee) {
        if (callee.value.as<Function>()) {
            fail(callee.at,
                 "this calls a function of the file's own, which cannot be evaluated: functions are never run");
        }
        std::vector<Value> arguments;
        if (tokens_.accept("(")) {
            if (!tokens_.peek().is(")")) arguments = expressions();
            tokens_.expect(")");
        } else {
            arguments = {expression(tighter_than_all)};
        }
        if (const Builtin* builtin = callee.value.as<Builtin>()) {
            return {(*builtin)({arguments, callee.at, heap_}), Chain::Ending::builtin_call, callee.at};
        }
        if (callee.value.as<Unknown>()) return {.value = callee.value, .at = callee.at};
        return {.value = unknown(callee.at, fmt::format("{} is called as a function", kind_of(callee.value))),
                .at = callee.at};
    }

    Tokens tokens_;
    Heap& heap_;
    const Table& library_;
    Table& variables_;
    int depth_ = 0;
};

}  // namespace

Module evaluate(const Source& source, Heap& heap) { return Evaluator(source, heap).module(); }

}  // namespace stockade::lua
