// From a matched line to actions: first those that the log leaves out, then the line's own.
#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "core/world.hpp"
#include "replay/admin_log/matcher.hpp"

namespace stockade::admin_log {

/// Why an action is there that no line states.
enum class Inference : std::uint8_t { structure, part, materials, raid, damage, wire, wait };
constexpr std::array<std::string_view, 7> inference_names = {"structure", "part", "materials", "raid",
                                                             "damage",    "wire", "wait"};

class Reenactor {
public:
    /// It must apply the action to the world. The action is one that the world accepts.
    using Performer = std::function<void(const Action&, std::optional<Inference>)>;

    Reenactor(const World& world, Performer performer) : world_(world), performer_(std::move(performer)) {}

    /// Stops at the first action that the rules would refuse, and returns why. Only faulty content causes that.
    Verdict reenact(const Match& match, Label label, bool is_first_line);

private:
    const Structure& structure() const { return *world_.structures().find(label_); }
    void perform(Action action, std::optional<Inference> inference);
    void do_deed(const Meaning& meaning, PartIndex part);
    void bring_to(PartSet standing);
    void work_on(Verb verb, const Part& part, ToolIndex tool, std::optional<Inference> inference);
    ToolIndex tool_for(Deed deed, const Part& part, ToolIndex named) const;
    void supply(SlotIndex slot, std::int64_t count);
    void build(const Part& part, ToolIndex tool, std::optional<Inference> inference);
    void repair(const Part& part, ToolIndex tool);
    void raid(PartSet parts);
    SlotIndex wire_slot(bool mounted) const;
    void mount(std::optional<Inference> inference);
    void unmount();

    const World& world_;
    Performer performer_;
    Label label_{};
    const StructureType* type_ = nullptr;
    Verdict verdict_ = Verdict::accepted;
};

}  // namespace stockade::admin_log
