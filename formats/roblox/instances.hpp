// A place or a model as a tree, with only the properties that a building kit uses.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.hpp"

namespace stockade::roblox {

constexpr std::size_t instances_max = 2'000'000;
constexpr std::uint32_t instance_depth_max = 1000;

enum class InstanceId : std::uint32_t { root };

using Size = std::array<double, 3>;

struct Instance {
    std::string class_name;
    std::string name;
    std::string text;            ///< a ModuleScript's `Source`, or a StringValue's `Value`
    double number = 0;           ///< a NumberValue's `Value`
    std::optional<Size> size;    ///< a part's, in studs
    std::int32_t line = 0;       ///< in its file, if that is XML
    bool is_whole_file = false;  ///< a module whose lines are those of its file

    // The tree sets these.
    std::uint32_t file = 0;
    std::uint32_t depth = 0;
    InstanceId parent{};
    std::vector<InstanceId> children;
};

enum class Property : std::uint8_t { other, name, text, number, size };

/// Which of an Instance's members a property goes to.
Property property_of(std::string_view class_name, std::string_view property_name);

/// Whether the class is a BasePart.
bool is_part_class(std::string_view class_name);

/// The root stands for the game, or for wherever a model is put.
class InstanceTree {
public:
    InstanceTree() : instances_(1), files_(1) {}

    /// Throws InputError at the limits.
    InstanceId add(InstanceId parent, Instance instance, const std::string& file);

    Instance& operator[](InstanceId id) { return instances_.at(static_cast<std::size_t>(id)); }
    const Instance& operator[](InstanceId id) const { return instances_.at(static_cast<std::size_t>(id)); }
    std::size_t size() const { return instances_.size(); }

    /// The first child of that name.
    std::optional<InstanceId> child(InstanceId parent, std::string_view name) const;
    /// `path` is names joined by "/".
    std::optional<InstanceId> find(InstanceId from, std::string_view path) const;
    /// Everything under `top`, each before its children.
    std::vector<InstanceId> descendants(InstanceId top = InstanceId::root) const;

    std::string path_of(InstanceId id) const;
    SourceLocation location_of(InstanceId id) const { return {files_[(*this)[id].file], (*this)[id].line}; }

private:
    std::vector<Instance> instances_;
    std::vector<std::string> files_;
};

}  // namespace stockade::roblox
