// What a target lists beside structures and tiles, for the page: a script's items, and the game's own values.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>

#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "properties/state/state_view.hpp"

namespace stockade::viewer {

class ItemTracks {
public:
    void record_all(const StateView& state, std::uint64_t step);
    void record(const StateView& state, const Action& action, std::span<const Label> touched, std::uint64_t step);

    /// Sets `items`. The values that belong to no label are an item with no name.
    void write(Json& json, const Labels& labels) const;

private:
    struct Track {
        std::string type;
        Json changes = Json::array();
    };

    void record_one(const StateView& state, std::optional<Label> label, std::uint64_t step, bool is_named);

    std::map<std::optional<Label>, Track> tracks_;
};

}  // namespace stockade::viewer
