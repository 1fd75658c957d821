#include "properties/state/state_view.hpp"

#include <algorithm>

#include "properties/state/in_names.hpp"

namespace stockade {

std::vector<Label> WorldView::labels() const {
    std::vector<Label> labels;
    for (const Structure& each : world_.structures().all()) labels.push_back(each.label());
    for (const Tile& each : world_.grid().tiles()) labels.push_back(each.label);
    std::ranges::sort(labels);
    return labels;
}

std::optional<PlainStructure> WorldView::structure(Label label) const {
    const Structure* const found = world_.structures().find(label);
    return found == nullptr ? std::nullopt : std::optional(in_names(*found));
}

PlainGround WorldView::ground() const { return in_names(world_.ground(), world_.content()); }

std::vector<Label> labels_touched_by(const Action& action, const World& world) {
    std::vector<Label> touched;
    if (uses(action.verb, field::label)) touched.push_back(action.label);
    for (const Event& event : world.events()) {
        if (has_label(event.kind)) touched.push_back(event.label);
        if (event.kind != EventKind::tiles_removed) continue;
        for (const Tile& tile : world.grid().removed()) touched.push_back(tile.label);
    }
    return in_order_and_once(std::move(touched));
}

}  // namespace stockade
