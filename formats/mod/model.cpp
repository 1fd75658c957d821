#include "formats/mod/model.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/assert.hpp"
#include "base/byte_reader.hpp"
#include "base/text.hpp"
#include "base/text_encoding.hpp"
#include "formats/config/numbers.hpp"
#include "formats/config/values.hpp"

namespace stockade {
namespace {

constexpr std::uint64_t point_bytes = 16;
constexpr std::uint64_t normal_bytes = 12;
constexpr std::uint64_t face_bytes = 72;  // before its texture and its material

// A LOD's resolution says what it is for.
constexpr float drawn_resolution_end = 1e4F;
constexpr float geometry_resolution = 1e13F;
constexpr float memory_resolution = 1e15F;
constexpr float view_geometry_resolution = 6e15F;

struct Lod {
    float resolution = 0;
    std::size_t points_position = 0;
    std::map<std::string, std::optional<std::size_t>> selections;  // each with its first point, if it has one

    bool is(float kind) const { return std::abs(resolution / kind - 1) < 1e-3F; }
};

/// The engine's first editors wrote these, as the LODs of an MLOD model or as a whole file.
bool is_old_form(std::string_view bytes) { return bytes.starts_with("SP3X") || bytes.starts_with("SP3D"); }

Lod read_lod(ByteReader& bytes) {
    if (bytes.take(4) != "P3DM") bytes.fail("a LOD is not in the P3DM form");
    bytes.take(8);  // the version
    const std::uint32_t points = bytes.word();
    const std::uint32_t normals = bytes.word();
    const std::uint32_t faces = bytes.word();
    bytes.word();
    Lod lod{.points_position = bytes.position()};
    bytes.take(points * point_bytes + normals * normal_bytes);
    for (std::uint32_t face = 0; face < faces; ++face) {
        bytes.take(face_bytes);
        bytes.text();
        bytes.text();
    }
    if (bytes.take(4) != "TAGG") bytes.fail("a LOD has no tags");
    for (std::string_view name; name != "#EndOfFile#";) {
        bytes.byte();
        name = bytes.text();
        // A selection is a weight for each point, and then one for each face.
        const std::size_t first = bytes.take(bytes.word()).find_first_not_of('\0');
        if (name.starts_with('#') || first == std::string_view::npos) continue;
        lod.selections.emplace(to_lower(decode_text(std::string(name))),
                               first < points ? std::optional(first) : std::nullopt);
    }
    lod.resolution = bytes.real();
    return lod;
}

ModelPoint point_at(ByteReader bytes, std::uint64_t position) {
    bytes.seek(position);
    ModelPoint point{};
    for (std::int32_t& millimetres : point) {
        const double metres = bytes.real();
        if (!(std::abs(metres) < 1e6)) bytes.fail("a memory point is nowhere near the model");
        millimetres = static_cast<std::int32_t>(std::lround(metres * 1000));
    }
    return point;
}

void add_lod(Model& model, const Lod& lod, const ByteReader& bytes) {
    Model::Selections* names = nullptr;
    if (lod.resolution < drawn_resolution_end) names = &model.visible;
    if (lod.is(geometry_resolution)) names = &model.geometry;
    if (lod.is(view_geometry_resolution)) names = &model.view_geometry.emplace();
    for (const auto& [name, point] : lod.selections) {
        if (names != nullptr) names->insert(name);
        if (point && lod.is(memory_resolution)) {
            STOCKADE_ASSERT(lod.points_position + (*point + 1) * point_bytes <= bytes.position());
            model.memory_points.emplace(name, point_at(bytes, lod.points_position + *point * point_bytes));
        }
    }
}

}  // namespace

std::optional<Model> read_model(std::string_view bytes, const std::string& file) {
    if (is_binarised_model(bytes) || is_old_form(bytes)) return std::nullopt;
    if (!bytes.starts_with("MLOD"))
        throw InputError({file}, "this is not a P3D model", "save it again from Object Builder");
    ByteReader reader(bytes, file, "model", "save it again from Object Builder");
    reader.take(8);
    Model model;
    for (std::uint32_t left = reader.word(); left > 0; --left) {
        if (is_old_form(bytes.substr(reader.position()))) return std::nullopt;
        add_lod(model, read_lod(reader), reader);
    }
    return model;
}

std::optional<std::vector<ModelAnimation>> animations_of(const config::Entry& root, std::string_view model_name) {
    const config::Entry& model = root.at({"CfgModels", model_name});
    if (!model.is_class()) return std::nullopt;
    std::vector<ModelAnimation> animations;
    for (const config::Entry* entry : model.at({"Animations"}).classes()) {
        const auto name = [&](std::string_view key) { return to_lower(config::text_of(*entry, key)); };
        const auto is = [&](std::string_view key, double usual) {
            return config::evaluate_number(config::text_of(*entry, key)).value_or(usual) == usual;
        };
        animations.push_back({to_lower(entry->name()), name("source"), name("selection"),
                              is("minValue", 0) && is("maxValue", 1), entry->place().location()});
    }
    return animations;
}

}  // namespace stockade
