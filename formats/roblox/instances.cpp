#include "formats/roblox/instances.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade::roblox {

bool is_part_class(std::string_view class_name) {
    constexpr std::array<std::string_view, 14> classes = {
        "CornerWedgePart", "FlagStand", "IntersectOperation", "MeshPart",      "NegateOperation", "Part",
        "PartOperation",   "Seat",      "SkateboardPlatform", "SpawnLocation", "TrussPart",       "UnionOperation",
        "VehicleSeat",     "WedgePart"};
    return std::ranges::binary_search(classes, class_name);
}

Property property_of(std::string_view class_name, std::string_view property_name) {
    if (property_name == "Name") return Property::name;
    if (property_name == "Source" && (class_name == "ModuleScript" || class_name == "Script")) return Property::text;
    if (property_name == "Value" && class_name == "StringValue") return Property::text;
    if (property_name == "Value" && class_name == "NumberValue") return Property::number;
    // Studio saves it in lower case, and scripts and Rojo spell it with a capital.
    if ((property_name == "size" || property_name == "Size") && is_part_class(class_name)) return Property::size;
    return Property::other;
}

std::string_view kept_property(std::string_view saved_name) {
    constexpr auto names = std::to_array<std::string_view>(
        {"Anchored", "AttributesSerialize", "CanCollide", "CanQuery", "CFrame", "CharacterAutoLoads", "Color",
         "Disabled", "Enabled", "Material", "Orientation", "PivotOffset", "Position", "PrimaryPart", "RunContext",
         "Shape", "Tags", "Transparency", "Value"});
    if (saved_name == "shape") return "Shape";
    if (saved_name == "Color3uint8") return "Color";
    if (saved_name == "WorldPivotData") return "WorldPivot";
    const auto* const name = std::ranges::find(names, saved_name);
    return name == names.end() ? "" : *name;
}

InstanceId InstanceTree::add(InstanceId parent, Instance instance, const std::string& file) {
    STOCKADE_ASSERT(instance.children.empty());
    instance.depth = (*this)[parent].depth + 1;
    if (instances_.size() > instances_max || instance.depth > instance_depth_max) {
        throw InputError({file, instance.line},
                         instance.depth > instance_depth_max
                             ? fmt::format("instances are nested more than {} deep, the limit", instance_depth_max)
                             : fmt::format("there are more than {} instances, the limit", instances_max),
                         "save BuildingSystem alone as a model, and give that");
    }
    if (files_.back() != file) files_.push_back(file);
    instance.file = static_cast<std::uint32_t>(files_.size() - 1);
    instance.parent = parent;
    const InstanceId id{static_cast<std::uint32_t>(instances_.size())};
    instances_.push_back(std::move(instance));
    (*this)[parent].children.push_back(id);
    return id;
}

std::optional<InstanceId> InstanceTree::child(InstanceId parent, std::string_view name) const {
    for (const InstanceId id : (*this)[parent].children) {
        if ((*this)[id].name == name) return id;
    }
    return std::nullopt;
}

std::optional<InstanceId> InstanceTree::find(InstanceId from, std::string_view path) const {
    for (std::optional<InstanceId> at = from;;) {
        const std::size_t slash = path.find('/');
        at = child(*at, path.substr(0, slash));
        if (!at || slash == std::string_view::npos) return at;
        path.remove_prefix(slash + 1);
    }
}

std::vector<InstanceId> InstanceTree::descendants(InstanceId top) const {
    std::vector<InstanceId> found;
    for (std::vector<InstanceId> pending = {top}; !pending.empty();) {
        const InstanceId id = pending.back();
        pending.pop_back();
        if (id != top) found.push_back(id);
        pending.insert(pending.end(), (*this)[id].children.rbegin(), (*this)[id].children.rend());
    }
    return found;
}

std::string InstanceTree::path_of(InstanceId id) const {
    // Roblox allows a name 100 characters, and a damaged file must not make a path endless.
    constexpr std::size_t name_bytes_max = 400;
    std::string path;
    for (; id != InstanceId::root; id = (*this)[id].parent) {
        STOCKADE_ASSERT((*this)[id].parent < id);
        path.insert(0, (*this)[id].name.substr(0, name_bytes_max) + (path.empty() ? "" : "/"));
    }
    return path;
}

}  // namespace stockade::roblox
