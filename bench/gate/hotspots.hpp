// Which functions cost more in the new version.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace stockade::gate {

/// What one function costs by itself.
struct Hotspot {
    double cost = 0;
    std::string file;       ///< empty if unknown
    std::int32_t line = 0;  ///< 0 if unknown
};

/// By the function's name, since its file and its line may differ between two versions.
using Hotspots = std::map<std::string, Hotspot>;

struct Rise {
    std::string function;
    Hotspot in_new;
    double base_cost = 0;

    double amount() const { return in_new.cost - base_cost; }
};

/// The few that explain most of it, the largest first.
std::vector<Rise> rises_between(const Hotspots& base, const Hotspots& candidate);

}  // namespace stockade::gate
