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

/// Each comment lists the operands, and then says what the operation does. An operand in brackets may be null.
enum class Op : std::uint8_t {
    constant,  ///< none. Gives `Code::constant`

    // Places, which can be assigned to. `Code::is_place` tests this range.
    local,      ///< none. Slot `index` of the frame; slot 0 is `this`, and the parameters follow it
    own_field,  ///< none. Field `index` of `this`
    field,      ///< object. Its field `index`; fails on null
    global,     ///< none. The static `variable`, which is initialised when it is first used
    element,    ///< fixed array, position. That element; fails out of range

    component,         ///< vector, position. Gives that float; fails out of range
    assign,            ///< place, value. Stores the value, and gives it
    assign_component,  ///< place of a vector, position, value. Replaces one float, and gives the value
    post_update,       ///< value, effect. Gives the value as it was before the effect, as `x++` does
    sequence,          ///< effects, value. Runs them in order, and gives the last

    integer_operation,  ///< left, right. The arithmetic, bit operation or comparison `sign`, on wrapping integers
    real_operation,     ///< left, right. The arithmetic or comparison `sign`, on floats
    vector_operation,   ///< left, right. `sign` on each component; `*` of two vectors is their dot or cross product
    string_comparison,  ///< left, right. The ordering `sign`, byte by byte
    join,               ///< left, right. Concatenates them as text
    equal,              ///< left, right. Compares values, and objects by identity
    logical_and,        ///< left, right. Skips the right if the left is false
    logical_or,         ///< left, right. Skips the right if the left is true
    negation,           ///< value. Logical not
    conversion,         ///< value. Converts it to the kind of `type`
    cast,               ///< object. Gives it if it is a `type`, and otherwise null

    call,          ///< [object], arguments. Calls exactly `function`, as for a static, a global or `super`
    virtual_call,  ///< object, arguments. Calls the object's override of `function`; fails on null
    value_call,    ///< value, arguments. Calls a method of a string, number, vector or type, which may change it
    creation,      ///< arguments. Allocates a `type` with the weak arguments `index`, and runs its constructors
    list,          ///< elements. Makes the array or vector `type` from `{a, b}`; `index` is as for `creation`
    fixed_array,   ///< [list], and a [size] for each dimension. Makes the array of a declaration such as `int a[3]`
    bound_method,  ///< [object]. Gives `function` as a `func` value that remembers its object
    engine_value,  ///< none. Asks the host for the constant named `sign`; `index` is 1 if that names an inventory slot
    unresolved,    ///< none. Stands for code that did not compile; running it is a tainted failure

    // Statements, which give no value.
    block,          ///< statements. Runs them in order
    if_else,        ///< condition, statement, [statement]. Runs one branch
    loop,           ///< [condition], [step], statement. A `while` or a `for`; with no condition it runs until a jump
    for_each,       ///< collection, statement, [local for the key], local for the value. Runs once for each item
    switch_on,      ///< value, and then labels among statements. Runs from the matching label on
    label,          ///< [value]. A `case`, or `default` if it has no value
    return_from,    ///< [value]. Leaves the function
    break_out,      ///< none. Leaves the nearest loop or switch
    continue_loop,  ///< none. Starts the next round of the nearest loop
    deletion,       ///< value. Runs the object's destructors, after which references to it read as null
    thread_call,    ///< call. Is not run, and taints all that follows
};

struct Code {
    Op op = Op::constant;
    std::uint8_t evaluator = 0;    ///< which of the machine's runs it, once it has first run
    bool writes_back : 1 = false;  ///< a call with an `out` argument
    bool ran_forever : 1 = false;  ///< a loop that has once used up the step budget
    bool has_run = false;          ///< a statement that a machine has marked for coverage
    std::int32_t line = 0;
    std::uint32_t index = 0;
    /// Of a body, a branch or a comparison in a judged script: its place in `Program::probes`.
    std::uint32_t probe = 0;
    Name sign{};
    std::span<Code* const> operands;
    Value constant;
    Type* type = nullptr;
    Function* function = nullptr;
    Variable* variable = nullptr;  ///< of a field or a static

    bool is_place() const { return op >= Op::local && op <= Op::element; }
    bool is_this() const { return op == Op::local && index == 0; }
};

}  // namespace stockade::enforce
