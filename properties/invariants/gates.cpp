// gate-exception, and no-script-error, which only a gate can break.
#include <algorithm>

#include <fmt/core.h>

#include "properties/invariants/factories.hpp"
#include "properties/invariants/spec_tables.hpp"

namespace stockade {
namespace {

struct GateTable {
    explicit GateTable(const StructureSpec& spec)
        : frames(gate_frames(spec)), gates(parts_where(spec, [](const PartSpec& part) { return part.is_gate; })) {}

    PartSet frames;
    PartSet gates;
};

class GateException : public Invariant {
public:
    explicit GateException(const WorldSetup& setup)
        : Invariant(
              {.events = {EventKind::part_fell, EventKind::gate_spared, EventKind::gate_opened, EventKind::gate_locked},
               .parts = true}),
          tables_(setup) {}

    // Only a plain action has these events, so they are all about one structure.
    void check_step(const AppliedStep& step) override {
        const Structure* structure = step.world.structures().find(step.action.label);
        if (structure == nullptr || structure->is_being_deleted()) return;
        check_parts(step, *structure, {});
        if (std::ranges::count(step.events, EventKind::part_fell, &Event::kind) > 0)
            check_fallen_gate(step, *structure);

        const GateTable& table = tables_[*structure];
        PartSet standing = structure->built();
        for (const Event& event : step.events) standing.insert(removes_part(event.kind) ? event.part : PartIndex::none);
        PartSet script_failed_on;
        for (const Event& event : step.events) {
            if (event.kind == EventKind::script_failed) script_failed_on.insert(event.part);
            const bool is_shielded = table.gates.contains(event.part) && standing.intersects(table.frames);
            if (event.kind == EventKind::part_fell && is_shielded && !script_failed_on.contains(event.part)) {
                accuse(*structure, event.part, "fell in a cascade although a frame stood");
            }
            if (event.kind == EventKind::gate_spared && !is_shielded) {
                accuse(*structure, event.part, "was spared by a cascade although no frame stood");
            }
            if (removes_part(event.kind)) standing.erase(event.part);
        }
    }

    void check_parts(const AppliedStep& step, const Structure& structure, PartSet /*changed*/) override {
        if (!structure.open && !structure.has_lock()) return;
        const PartIndex gate = tables_[structure].gates.first();
        if (structure.built().contains(gate) || is_as_in_the_game(step, structure, gate)) return;
        report(culprit(structure, gate), [&] {
            Explanation explanation{
                fmt::format("the gate is {} although its part does not stand", structure.open ? "open" : "locked")};
            if (loads(step.action.verb) || structure.type().spec->follows_scripts(step.world.rules())) {
                explanation.fix = "give the gate part an id of its own, from 1 to 93, so that it outlasts a restart";
            }
            return explanation;
        });
    }

private:
    /// The game leaves any gate open and locked when it is destroyed directly, so only one that a restart can take
    /// away is a fault of the content.
    static bool is_as_in_the_game(const AppliedStep& step, const Structure& structure, PartIndex gate) {
        const StructureSpec& spec = *structure.type().spec;
        if (!spec.follows_scripts(step.world.rules()) || gate == PartIndex::none) return false;
        const std::int32_t id = element_at(spec.parts, gate).id;
        return has_sync_bit(id) && std::ranges::count(spec.parts, id, &PartSpec::id) == 1;
    }

    void check_fallen_gate(const AppliedStep& step, const Structure& structure) {
        const PartIndex gate = tables_[structure].gates.first();
        const auto is_its_fall = [&](const Event& event) {
            return event.kind == EventKind::part_fell && event.part == gate;
        };
        if ((structure.open || structure.has_lock()) && std::ranges::any_of(step.events, is_its_fall)) {
            accuse(structure, gate, "fell in a cascade, and is still open or locked");
        }
    }

    void accuse(const Structure& structure, PartIndex part, std::string_view what) {
        report(culprit(structure, part),
               [&] { return Explanation{fmt::format("{} {}", quoted_part(structure.type(), part), what)}; });
    }

    SpecTables<GateTable> tables_;
};

class NoScriptError : public Invariant {
public:
    NoScriptError() : Invariant({.events = {EventKind::script_failed}}) {}

    void check_step(const AppliedStep& step) override {
        for (const Event& event : step.events) {
            if (event.kind != EventKind::script_failed) continue;
            const StructureType& type = step.world.content()[event.type];
            report(culprit(event.label, type, event.part), [&] {
                const bool has_lower = type.part_called("wall_base_down") != PartIndex::none;
                return Explanation{
                    fmt::format(
                        "a raid under the gate {} makes the game's script read the part \"{}\", which this type "
                        "lacks: a null pointer on the server",
                        quoted_part(type, event.part), has_lower ? "wall_base_up" : "wall_base_down"),
                    "name the gate's frames wall_base_down and wall_base_up, or override ExceptionCheck in a "
                    "`modded class Construction`"};
            });
        }
    }
};

}  // namespace

const InvariantFactory gate_exception = factory_of<GateException>("gate-exception");
const InvariantFactory no_script_error = factory_of<NoScriptError>("no-script-error");

}  // namespace stockade
