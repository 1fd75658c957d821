// Between the installed headers' values and the core's. Each mistake of a host's is an InputError.
#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include <fmt/core.h>
#include <stockade/state.hpp>

#include "base/input_error.hpp"
#include "core/action.hpp"
#include "core/content.hpp"
#include "core/verdict.hpp"
#include "formats/words.hpp"

namespace stockade::api {

template <class Id>
Id id_called(std::string_view name, const NameTable<Id>& table) {
    if (const std::optional<Id> id = table.find(name)) return *id;
    throw InputError({}, fmt::format("there is no {} \"{}\"", table.kind(), name), suggestion(name, table.all()));
}

inline Verdict public_verdict(stockade::Verdict verdict) {
    return verdict == stockade::Verdict::accepted ? Verdict{} : Verdict{std::string(name_of(verdict))};
}

/// All but its label.
inline stockade::Action placement_of(const Tile& tile, const stockade::Content& content) {
    if (tile.rotation % 90 != 0) {
        throw InputError({}, fmt::format("a tile cannot be turned by {} degrees", tile.rotation),
                         "give a multiple of 90, as `snap` does");
    }
    return {.verb = Verb::tile,
            .tile_type = id_called(tile.type, content.names().tile_types),
            .rotation = id_at<Rotation>(tile.rotation / 90 & 3),
            .cell = {tile.x, tile.y, tile.z}};
}

/// `what` is for the message.
inline std::int64_t thousandths_within(double number, double least, double most, std::string_view what) {
    if (number >= least && number <= most) return std::llround(number * 1000);
    throw InputError({}, fmt::format("{} is {}", what, number),
                     fmt::format("make it a number from {} to {}", least, most));
}

}  // namespace stockade::api
