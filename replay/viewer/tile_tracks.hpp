// When each tile stood over a stretch of a log, for the page.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "core/label_map.hpp"
#include "properties/black_box/played_step.hpp"
#include "replay/log.hpp"

namespace stockade::viewer {

class TileTracks {
public:
    /// Takes every tile as it now is.
    void record_all(const Grid& grid, std::uint64_t step);
    /// Takes what the step just taken changed, and returns the cell that it is about, if any.
    std::optional<Cell> record(const World& world, const Action& action, std::uint64_t step);
    /// The same on another engine. `placements` has the last accepted `tile` or `place` of each label.
    std::optional<Cell> record(const PlayedStep& played, const LabelMap<Action>& placements, const Content& content,
                               std::uint64_t step);

    /// Sets `shapes`, `tiles` and `ground`. Of too many tiles it keeps those nearest to what happens at `opening`.
    void write(Json& reel, const WorldSetup& setup, const Labels& labels, std::uint64_t opening) const;
    /// What `write` leaves out, in words.
    std::optional<std::string> omission() const;

private:
    enum class End : std::uint8_t { not_yet, changed, removed, fell };

    /// The steps for which a tile stood unchanged.
    struct Stretch {
        Tile tile;
        End end = End::not_yet;
        std::uint64_t from = 0;
        std::uint64_t until = 0;
    };

    void open(const Tile& tile, std::uint64_t step);
    void close(Label label, std::uint64_t step, End end);
    std::vector<const Stretch*> stretches_to_write(std::uint64_t opening) const;

    std::vector<Stretch> stretches_;
    LabelMap<std::optional<std::size_t>> open_stretches_;
    std::vector<std::pair<std::uint64_t, Cell>> cells_by_step_;
    std::optional<std::uint64_t> full_since_;
};

Json to_json(Cell cell);

}  // namespace stockade::viewer
