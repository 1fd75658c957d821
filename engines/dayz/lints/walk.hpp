// How the lints read resolved code.
#pragma once

#include <cstddef>
#include <span>

#include "enforce/compiler/program.hpp"
#include "engines/dayz/script_queries.hpp"

namespace stockade::dayz {

using enforce::Code;
using enforce::Op;
using enforce::Program;
using enforce::Variable;

/// A call or a `new`, as it was written.
struct CallSite {
    Function* callee = nullptr;        ///< null if the code is neither, or makes an object that has no constructor
    const Code* object = nullptr;      ///< null for a static, a global or a constructor
    std::span<Code* const> arguments;  ///< without the defaults that the compiler added

    bool is_on_a_container() const { return object != nullptr && object->type->container != enforce::Container::none; }
    bool stores_an_element(const Program& program) const;
};

CallSite call_site_of(const Code& code);

/// Visits all of `code`, operands first, which is the order in which it runs. The parser bounds the depth.
template <class Visit>
void walk(const Code* code, const Visit& visit) {
    if (code == nullptr) return;
    const CallSite call = call_site_of(*code);
    walk(call.object, visit);
    for (const Code* operand : call.callee != nullptr ? call.arguments : code->operands) walk(operand, visit);
    visit(*code);
}

template <class Test>
bool contains(const Code* code, const Test& test) {
    bool is_found = false;
    walk(code, [&](const Code& each) { is_found = is_found || test(each); });
    return is_found;
}

/// The function's body, which is compiled if this is its first use.
const Code* body_of(Program& program, Function& function);

/// `code` without the casts and conversions around it.
const Code& uncast(const Code& code);

inline bool is_local(const Code& code, std::size_t slot) { return code.op == Op::local && code.index == slot; }
inline bool is_this(const Code* code) { return code != nullptr && is_local(*code, 0); }
inline bool is_text(const Code& code) { return code.op == Op::constant && code.constant.kind == Kind::string; }

/// Slot 0 of a frame is `this`.
constexpr std::size_t slot_of_parameter(std::size_t position) { return position + 1; }

/// Whether both name the same local, or the same member of any object.
bool is_same_variable(const Code& left, const Code& right);

/// The method that `function` takes the place of; null if there is none.
Function* overridden_by(Program& program, const Function& function);

}  // namespace stockade::dayz
