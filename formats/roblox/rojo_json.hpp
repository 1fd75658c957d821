// The JSON in a Rojo project.
#pragma once

#include <string>

#include "base/json.hpp"
#include "formats/roblox/instances.hpp"

namespace stockade::roblox {

/// A member that Rojo takes with a small or a capital first letter. Null if it is absent.
const Json& either_case_member(const Json& object, std::string name);

/// Sets those that we use, which may be bare or have their type given. Throws InputError.
void set_properties(Instance& instance, const Json& properties, const std::string& file);

void set_attributes(Instance& instance, const Json& attributes);

/// As `parse_json`, but a list or an object may end with a comma.
Json parse_rojo_json(std::string text, const std::string& file);

/// Adds what a `.model.json` describes. Throws InputError.
InstanceId add_json_model(InstanceTree& tree, InstanceId parent, const Json& model, const std::string& file);

/// The module that Rojo makes of a `.json` file.
std::string json_module(const Json& value);

}  // namespace stockade::roblox
