// What a Roblox project holds of the building kit beside its tile table, for the lints.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "base/input_error.hpp"

namespace stockade {

constexpr const char* object_type_child = "ObjectType";
constexpr const char* starting_rotation_child = "StartingRotation";

struct TileAsset {
    struct Child {
        std::string name;
        std::string class_name;
    };

    std::string name;
    std::string path;  ///< of the instance
    SourceLocation where;
    std::string class_name;
    bool is_part = false;
    std::optional<std::array<double, 3>> size;
    std::vector<Child> children;
    std::optional<std::string> object_type;   ///< if its child is there, and of the right class
    std::optional<double> starting_rotation;  ///< likewise

    bool has_usable_rotation() const { return starting_rotation && std::abs(*starting_rotation) <= 1e6; }
};

struct Kit {
    std::vector<std::string> types;  ///< of its tile table; none if it has no table
    std::string assets_path;         ///< empty if its assets are not at hand
    std::vector<TileAsset> assets;
    bool is_judged = false;
};

}  // namespace stockade
