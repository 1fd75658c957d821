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
#include "replay/log.hpp"

namespace stockade::viewer {

class StructureTracks {
public:
    explicit StructureTracks(WorldSetup setup) : setup_(std::move(setup)) {}

    /// Takes every structure as it now is.
    void record_all(const StateView& state, std::uint64_t step);
    /// Takes what the step just taken changed, and returns the number of the structure that it is about, if any.
    std::optional<std::size_t> record(const StateView& state, const Step& taken, const StepResult& result,
                                      std::span<const Label> touched, std::uint64_t step);

    /// Sets `types`, `states` and `structures`.
    void write(Json& json, const Labels& labels) const;

private:
    struct Track {
        std::size_t number = 0;
        Json changes = Json::array();
        std::optional<std::size_t> state;  ///< none while it is gone
        std::array<double, 2> position_sum{};
        double sightings = 0;
    };

    void record_one(const StateView& state, Label label, std::uint64_t step, PartSet fallen = {});
    std::size_t number_of_type(const StructureType& type);
    std::size_t number_of_state(Json state);

    WorldSetup setup_;
    LabelMap<Track> tracks_;
    Json types_ = Json::array();
    std::map<TypeIndex, std::size_t> type_numbers_;
    Json states_ = Json::array();
    std::map<std::string, std::size_t> state_numbers_;  ///< by their text: long logs pass through few states
};

}  // namespace stockade::viewer
