// From merged configs to the structures, tools and slots that they define.
//
// A few keys of our own say what the game keeps in scripts and models: `stockadeKit`, `stockadeFamily` and
// `StockadeSlots` on a type, `stockadeCorners[]` on a part, and `stockadeItem` on a slot.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/content_spec.hpp"
#include "formats/config/class_tree.hpp"

namespace stockade::config {

/// The class that each Family is named after.
constexpr std::array<std::string_view, 5> family_names = {"plain", "Fence", "Watchtower", "ShelterSite",
                                                          "TerritoryFlag"};

/// What the config says of a structure beyond its StructureSpec.
struct ResolvedType {
    const Entry* entry = nullptr;
    std::vector<const Entry*> parts;
    std::vector<const Entry*> slots;  ///< null for one that `CfgSlots` lacks
    bool is_judged = false;           ///< a judged config defines it, or patches something that it is made from
    bool is_abstract = false;         ///< `scope = 0`: it exists only to be inherited
};

struct Resolved {
    ContentSpec spec;
    std::vector<ResolvedType> types;  ///< one for each of `spec.structures`
};

Resolved resolve(const Entry& root, std::vector<Diagnostic>& warnings);

/// The names of a class and its ancestors, nearest first. The last may be one that no config defines.
std::vector<std::string_view> lineage_of(const Entry& entry);

}  // namespace stockade::config
