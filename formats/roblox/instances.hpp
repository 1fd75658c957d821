// A place or a model as a tree, with only the properties that building code uses.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/input_error.hpp"

namespace stockade::roblox {

constexpr std::size_t instances_max = 2'000'000;
constexpr std::uint32_t instance_depth_max = 1000;

enum class InstanceId : std::uint32_t { root };

using Size = std::array<double, 3>;

/// Another instance of the same file, by its `referent`.
struct Reference {
    std::string referent;
};

/// A list is a vector, a colour from 0 to 1, or the 12 components of a CFrame.
using PropertyValue = std::variant<bool, double, std::string, std::vector<double>, Reference>;

struct Instance {
    std::string class_name;
    std::string name;
    std::string text;            ///< a script's `Source`, or a StringValue's `Value`
    double number = 0;           ///< a NumberValue's `Value`
    std::optional<Size> size;    ///< a part's, in studs
    std::int32_t line = 0;       ///< in its file, if that is XML
    bool is_whole_file = false;  ///< a module whose lines are those of its file
    bool is_partial = false;     ///< a Rojo project leaves its other children, or its properties, to the place
    std::string referent;
    /// Those of `kept_property`, and attributes as "@NAME".
    std::vector<std::pair<std::string, PropertyValue>> properties;

    // The tree sets these.
    std::uint32_t file = 0;
    std::uint32_t depth = 0;
    InstanceId parent{};
    std::vector<InstanceId> children;
};

enum class Property : std::uint8_t { other, name, text, number, size };

/// Which of an Instance's members a property goes to.
Property property_of(std::string_view class_name, std::string_view property_name);

/// The name under which scripts know a saved property that is kept for them; empty for any other.
std::string_view kept_property(std::string_view saved_name);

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
    /// Whether readers are to keep the properties that only running scripts need.
    bool keeps_properties = false;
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
