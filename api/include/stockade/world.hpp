// Load content, play on it, and record the game. Bad input is an Error; a refused action is only a Verdict.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <stockade/state.hpp>

namespace stockade::api {

/// A row of a tile table. docs/grid.md says what the masks mean.
struct TileType {
    std::string name{};
    std::uint16_t occupancy = 0;
    std::uint32_t connectivity = 0;
    double health = 100;
    std::array<double, 3> asset_offset{};  ///< of its model from the cell's centre, in studs
    std::int32_t starting_rotation = 0;    ///< of its model, in degrees
};

struct ContentOptions {
    /// Mod folders, configs, PBOs, Roblox projects, tile tables, a heightmap, a `cfgGameplay.json`: loaded in order.
    std::vector<std::filesystem::path> paths{};
    /// "standard" or "dayz-1.29". By default the latter once a DayZ config is loaded, as on the command line.
    std::string rules{};
    /// Whether the built-in content comes first.
    bool stock = true;
    /// They come last, and each replaces an earlier type of its name.
    std::vector<TileType> tile_types{};
    /// The cell of `tile_types`, in studs.
    double cell_width = 20;
    double cell_height = 16;
    /// The height in studs at which a heightmap is imported.
    std::uint32_t terrain_height = 256;
};

/// A place in the grid's world, in studs, and a turn about the vertical.
struct Pose {
    double x = 0;
    double y = 0;
    double z = 0;
    std::int32_t degrees = 0;

    bool operator==(const Pose&) const = default;
};

/// The cell of 20 by 16 studs that holds a place, and the nearest quarter turn. The tile's other members are empty.
Tile snap(const Pose& pose);

/// Content and a rule set. It never changes, copies are cheap, and any number of worlds and threads may share it.
class Content {
public:
    explicit Content(const ContentOptions& options = {});

    /// The slips in its files that were read past, each ready to print.
    const std::vector<std::string>& warnings() const;
    /// As the free function, in this content's own cells.
    Tile snap(const Pose& pose) const;
    /// Where a tile's model goes, from the asset offset and the starting rotation of its type.
    Pose asset_pose(const Tile& tile) const;

private:
    friend class World;
    struct Impl;
    std::shared_ptr<const Impl> impl_;
};

/// Something for the host to show or play. docs/embedding.md lists the kinds and their subjects.
struct Cue {
    std::string kind;
    std::string label;
    std::string subject;

    bool operator==(const Cue&) const = default;
};

/// The simulation. Its state follows from its content and its actions alone. One thread at a time may use it.
class World {
public:
    explicit World(const Content& content);
    /// Carries on from `snapshot()` of a world with the same content.
    World(const Content& content, std::string_view snapshot);
    /// A world that was moved from can only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Takes one action in the words of a scenario, such as "build f base Shovel". A line that cannot be read is an
    /// Error, and changes nothing.
    Verdict apply(std::string_view action);

    // The actions `tile`, `hit` and `remove`, with nothing to parse. A label that was never placed is an Error.

    /// The tile's health is ignored: it gets its type's.
    Verdict place(const Tile& tile);
    Verdict hit(std::string_view label, double hit_points);
    Verdict remove(std::string_view label);

    /// It follows the world, and lasts as long.
    const State& state() const;
    /// What the last action gives the host to show and play, in order.
    std::vector<Cue> cues() const;
    /// How far a gate has swung open by now, from 0 to 100 degrees; 0 if there is none.
    double gate_degrees(std::string_view label) const;
    /// The parts under a main part that a player, counted from 1, could build now: the game's action variants.
    /// An empty `tool` is bare hands.
    std::vector<std::string> buildable(std::string_view label, std::string_view main_part, std::string_view tool,
                                       int player = 1) const;

    /// All state and all labels, with a checksum.
    std::string snapshot() const;

    /// Writes a binary log of all that happens from now on, replacing the file, and finishes any earlier recording.
    /// If a write fails, `apply` throws after its action took effect, and the recording ends with what was written.
    void start_recording(const std::filesystem::path& log);
    /// Makes the steps so far outlive this process. Without it, a crash loses at most the last 4,096.
    void flush_recording();
    /// Ends the log, and waits until it is on the disk. An unfinished log replays with a warning.
    void finish_recording();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace stockade::api
