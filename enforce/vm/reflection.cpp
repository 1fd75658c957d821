#include <algorithm>

#include "enforce/vm/library.hpp"

namespace stockade::enforce {
namespace {

/// A type's variables, with those of its ancestors first.
std::vector<Variable*> variables_of(Machine& machine, const Type* type) {
    std::vector<Variable*> variables;
    for (; type != nullptr; type = type->parent) {
        variables.insert(variables.begin(), type->variables.begin(), type->variables.end());
    }
    machine.charge_steps(variables.size() / 16);
    return variables;
}

Variable* variable_at(Call& call, std::size_t argument) {
    const std::vector<Variable*> variables = variables_of(call.machine, call.machine.type_in(call.self()));
    return call[argument].first < variables.size() ? variables[call[argument].first] : nullptr;
}

Value* storage_of(Machine& machine, const Value& object, Variable* variable) {
    if (variable == nullptr) return nullptr;
    return variable->is_static ? &machine.static_value(*variable) : machine.field(object, variable->name);
}

Value* named_variable(Call& call) {
    const Object* const object = call.machine.heap.find(call[0]);
    return storage_of(call.machine, call[0],
                      call.machine.program.find_variable(object == nullptr ? nullptr : object->type, call[1].string()));
}

Value inherits(const Type* type, const Type* ancestor) {
    return Value::of(type != nullptr && ancestor != nullptr && type->is_a(*ancestor));
}

void bind_types(Machine& machine) {
    bind_pure(machine, "Class.Type", [](Call& call) { return Machine::value_of(*call.object().type); });
    bind_pure(machine, "Class.ClassName", [](Call& call) { return call.machine.string(call.object().type->name); });
    bind_pure(machine, "Class.IsInherited",
              [](Call& call) { return inherits(call.object().type, call.machine.type_in(call[0])); });
    bind_pure(machine, "typename.IsInherited",
              [](Call& call) { return inherits(call.machine.type_in(call.self()), call.machine.type_in(call[0])); });
    machine.bind("typename.Spawn", [](Call& call) {
        Type* const type = call.machine.type_in(call.self());
        return type == nullptr || type->kind != Kind::object ? Value::of(Handle::null) : call.machine.create(*type);
    });
    bind_pure(machine, "string.ToType", [](Call& call) {
        const Type* const type = call.machine.program.find_type(call.self().string());
        return type == nullptr ? Value{Kind::type} : Machine::value_of(*type);
    });
}

void bind_variables(Machine& machine) {
    bind_pure(machine, "typename.GetVariableCount", [](Call& call) {
        return count_value(variables_of(call.machine, call.machine.type_in(call.self())).size());
    });
    bind_pure(machine, "typename.GetVariableName", [](Call& call) {
        const Variable* const variable = variable_at(call, 0);
        return Value::of(variable == nullptr ? ""_w : variable->name);
    });
    bind_pure(machine, "typename.GetVariableType", [](Call& call) {
        const Variable* const variable = variable_at(call, 0);
        if (variable == nullptr) return Value{Kind::type};
        return Machine::value_of(variable->origin.node->type == nullptr ? *call.machine.program.builtin.integer
                                                                        : *variable->type);
    });
    bind_pure(machine, "typename.GetVariableValue", [](Call& call) {
        const Value* const value = storage_of(call.machine, call[0], variable_at(call, 1));
        if (value != nullptr) call[2] = *value;
        return Value::of(value != nullptr);
    });
    bind_pure(machine, "EnScript.GetClassVar", [](Call& call) {
        const Value* const value = named_variable(call);
        if (value != nullptr) call[3] = *value;
        return Value::of(value != nullptr);
    });
    machine.bind("EnScript.SetClassVar", [](Call& call) {
        Value* const value = named_variable(call);
        if (value != nullptr) *value = call.machine.convert(call[3], value->kind);
        return Value::of(value != nullptr);
    });
}

Value call_by_name(Call& call, std::vector<Value> arguments, Value* result) {
    Machine& machine = call.machine;
    Function* function = nullptr;
    if (const Object* const object = machine.heap.find(call[0])) {
        function = machine.method_of(*object, call[1].string(), arguments.size());
    } else if (const auto globals = machine.program.find_functions(nullptr, call[1].string()); !globals.empty()) {
        function = globals.front();
    }
    if (function == nullptr) return Value::of(false);
    const Value returned = machine.run(*function, call[0], arguments);
    if (result != nullptr && returned.kind != Kind::any) *result = returned;
    return Value::of(true);
}

void bind_callbacks(Machine& machine) {
    machine.bind("ScriptModule.Call", [](Call& call) { return call_by_name(call, {call[2]}, nullptr); });
    machine.bind("ScriptModule.CallFunction", [](Call& call) { return call_by_name(call, {call[3]}, &call[2]); });
    machine.bind("ScriptModule.CallFunctionParams",
                 [](Call& call) { return call_by_name(call, unpack_parameters(call.machine, call[3]), &call[2]); });
    const auto insert = [](Call& call) {
        call.machine.heap.append(call.object(), call[0]);
        return Value::of(true);
    };
    const auto invoke = [](Call& call) {
        const std::vector<Value> callbacks(call.object().items.begin(), call.object().items.end());
        call.machine.charge_steps(callbacks.size());
        for (const Value& callback : callbacks) call.machine.invoke(callback, call.from(0));
        return Value();
    };
    machine.bind("ScriptInvoker.Insert", insert);
    machine.bind("ScriptInvoker.Invoke", invoke);
    machine.bind("ScriptInvoker.Remove", [](Call& call) {
        std::span<Value>& items = call.object().items;
        call.machine.charge_steps(items.size() / 16);
        const auto removed =
            std::ranges::remove_if(items, [&](const Value& each) { return call.machine.are_equal(each, call[0]); });
        items = items.first(items.size() - removed.size());
        return Value::of(!removed.empty());
    });
    machine.bind("ScriptInvoker.Clear", [](Call& call) {
        call.machine.heap.resize(call.object(), 0, {});
        return Value();
    });
    machine.bind("ScriptCaller.Create", [](Call& call) {
        Object& caller = call.machine.allocate(*call.function.owner);
        call.machine.heap.append(caller, call[0]);
        return call.machine.value_of(caller);
    });
    machine.bind("ScriptCaller.Invoke", invoke);
    machine.bind("ScriptCaller.IsValid", [](Call& call) { return Value::of(!call.object().items.empty()); });
}

}  // namespace

std::vector<Value> unpack_parameters(Machine& machine, const Value& parameters) {
    const Object* const object = machine.heap.find(parameters);
    return object == nullptr ? std::vector<Value>() : std::vector(object->fields.begin(), object->fields.end());
}

void bind_reflection(Machine& machine) {
    bind_types(machine);
    bind_variables(machine);
    bind_callbacks(machine);
}

}  // namespace stockade::enforce
