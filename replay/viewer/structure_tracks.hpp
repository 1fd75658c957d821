// Each structure's states over a stretch of a log, for the page.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "core/label_map.hpp"
#include "properties/black_box/played_step.hpp"
#include "replay/log.hpp"

namespace stockade::viewer {

class StructureTracks {
public:
    /// Takes every structure as it now is.
    void record_all(const World& world, std::uint64_t step);
    /// Takes what the step just taken changed, and returns the number of the structure that it is about, if any.
    std::optional<std::size_t> record(const World& world, const Step& taken, std::uint64_t step);
    /// The same on another engine, which now lists this. `placements` has the last accepted `tile` or `place` of each
    /// label.
    std::optional<std::size_t> record(const PlayedStep& played, const Listing& listing,
                                      const LabelMap<Action>& placements, const Content& content, std::uint64_t step);

    /// Sets `types`, `states` and `structures`.
    void write(Json& reel, const Labels& labels) const;

private:
    struct Track {
        std::size_t number = 0;
        Json changes = Json::array();
        std::optional<std::size_t> state;  ///< none while it is gone
        std::array<double, 2> position_sum{};
        double sightings = 0;
    };

    void record_one(const World& world, Label label, std::uint64_t step, PartSet fallen = {});
    /// `state` is none for a structure that is gone.
    void record_state(Label label, std::optional<std::size_t> state, std::uint64_t step, PartSet fallen);
    std::size_t number_of_type(const StructureType& type);
    std::size_t number_of_state(Json state);

    LabelMap<Track> tracks_;
    Json types_ = Json::array();
    std::map<TypeIndex, std::size_t> type_numbers_;
    Json states_ = Json::array();
    std::map<std::string, std::size_t> state_numbers_;  ///< by their text: long logs pass through few states
};

}  // namespace stockade::viewer
