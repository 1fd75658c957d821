// References are not counted, so nothing is freed. That shows only when an object that the game would have freed is
// called back, as when a mod cancels a Timer by dropping it. So we note what mods let go of, and guess both ways then.
#include <algorithm>
#include <ranges>
#include <utility>

#include "enforce/vm/machine.hpp"

namespace stockade::enforce {
namespace {

constexpr std::size_t owned_depth_max = 8;

}  // namespace

bool Machine::is_owning(const Variable& variable) {
    return variable.origin.is_in_a_mod() && variable.origin.node->has(modifier::is_ref);
}

Value& Machine::assign(Code& target, const Value& value, Value* frame) {
    Value& held = place(target, frame);
    if (value.kind == Kind::object && target.variable != nullptr && is_owning(*target.variable)) {
        if (held.handle() != value.handle()) release(held);
        if (Object* const kept = heap.find(value)) kept->is_dropped = false;
    }
    return held = value;
}

// Marks an object, and all that it owns, as dropped. One with a peer belongs to the engine, and is never freed this
// way.
void Machine::release(const Value& held, std::size_t depth) {
    Object* const object = heap.find(held);
    if (object == nullptr || object->peer != 0 || depth > owned_depth_max) return;
    if (std::exchange(object->is_dropped, true)) return;
    charge_steps(object->items.size() / 16);
    for (const Value& item : object->items) release(item, depth + 1);
    release_members(*object, depth + 1);
}

void Machine::release_members(const Object& owner, std::size_t depth) {
    for (const std::uint32_t index : layout_of(*owner.type).owning_fields) release(owner.fields[index], depth);
}

void Machine::release_items(std::span<const Value> items) {
    if (items.empty() || items.back().kind != Kind::object) return;
    // Some of a container's methods are scripts of the game's.
    const auto innermost_first = std::views::reverse(frames_);
    const auto caller = std::ranges::find_if(innermost_first, [](const Frame& frame) {
        return frame.function->owner == nullptr || frame.function->owner->container == Container::none;
    });
    if (caller == innermost_first.end() || !caller->is_in_a_mod()) return;
    for (const Value& item : items) release(item);
}

void Machine::free_if_dropped(const Value& object) {
    Object* const found = heap.find(object);
    if (found == nullptr || !std::exchange(found->is_dropped, false)) return;
    const std::string truth = "whether the game frees an object that a script has let go of";
    taints.escape(taints.either_way(truth));
    if (!taints.flipped.contains(truth)) destroy(*found);
}

}  // namespace stockade::enforce
