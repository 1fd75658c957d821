// These recurse no deeper than `parse_json` allows.
#include "formats/roblox/rojo_json.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/lua/tile_table.hpp"

namespace stockade::roblox {
namespace {

/// `{"Vector3": [1, 2, 3]}`, or the older `{"Type": "Vector3", "Value": [1, 2, 3]}`.
Json without_type(const Json& value) {
    if (!value.is_object() || value.empty()) return value;
    return value.contains("Value") ? value["Value"] : value.front();
}

bool is_size(const Json& value) {
    return value.is_array() && value.size() == 3 &&
           std::all_of(value.begin(), value.end(), std::mem_fn(&Json::is_number));
}

std::string lua_literal(const Json& value) {
    if (value.is_string()) return lua_string(value.get_ref<const std::string&>());
    if (!value.is_structured()) return value.is_null() ? "nil" : value.dump();
    std::string text = "{";
    for (const auto& [key, member] : value.items()) {
        text += (value.is_object() ? "[" + lua_string(key) + "] = " : "") + lua_literal(member) + ", ";
    }
    return text + "}";
}

}  // namespace

const Json& either_case_member(const Json& object, std::string name) {
    if (const Json& small = member_or_null(object, name); !small.is_null()) return small;
    name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return member_or_null(object, name);
}

void set_properties(Instance& instance, const Json& properties, const std::string& file) {
    if (!properties.is_object()) return;
    for (const auto& member : properties.items()) {
        const Json value = without_type(member.value());
        const auto require = [&](bool is_right, std::string_view wanted) {
            if (is_right) return;
            throw InputError({file}, fmt::format("the {} of {} is not {}", member.key(), instance.name, wanted),
                             fmt::format("make it {}, as a {} needs", wanted, instance.class_name));
        };
        const Property property = property_of(instance.class_name, member.key());
        if (property == Property::text) {
            require(value.is_string(), "a string");
            instance.text = value.get<std::string>();
        } else if (property == Property::number) {
            require(value.is_number(), "a number");
            instance.number = value.get<double>();
        } else if (property == Property::size) {
            require(is_size(value), "three numbers");
            instance.size = value.get<Size>();
        }
    }
}

InstanceId add_json_model(InstanceTree& tree, InstanceId parent, const Json& model, const std::string& file) {
    const Json& class_name = either_case_member(model, "className");
    const Json& name = either_case_member(model, "name");
    if (!class_name.is_string()) {
        throw InputError({file}, "an instance in this model has no className",
                         R"(add one, such as "className": "Part")");
    }
    Instance instance{class_name.get<std::string>(), (name.is_string() ? name : class_name).get<std::string>()};
    set_properties(instance, either_case_member(model, "properties"), file);
    const InstanceId id = tree.add(parent, std::move(instance), file);
    for (const Json& child : either_case_member(model, "children")) add_json_model(tree, id, child, file);
    return id;
}

std::string json_module(const Json& value) { return "return " + lua_literal(value); }

}  // namespace stockade::roblox
