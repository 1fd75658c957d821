// Load content, play on it, and record the game. Bad input is an Error; a refused action is only a Verdict.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <stockade/state.hpp>

namespace stockade::api {

struct ContentOptions {
    /// Mod folders, configs, PBOs, tile tables, a heightmap, a `cfgGameplay.json`: loaded in order.
    std::vector<std::filesystem::path> paths{};
    /// "standard" or "dayz-1.29". By default the latter once a DayZ config is loaded, as on the command line.
    std::string rules{};
    /// Whether the built-in content comes first.
    bool stock = true;
};

/// A place in the grid's world, in studs, and a turn about the vertical.
struct Pose {
    double x = 0;
    double y = 0;
    double z = 0;
    std::int32_t degrees = 0;

    bool operator==(const Pose&) const = default;
};

/// The cell that holds a place, and the nearest quarter turn: the numbers of a `tile` action. Its other members are
/// empty.
Tile snap(const Pose& pose);

/// Content and a rule set. It never changes, copies are cheap, and any number of worlds and threads may share it.
class Content {
public:
    explicit Content(const ContentOptions& options = {});

    /// The slips in its files that were read past, each ready to print.
    const std::vector<std::string>& warnings() const;
    /// Where a tile's model goes, from the asset offset and the starting rotation of its type.
    Pose asset_pose(const Tile& tile) const;

private:
    friend class World;
    struct Impl;
    std::shared_ptr<const Impl> impl_;
};

struct Verdict {
    std::string reason;  ///< why the action was refused, such as "missing-required"; empty if it was not

    bool accepted() const { return reason.empty(); }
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
