#include "bench/gate/hotspots.hpp"

#include <algorithm>
#include <functional>

namespace stockade::gate {

std::vector<Rise> rises_between(const Hotspots& base, const Hotspots& candidate) {
    constexpr std::size_t rises_max = 5;
    constexpr double share_of_the_largest_min = 0.02;
    std::vector<Rise> rises;
    for (const auto& [function, hotspot] : candidate) {
        const auto before = base.find(function);
        const Rise rise{function, hotspot, before == base.end() ? 0 : before->second.cost};
        if (rise.amount() > 0) rises.push_back(rise);
    }
    std::ranges::stable_sort(rises, std::greater(), &Rise::amount);
    while (rises.size() > rises_max ||
           (!rises.empty() && rises.back().amount() < share_of_the_largest_min * rises.front().amount()))
        rises.pop_back();
    return rises;
}

}  // namespace stockade::gate
