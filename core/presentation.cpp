#include "core/presentation.hpp"

#include <array>

#include "base/text.hpp"
#include "core/construction/families.hpp"

namespace stockade {
namespace {

using CueKind = Cue::Kind;

constexpr std::string_view outline = "Deployed";

std::string_view animation_for(std::string_view tool) {
    for (const std::string_view digger : {"Pickaxe", "Shovel", "FarmingHoe", "FieldShovel"}) {
        if (equals_ignoring_case(tool, digger)) return "dig";
    }
    if (equals_ignoring_case(tool, "Pliers")) return "interact";
    return equals_ignoring_case(tool, "SledgeHammer") ? "mine" : "assemble";
}

class Presenter {
public:
    explicit Presenter(const World& world) : world_(world) {}

    std::vector<Cue> present() && {
        for (const Event& event : world_.events()) present(event);
        return std::move(cues_);
    }

private:
    void add(CueKind kind, std::string_view subject = {}) { cues_.push_back({kind, label_, subject}); }

    void add(CueKind kind, const Tile& tile) { cues_.push_back({kind, tile.label, world_.content()[tile.type].name}); }

    void present(const Event& event) {
        label_ = event.label;
        const auto type = [&]() -> const StructureType& { return world_.content()[event.type]; };
        const auto slot = [&] { return world_.content().names().slots[type()[event.slot].name]; };
        switch (event.kind) {
            case EventKind::placed: return set_up(*world_.structures().find(label_));
            case EventKind::sheltered:
            case EventKind::gone: return add(CueKind::structure_removed);
            case EventKind::worked:
                return add(CueKind::animation, animation_for(world_.content().names().tools[event.tool]));
            case EventKind::part_built: return change_part(type(), event.part, true);
            case EventKind::part_dismantled:
            case EventKind::part_destroyed:
            case EventKind::part_fell: return change_part(type(), event.part, false);
            case EventKind::gate_opened: return add(CueKind::gate_opening);
            case EventKind::gate_closed: return add(CueKind::gate_closing);
            case EventKind::wire_mounted: return add(CueKind::area_damage_started, slot());
            case EventKind::wire_unmounted: return add(CueKind::area_damage_ended, slot());
            case EventKind::tile_placed: return add(CueKind::tile_placed, *world_.grid().find(label_));
            case EventKind::tile_hit: return add(CueKind::tile_hit, *world_.grid().find(label_));
            case EventKind::tiles_removed:
                for (const Tile& tile : world_.grid().removed())
                    add(tile.label == label_ ? CueKind::tile_removed : CueKind::tile_fell, tile);
                return;
            case EventKind::loaded:
                for (const Structure* structure : world_.structures().by_label()) set_up(*structure);
                for (const Tile& tile : world_.grid().tiles()) add(CueKind::tile_placed, tile);
                return;
            default: return;
        }
    }

    void set_up(const Structure& structure) {
        if (structure.is_shelter()) return;
        label_ = structure.label();
        const StructureType& type = structure.type();
        for (const PartIndex part : type.all_parts) {
            const PartSpec& spec = type.spec_of(part);
            const bool stands = structure.built().contains(part);
            add(stands || (spec.show_on_init && !structure.has_base()) ? CueKind::part_shown : CueKind::part_hidden,
                spec.name);
            if (stands) add(CueKind::collision_added, spec.name);
            show_floor_above(type, part, stands);
        }
        add(structure.has_base() ? CueKind::outline_hidden : CueKind::outline_shown, outline);
        if (structure.open) add(CueKind::gate_opening);
        for (std::size_t slot = 0; slot < type.slots.size(); ++slot) {
            if (!structure.stacks()[slot].mounted) continue;
            add(CueKind::area_damage_started, world_.content().names().slots[type.slots[slot].name]);
        }
        add(CueKind::navmesh_updated);
    }

    void change_part(const StructureType& type, PartIndex part, bool stands) {
        static constexpr std::array<std::string_view, 5> sounds = {"log", "wood", "stairs", "metal", "wire"};
        const PartSpec& spec = type.spec_of(part);
        add(stands ? CueKind::part_shown : CueKind::part_hidden, spec.name);
        add(stands ? CueKind::collision_added : CueKind::collision_removed, spec.name);
        if (spec.is_base) add(stands ? CueKind::outline_hidden : CueKind::outline_shown, outline);
        show_floor_above(type, part, stands);
        add(CueKind::navmesh_updated);
        if (spec.material_type >= 1 && spec.material_type <= std::ssize(sounds))
            add(CueKind::sound, sounds[spec.material_type - 1]);
    }

    void show_floor_above(const StructureType& type, PartIndex part, bool stands) {
        if (type.family != Family::watchtower) return;
        for (const auto& [floor, name] : {std::pair{2, "level_2"}, std::pair{3, "level_3"}}) {
            if (roof_below(type, floor).parts.contains(part))
                add(stands ? CueKind::floor_shown : CueKind::floor_hidden, name);
        }
    }

    const World& world_;
    Label label_{};
    std::vector<Cue> cues_;
};

}  // namespace

std::string_view name_of(Cue::Kind kind) {
    static constexpr std::array<std::string_view, index_of(CueKind::tile_fell) + 1> names = {
        "part-shown",        "part-hidden",  "collision-added", "collision-removed",   "outline-shown",
        "outline-hidden",    "floor-shown",  "floor-hidden",    "navmesh-updated",     "sound",
        "animation",         "gate-opening", "gate-closing",    "area-damage-started", "area-damage-ended",
        "structure-removed", "tile-placed",  "tile-hit",        "tile-removed",        "tile-fell"};
    return names[index_of(kind)];
}

std::vector<Cue> cues_of(const World& world) { return Presenter(world).present(); }

}  // namespace stockade
