// The values that a tile table can compute.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "formats/lua/tokens.hpp"

namespace stockade::lua {

class Heap;
class Table;
struct Value;

using Text = std::shared_ptr<const std::string>;
using Vector = std::array<double, 3>;

/// What only the running game could tell. It spreads through whatever uses it, and is an error only where a tile
/// needs it: so `require` lines and other keys do no harm.
struct Unknown {
    Text cause;
    Position at;

    bool operator==(const Unknown&) const = default;
};

/// One that the file defines. It is never run.
struct Function {
    bool operator==(const Function&) const = default;
};

struct Call {
    std::span<const Value> arguments;
    Position at;
    Heap& heap;
};
using Builtin = Value (*)(const Call&);

struct Value {
    std::variant<std::monostate, bool, double, Text, Vector, Table*, Builtin, Function, Unknown> data;

    template <class Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&data);
    }
    Table* table() const { return as<Table*>() ? *as<Table*>() : nullptr; }
    bool is_nil() const { return data.index() == 0; }
    bool is_true() const { return !is_nil() && (!as<bool>() || *as<bool>()); }
};

Value text_value(std::string text);
Value unknown(Position at, std::string cause);
/// "a number", "nil".
std::string_view kind_of(const Value& value);

struct Field {
    Value key;
    Value value;
    Position at;  ///< of its last assignment
};

class Table {
public:
    /// In order of first assignment.
    const std::vector<Field>& fields() const { return fields_; }
    /// Follows `__index` tables. Null for a field that is absent or nil.
    const Field* find(const Value& key) const;
    const Field* find(std::string_view name) const { return find(text_value(std::string(name))); }

    const Table* metatable() const { return metatable_; }
    void set_metatable(const Table* metatable) { metatable_ = metatable; }

    /// In the game it has more fields than here, so one that is absent is Unknown and not nil.
    bool is_partial() const { return partial_; }
    void mark_partial() { partial_ = true; }

private:
    friend class Heap;

    const Field* find_own(const std::string& identity) const;

    std::vector<Field> fields_;
    std::map<std::string, std::size_t> positions_;
    const Table* metatable_ = nullptr;
    bool partial_ = false;
};

/// Of expressions, and of chains of metatables.
constexpr int nesting_max = 64;
/// Tables and their fields, in one file.
constexpr std::size_t entries_max = 500'000;
constexpr std::size_t key_bytes_max = 256;

/// Owns the tables of one file, which may refer to each other, and bounds their memory.
class Heap {
public:
    explicit Heap(const Source& source) : source_(source) {}

    Table& new_table(Position at);
    void set(Table& table, Field field);

private:
    void count_entry(Position at);

    const Source& source_;
    std::deque<Table> tables_;
    std::size_t entries_ = 0;
};

}  // namespace stockade::lua
