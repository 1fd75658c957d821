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

/// A CFrame may be given as its `position` and the rows of its `orientation`.
void add_numbers_in(const Json& value, std::vector<double>& numbers) {
    if (value.is_number()) numbers.push_back(value.get<double>());
    if (value.is_object()) {
        for (const char* part : {"position", "orientation"}) add_numbers_in(member_or_null(value, part), numbers);
    }
    for (std::size_t at = 0; value.is_array() && at < value.size(); ++at) add_numbers_in(value[at], numbers);
}

void keep_property(Instance& instance, const std::string& name, const Json& value) {
    std::vector<double> numbers;
    add_numbers_in(value, numbers);
    if (value.is_boolean()) instance.properties.emplace_back(name, value.get<bool>());
    if (value.is_string()) instance.properties.emplace_back(name, value.get<std::string>());
    if (value.is_number()) instance.properties.emplace_back(name, value.get<double>());
    if (numbers.size() == 3 || numbers.size() == 12) instance.properties.emplace_back(name, numbers);
    for (std::size_t at = 0; name == "Tags" && value.is_array() && at < value.size(); ++at)
        keep_property(instance, name, value[at]);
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

std::size_t closing_quote(std::string_view text, std::size_t at) {
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    return at;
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
        } else if (member.key() == "Attributes") {
            set_attributes(instance, member.value());
        } else if (const std::string_view name = kept_property(member.key()); !name.empty()) {
            keep_property(instance, std::string(name), member.value().contains("position") ? member.value() : value);
        }
    }
}

void set_attributes(Instance& instance, const Json& attributes) {
    if (!attributes.is_object()) return;
    for (const auto& member : attributes.items())
        keep_property(instance, '@' + member.key(), without_type(member.value()));
}

Json parse_rojo_json(std::string text, const std::string& file) {
    std::size_t comma = std::string::npos;  // that only blanks and comments have followed
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = std::string_view(text).substr(at);
        if (rest.starts_with("//") || rest.starts_with("/*")) {
            at = rest[1] == '/' ? std::min(text.find('\n', at), text.size())
                                : std::min(text.find("*/", at + 2), text.size()) + 1;
        } else if (rest[0] > ' ') {
            if ((rest[0] == '}' || rest[0] == ']') && comma != std::string::npos) text[comma] = ' ';
            comma = rest[0] == ',' ? at : std::string::npos;
            if (rest[0] == '"') at = closing_quote(text, at + 1);
        }
    }
    return parse_json(text, file);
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
    set_attributes(instance, either_case_member(model, "attributes"));
    const InstanceId id = tree.add(parent, std::move(instance), file);
    for (const Json& child : either_case_member(model, "children")) add_json_model(tree, id, child, file);
    return id;
}

std::string json_module(const Json& value) { return "return " + lua_literal(value); }

}  // namespace stockade::roblox
