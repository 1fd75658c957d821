// What a game's scripts have done, counted exactly, and in which functions.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "core/ids.hpp"

namespace stockade {

enum class Meter : std::uint8_t { operations, client_operations, remote_calls, syncs, bytes_saved };

constexpr std::array<std::string_view, 5> meter_names = {"operations", "operations on clients", "remote calls", "syncs",
                                                         "bytes saved"};

constexpr std::string_view name_of(Meter meter) { return meter_names[index_of(meter)]; }

struct WorkSite {
    Meter meter = Meter::operations;
    std::string function;
    bool is_the_users = false;
    std::string file;
    std::int32_t line = 0;

    auto operator<=>(const WorkSite&) const = default;
};

using Work = std::map<WorkSite, std::uint64_t>;

}  // namespace stockade
