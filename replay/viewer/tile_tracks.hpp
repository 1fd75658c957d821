// When each tile stood over a stretch of a log, for the page.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "core/label_map.hpp"
#include "properties/state/state_view.hpp"
#include "replay/log.hpp"

namespace stockade::viewer {

class TileTracks {
public:
    /// Takes every tile as it now is.
    void record_all(const StateView& state, std::uint64_t step);
    /// Takes what the step just taken changed, and returns the cell that it is about, if any.
    std::optional<Cell> record(const StateView& state, const Action& action, std::span<const Label> touched,
                               std::uint64_t step);

    /// Sets `shapes`, `tiles` and `ground`. Of too many tiles it keeps those nearest to what happens at `opening`.
    void write(Json& json, const WorldSetup& setup, const Labels& labels, std::uint64_t opening) const;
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

    /// Null if no tile stands under the label.
    Stretch* open_stretch(Label label);
    /// `end` is how the tile went, if it has.
    void record_one(const StateView& state, Label label, std::uint64_t step, End end);
    std::vector<const Stretch*> stretches_to_write(std::uint64_t opening) const;

    std::vector<Stretch> stretches_;
    LabelMap<std::optional<std::size_t>> open_stretches_;
    std::vector<std::pair<std::uint64_t, Cell>> cells_by_step_;
    std::optional<std::uint64_t> full_since_;
};

Json to_json(Cell cell);

}  // namespace stockade::viewer
