// What stands in a world, by name. Every result is a copy, which later actions leave alone.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace stockade::api {

/// Bad input: a file, a name or a snapshot. The message gives the place, the cause and the way out.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Names are spelt as in the content.
struct Structure {
    std::string label;
    std::string type;
    std::vector<std::string> built;             ///< the parts that stand, in config order
    std::map<std::string, std::int64_t> slots;  ///< how many items each holds; empty ones are left out
    std::map<std::string, double> health;       ///< of each damage zone, in hit points
    bool open = false;                          ///< its gate is
    bool deleting = false;                      ///< it has lost its base, and is about to go

    bool operator==(const Structure&) const = default;
};

struct Tile {
    std::string label;
    std::string type;
    std::int32_t x = 0;  ///< in cells; y is up
    std::int32_t y = 0;
    std::int32_t z = 0;
    std::int32_t rotation = 0;  ///< 0, 90, 180 or 270
    double health = 0;          ///< in hit points

    bool operator==(const Tile&) const = default;
};

struct Verdict {
    std::string reason;  ///< why the action was refused, such as "missing-required"; empty if it was not

    bool accepted() const { return reason.empty(); }
};

/// A view of a world as it is now. Only Stockade implements it, and later releases may add members.
class State {
public:
    virtual std::optional<Structure> structure(std::string_view label) const = 0;
    virtual std::optional<Tile> tile(std::string_view label) const = 0;

    /// These two cost the whole world. They are in the order in which the labels were first used.
    virtual std::vector<Structure> structures() const = 0;
    virtual std::vector<Tile> tiles() const = 0;

    /// How many of each item lie on the ground.
    virtual std::map<std::string, std::int64_t> ground() const = 0;

    /// Of all state, and the same on every platform. It may change with the revision of the rules.
    virtual std::uint64_t hash() const = 0;

    // These cost only the cells around one tile. Lists are in the order in which the labels were first used.

    virtual std::vector<Tile> tiles_in(std::int32_t x, std::int32_t y, std::int32_t z) const = 0;
    /// The tiles that it is connected to. None if it does not stand.
    virtual std::vector<Tile> neighbours(std::string_view label) const = 0;
    /// Whether it stands, and on the terrain itself.
    virtual bool is_grounded(std::string_view label) const = 0;
    /// What placing it would say, for a ghost. Its label may be empty, and its health is ignored.
    virtual Verdict can_place(const Tile& tile) const = 0;

protected:
    ~State() = default;
};

}  // namespace stockade::api
