#include "engines/dayz/lints/walk.hpp"

#include <algorithm>

namespace stockade::dayz {

CallSite call_site_of(const Code& code) {
    CallSite call;
    if (code.op == Op::creation) call = {code.type->constructor(), nullptr, code.operands};
    if (code.op == Op::call || code.op == Op::virtual_call || code.op == Op::value_call)
        call = {code.function, code.operands.front(), code.operands.subspan(1)};
    if (call.callee == nullptr) return {};
    std::size_t written = std::min(call.arguments.size(), call.callee->parameters.size());
    while (written > 0 && call.arguments[written - 1] == call.callee->parameters[written - 1].default_value) --written;
    call.arguments = call.arguments.first(written);
    return call;
}

bool CallSite::stores_an_element(const Program& program) const {
    return is_on_a_container() && !arguments.empty() &&
           (callee->name == "Set"_w || program.names[callee->name] == "Insert" ||
            program.names[callee->name] == "InsertAt");
}

const Code* body_of(Program& program, Function& function) {
    program.compile(function);
    return function.body;
}

const Code& uncast(const Code& code) {
    const Code* inner = &code;
    while (inner->op == Op::cast || inner->op == Op::conversion) inner = inner->operands.front();
    return *inner;
}

bool is_same_variable(const Code& left, const Code& right) {
    return left.op == Op::local ? is_local(right, left.index)
                                : left.variable != nullptr && left.variable == right.variable;
}

Function* overridden_by(Program& program, const Function& function) {
    return function.overridden == nullptr ? nullptr : &program.functions[function.overridden->id];
}

}  // namespace stockade::dayz
