#include "core/construction/structure.hpp"

#include <utility>

namespace stockade {

void Structure::reset(Label label, const StructureType& type) {
    Structure site;
    site.label_ = label;
    site.type_ = &type;
    site.stacks_ = std::move(stacks_);
    site.stacks_.assign(type.slots.size(), {});
    site.damage_ = std::move(damage_);
    site.damage_.assign(type.zones.size(), 0);
    *this = std::move(site);
}

std::int64_t Structure::gate_angle(Milliseconds now) const {
    const Milliseconds left = swing_left(now);
    return (open ? gate_swing_time - left : left) * gate_open_degrees * 1000 / gate_swing_time;
}

Hash Structure::hash_from_scratch() const {
    Hash contents = 0;
    for (const PartIndex part : built_) contents += type()[part].key;
    for (const PartIndex part : obstructed_) contents += type()[part].key * obstacle_weight;
    for (std::size_t slot = 0; slot < stacks_.size(); ++slot)
        contents += type().slots[slot].key * weight_of(stacks_[slot]);
    for (std::size_t zone = 0; zone < damage_.size(); ++zone) {
        contents += type().zones[zone].key * static_cast<Hash>(damage_[zone]);
    }
    return hash_with(contents);
}

}  // namespace stockade
