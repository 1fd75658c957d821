// The names in an unbinarised (MLOD) `.p3d` model, and the animations that `model.cfg` gives it.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "core/content_spec.hpp"
#include "formats/config/class_tree.hpp"

namespace stockade {

constexpr std::size_t model_bytes_max = 256 * mebibyte;

/// Names are in lower case. A selection that selects nothing is left out.
struct Model {
    using Selections = std::set<std::string, std::less<>>;

    Selections visible;                       ///< in any LOD that is drawn
    Selections geometry;                      ///< what players collide with
    std::optional<Selections> view_geometry;  ///< what they aim at; the game falls back on `geometry`
    std::map<std::string, ModelPoint, std::less<>> memory_points;
};

inline bool is_binarised_model(std::string_view bytes) { return bytes.starts_with("ODOL"); }

/// Nothing for a model that is binarised, or in a form older than P3DM. Throws InputError.
std::optional<Model> read_model(std::string_view bytes, const std::string& file);

/// Names are in lower case.
struct ModelAnimation {
    std::string name;
    std::string source;
    std::string selection;
    bool spans_0_to_1 = true;
    SourceLocation where;
};

/// The animations that a `model.cfg` gives the model of that name; nothing if it has no class for it.
std::optional<std::vector<ModelAnimation>> animations_of(const config::Entry& root, std::string_view model_name);

}  // namespace stockade
