// JsonSerializer. Its text is always on one line, and it writes a truth as 0 or 1.
#include "base/json.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "enforce/vm/library.hpp"

namespace stockade::enforce {
namespace {

constexpr std::size_t json_depth_max = 64;
constexpr std::size_t steps_for_a_json_value = 4;

/// Thrown for what JSON cannot hold, and for text that does not fit the variable.
struct JsonMismatch {
    std::string cause;
};

// By way of its shortest text, so that 0.1 is not written as 0.10000000149.
Json json_of_real(float number) { return std::isfinite(number) ? Json::parse(fmt::format("{}", number)) : Json(0); }

Json json_of_value(Call& call, Value value, std::size_t depth) {
    Machine& machine = call.machine;
    machine.charge_steps(steps_for_a_json_value);
    if (depth > json_depth_max) throw JsonMismatch{"the data is nested too deep, or holds itself"};
    if (Taints::is_guess(value.taint) || value.kind == Kind::object) call.depend_on(value);
    switch (value.kind) {
        case Kind::integer: return value.integer();
        case Kind::real: return json_of_real(value.real());
        case Kind::string:
        case Kind::type: {
            const std::string_view text = machine.program.names[machine.to_text(value)];
            machine.charge_steps(text.size());
            return text;
        }
        case Kind::vector: {
            const auto [x, y, z] = value.vector();
            return Json::array({json_of_real(x), json_of_real(y), json_of_real(z)});
        }
        default: break;
    }
    const Object* const object = machine.heap.find(value);
    if (object == nullptr) return nullptr;
    const std::span<const Value> items = object->items;
    const Container container = object->type->container;
    Json json = container == Container::none || container == Container::map ? Json::object() : Json::array();
    if (container == Container::none) {
        for (const Variable* field : serialized_fields(machine, *object->type))
            append_member(json, machine.program.names[field->name],
                          json_of_value(call, object->fields[field->index], depth + 1));
    } else if (container == Container::map) {
        for (std::size_t at = 0; at + 1 < items.size(); at += 2) {
            const Name key = machine.to_text(call.depend_on(object->items[at]));
            append_member(json, machine.program.names[key], json_of_value(call, items[at + 1], depth + 1));
        }
    } else {
        for (const Value& item : items) json.push_back(json_of_value(call, item, depth + 1));
    }
    return json;
}

class JsonReader {
public:
    explicit JsonReader(Machine& machine) : machine_(machine) {}

    /// An object that `into` already holds is filled, and keeps the members that the text lacks.
    Value read(const Json& json, Type& type, const Value& into) {
        machine_.charge_steps(steps_for_a_json_value);
        return type.kind == Kind::object ? object(json, type, into) : plain(json, type);
    }

private:
    static void expect(bool fits, const Json& json, const Type& type) {
        if (!fits) throw JsonMismatch{fmt::format("a JSON {} cannot be read into {}", json.type_name(), type.name)};
    }

    static float real_in(const Json& json) {
        return static_cast<float>(std::clamp(json.get<double>(), -0x1p127, 0x1p127));
    }

    Value plain(const Json& json, const Type& type) {
        if (type.kind == Kind::vector) {
            expect(json.is_array() && json.size() == 3 &&
                       std::all_of(json.begin(), json.end(), [](const Json& each) { return each.is_number(); }),
                   json, type);
            return Value::of(Vector{real_in(json[0]), real_in(json[1]), real_in(json[2])});
        }
        if (is_number(type.kind)) {
            expect(json.is_number() || json.is_boolean(), json, type);
            if (json.is_number_float()) return machine_.convert(Value::of(real_in(json)), type.kind);
            if (json.is_boolean()) return machine_.convert(Value::of(json.get<bool>()), type.kind);
            return type.kind == Kind::real ? Value::of(real_in(json))
                                           : Value::of(static_cast<std::int32_t>(json.get<std::int64_t>()));
        }
        if (type.kind != Kind::string && type.kind != Kind::type) return {type.kind};
        expect(json.is_string(), json, type);
        const auto& text = json.get_ref<const std::string&>();
        if (type.kind == Kind::string) return machine_.string(text);
        const Type* const named = machine_.program.find_type(text);
        return named == nullptr ? Value{Kind::type} : Machine::value_of(*named);
    }

    Value object(const Json& json, Type& declared, const Value& into) {
        if (json.is_null()) return Value::of(Handle::null);
        Object* const existing = machine_.heap.find(into);
        Object& filled = existing != nullptr ? *existing : allocate_for_reading(machine_, declared);
        const Type& type = filled.type != nullptr ? *filled.type : declared;
        const bool has_names = type.element == nullptr || type.key != nullptr;
        expect(has_names ? json.is_object() : json.is_array(), json, type);
        if (type.element == nullptr) {
            for (const Variable* each : serialized_fields(machine_, type)) {
                const auto member = json.find(machine_.program.names[each->name]);
                if (member != json.end())
                    filled.fields[each->index] = read(*member, *each->type, filled.fields[each->index]);
            }
        } else {
            fill_items(json, type, filled);
        }
        return machine_.value_of(filled);
    }

    void fill_items(const Json& json, const Type& type, Object& filled) {
        if (type.container == Container::fixed_array && !filled.items.empty()) {
            for (std::size_t at = 0; at < std::min(json.size(), filled.items.size()); ++at)
                filled.items[at] = read(json[at], *type.element, filled.items[at]);
            return;
        }
        machine_.heap.resize(filled, 0, {});
        for (const auto& each : json.items()) {
            if (type.key != nullptr) {
                const Json key =
                    type.key->kind == Kind::integer ? Json::parse(each.key(), nullptr, false) : Json(each.key());
                machine_.heap.append(filled, plain(key, *type.key));
            }
            machine_.heap.append(filled, read(each.value(), *type.element, {}));
        }
    }

    Machine& machine_;
};

Value write_json(Call& call) {
    try {
        call.passed(2) = call.machine.string(compact_json(json_of_value(call, call[0], 0)));
        return Value::of(true);
    } catch (const JsonMismatch& mismatch) {
        call.passed(2) = call.machine.string(mismatch.cause);
        return Value::of(false);
    }
}

Value read_json(Call& call) {
    Machine& machine = call.machine;
    if (call.site == nullptr || call.site->operands.size() < 2) return machine.guess(call.function);
    machine.charge_steps(call.text(1).size() / 4);
    // Each new member is compared with all of its object's earlier ones.
    std::array<std::size_t, json_depth_max + 1> members{};
    const auto within_limits = [&](int level, Json::parse_event_t event, Json&) {
        const auto depth = static_cast<std::size_t>(level);
        if (depth >= json_depth_max) throw JsonMismatch{"the text is nested too deep"};
        if (event == Json::parse_event_t::object_start) members[depth + 1] = 0;
        if (event == Json::parse_event_t::key) machine.charge_steps(++members[depth] / 64);
        return true;
    };
    try {
        const Json json = Json::parse(call.text(1), within_limits, false);
        if (json.is_discarded()) throw JsonMismatch{"the text is not JSON"};
        JsonReader reader(machine);
        call.passed(0) = reader.read(json, machine.program.complete(*call.site->operands[1]->type), call.passed(0));
        return Value::of(true);
    } catch (const JsonMismatch& mismatch) {
        call.passed(2) = machine.string(mismatch.cause);
        return Value::of(false);
    }
}

}  // namespace

void bind_json(Machine& machine) {
    bind_pure(machine, "JsonSerializer.WriteToString", write_json);
    machine.bind("JsonSerializer.ReadFromString", read_json);
}

}  // namespace stockade::enforce
