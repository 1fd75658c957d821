#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "enforce/vm/library.hpp"

namespace stockade::enforce {
namespace {

/// A type's variables, with those of its ancestors first.
std::vector<Variable*> variables_of(Machine& machine, const Type* type) {
    std::vector<Variable*> variables;
    for (; type != nullptr; type = type->parent) {
        variables.insert(variables.begin(), type->variables.begin(), type->variables.end());
    }
    machine.charge_for_scan(variables.size());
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

/// The variable that the first three arguments name: an object or null for a global, a name, and an index if it is a
/// fixed array. Null if there is none, or if it is not of the kind of the fourth.
Value* named_variable(Call& call) {
    Machine& machine = call.machine;
    const Object* const object = machine.heap.find(call[0]);
    Value* found = storage_of(
        machine, call[0], machine.program.find_variable(object == nullptr ? nullptr : object->type, call[1].string()));
    const Object* const array = found == nullptr ? nullptr : machine.heap.find(*found);
    if (array != nullptr && array->type->container == Container::fixed_array) {
        call.depend_on(*found);
        found = call[2].first < array->items.size() ? &array->items[call[2].first] : nullptr;
    }
    const Value& other = call.passed(3);
    const bool fits = found != nullptr && (found->kind == other.kind || other.kind == Kind::any ||
                                           (is_number(found->kind) && is_number(other.kind)));
    return fits ? found : nullptr;
}

bool is_marked_non_serialized(const Node& attribute, const Names& names) {
    return std::ranges::any_of(attribute.children, [&](const Node* each) {
        return names[(each->kind == Node::Kind::call ? each->children[0] : each)->name] == "NonSerialized";
    });
}

/// Adds the declarations among a class's members that `[NonSerialized()]` stands before.
void add_non_serialized(const Node& declaration, const Names& names, std::vector<const Node*>& left_out) {
    bool is_marked = false;
    for (const Node* member : declaration.children) {
        if (member->kind == Node::Kind::attribute) {
            is_marked = is_marked || is_marked_non_serialized(*member, names);
        } else if (std::exchange(is_marked, false)) {
            left_out.push_back(member);
        }
    }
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
    bind_pure(machine, "typename.GetModule", [](Call& call) {
        const Type* const type = call.machine.type_in(call.self());
        return call.machine.string(type == nullptr ? "" : name_of_module(type->module));
    });
    machine.bind("typename.Spawn", [](Call& call) {
        Type* const type = call.machine.type_in(call.self());
        return type == nullptr || type->kind != Kind::object ? Value::of(Handle::null)
                                                             : call.machine.create_unpinned(*type);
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
        if (value != nullptr) call.passed(2) = *value;
        return Value::of(value != nullptr);
    });
    bind_pure(machine, "EnScript.GetClassVar", [](Call& call) {
        const Value* const value = named_variable(call);
        if (value != nullptr) call.passed(3) = *value;
        return Value::of(value != nullptr);
    });
    machine.bind("EnScript.SetClassVar", [](Call& call) {
        Value* const value = named_variable(call);
        call.machine.lifetimes.pin(call.passed(3));
        if (value != nullptr) *value = call.machine.convert(call.passed(3), value->kind);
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

void bind_calls_by_name(Machine& machine) {
    machine.bind("ScriptModule.Call", [](Call& call) { return call_by_name(call, {call.passed(2)}, nullptr); });
    machine.bind("ScriptModule.CallFunction",
                 [](Call& call) { return call_by_name(call, {call.passed(3)}, &call.passed(2)); });
    machine.bind("ScriptModule.CallFunctionParams", [](Call& call) {
        return call_by_name(call, unpack_parameters(call.machine, call[3]), &call.passed(2));
    });
}

}  // namespace

std::vector<const Variable*> serialized_fields(Machine& machine, const Type& type) {
    std::vector<const Node*> left_out;
    for (const Type* each = &type; each != nullptr; each = each->parent) {
        for (const Origin& layer : each->layers) add_non_serialized(*layer.node, machine.program.names, left_out);
    }
    std::vector<const Variable*> fields;
    std::ranges::copy_if(variables_of(machine, &type), std::back_inserter(fields), [&](const Variable* each) {
        return !each->is_static && each->index < type.field_count &&
               std::ranges::count(left_out, each->origin.node) == 0;
    });
    return fields;
}

Object& allocate_for_reading(Machine& machine, Type& type) {
    Object& object = machine.allocate(type);
    machine.initialise_fields(object);
    if (type.constructor() == nullptr) return object;
    const Taint taint = machine.taints.if_used("whether the game runs the constructor of an object that it reads");
    for (Value& field : object.fields) field = machine.taints.mark(field, taint);
    return object;
}

std::vector<Value> unpack_parameters(Machine& machine, const Value& parameters) {
    const Object* const object = machine.heap.find(parameters);
    return object == nullptr ? std::vector<Value>() : std::vector(object->fields.begin(), object->fields.end());
}

void bind_reflection(Machine& machine) {
    bind_types(machine);
    bind_variables(machine);
    bind_calls_by_name(machine);
}

}  // namespace stockade::enforce
