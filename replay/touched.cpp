#include "replay/touched.hpp"

#include <algorithm>

namespace stockade {

std::vector<Label> labels_touched_by(const Action& action, const World& world) {
    std::vector<Label> touched;
    if (uses(action.verb, field::label)) touched.push_back(action.label);
    for (const Event& event : world.events()) {
        if (has_label(event.kind)) touched.push_back(event.label);
        if (event.kind != EventKind::tiles_removed) continue;
        for (const Tile& tile : world.grid().removed()) touched.push_back(tile.label);
    }
    std::ranges::sort(touched);
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    return touched;
}

}  // namespace stockade
