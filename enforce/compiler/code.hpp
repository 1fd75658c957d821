// A function's body with every name resolved to a slot, an index or a function, and every operator to its operands'
// type.
#pragma once

#include <cstdint>
#include <span>

#include "enforce/compiler/value.hpp"

namespace stockade::enforce {

struct Function;
struct Type;
struct Variable;

/// Each comment lists the operands. One in brackets may be null.
enum class Op : std::uint8_t {
    constant,
    local,      ///< slot `index` of the frame; slot 0 is `this`
    own_field,  ///< field `index` of `this`
    field,      ///< object
    global,     ///< static variable `index`
    element,    ///< fixed array, position
    component,  ///< vector, position

    assign,            ///< place, value
    assign_component,  ///< place of a vector, position, value
    post_update,       ///< value, effect: the old value of `x++`
    sequence,          ///< effects, value

    integer_operation,  ///< left, right; `sign` says which
    real_operation,     ///< likewise
    vector_operation,   ///< likewise; either may be a number
    string_comparison,  ///< likewise
    join,               ///< two or more values, as text
    equal,              ///< left, right
    logical_and,        ///< left, right
    logical_or,         ///< left, right
    negation,           ///< value
    conversion,         ///< value, to the kind of `type`
    cast,               ///< object; null unless it is a `type`

    call,          ///< [object], arguments
    virtual_call,  ///< object, arguments
    value_call,    ///< a string, number, vector or type, which it may change; arguments
    creation,      ///< arguments
    list,          ///< elements
    fixed_array,   ///< [list], and a [size] for each dimension
    bound_method,  ///< [object]
    engine_value,  ///< a constant that the engine defines, whose name is `sign`
    unresolved,    ///< it did not compile

    block,      ///< statements
    if_else,    ///< condition, statement, [statement]
    loop,       ///< [condition], [step], statement
    for_each,   ///< collection, statement, [local for the key], local for the value
    switch_on,  ///< value, and then labels among statements
    label,      ///< [value]
    return_,    ///< [value]
    break_,
    continue_,
    deletion,     ///< value
    thread_call,  ///< call
};

struct Code {
    Op op = Op::constant;
    bool writes_back = false;  ///< a call with an `out` argument
    std::int32_t line = 0;
    std::uint32_t index = 0;
    Name sign{};
    std::span<Code* const> operands;
    Value constant;
    Type* type = nullptr;
    Function* function = nullptr;
    Variable* variable = nullptr;  ///< of a field or a static

    bool is_place() const { return op >= Op::local && op <= Op::element; }
};

}  // namespace stockade::enforce
