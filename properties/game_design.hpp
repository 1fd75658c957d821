// What kind of game an engine is, as its reply to `describe` says.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ids.hpp"

namespace stockade {

/// Both ends belong to it.
struct Bounds {
    std::int32_t least = 0;
    std::int32_t most = 0;

    bool contains(std::int64_t number) const { return number >= least && number <= most; }
};

/// A verb that the engine adds, sent as `do NAME WORD…`.
struct DeclaredVerb {
    struct Parameter {
        enum class Kind : std::uint8_t { label, type, cell, number, word };

        Kind kind = Kind::label;
        Bounds numbers;
        std::vector<std::string> words;
    };

    std::string name;
    std::vector<Parameter> parameters;
};

/// With nothing said, it is a game of one player in which what loses its support falls.
struct GameDesign {
    bool never_falls = false;
    bool replaces = false;
    bool settles = false;
    bool may_overlap = false;
    bool is_stricter_to_place = false;
    bool has_owners = false;
    std::array<std::optional<Bounds>, 3> bounds;  ///< along x, y and z
    std::int32_t turn = 90;
    std::uint32_t players = 0;          ///< 0 if it did not say, and then requests name no player
    std::map<std::string, Cell> sizes;  ///< by type
    std::vector<std::string> wallets;
    std::vector<DeclaredVerb> verbs;

    std::optional<std::int32_t> ground() const { return bounds[1] ? std::optional(bounds[1]->least) : std::nullopt; }
    bool is_in_bounds(Cell cell) const;
    /// Null if it was not declared.
    const Cell* size_of(const std::string& type) const;
};

/// The axes of a cell, in the order of `GameDesign::bounds`.
constexpr std::array<std::int32_t Cell::*, 3> cell_axes = {&Cell::x, &Cell::y, &Cell::z};

/// `types` are those of `hello`. Throws InputError.
GameDesign read_design(std::string_view description, std::span<const std::string> types);

}  // namespace stockade
