#include "engines/dayz/transfer.hpp"

#include <algorithm>

namespace stockade::dayz {

Taint Transfer::operator()(Taint taint) const {
    if (taint == Taint::none) return taint;
    const std::string& reason = from_.machine.taints.reason(taint);
    return enforce::Taints::is_guess(taint) ? to_.machine.taints.guess(reason) : to_.machine.taints.if_used(reason);
}

// The length of a type's name is bounded, and so is the depth of its arguments.
Type* Transfer::type(Type* original) const {
    if (original == nullptr) return nullptr;
    if (original->container == enforce::Container::fixed_array) {
        Type* const element = type(original->element);
        return element == nullptr ? nullptr : to_.program.fixed_array_of(element);
    }
    std::vector<Type*> arguments(original->arguments.size());
    std::ranges::transform(original->arguments, arguments.begin(), [&](Type* each) { return type(each); });
    if (std::ranges::count(arguments, nullptr) > 0) return nullptr;
    Type* const found = to_.program.find_type(std::string_view(original->name).substr(0, original->name.find('<')));
    if (found == nullptr || found->is_template == arguments.empty()) return nullptr;
    return arguments.empty() ? found : to_.program.instance_of(*found, arguments);
}

const enforce::Variable* Transfer::member(const enforce::Variable* original) const {
    Type* const owner = original == nullptr ? nullptr : type(original->owner);
    return owner == nullptr ? nullptr
                            : to_.program.find_variable(&to_.program.complete(*owner), (*this)(original->name));
}

SlotId Transfer::slot(SlotId original) const {
    return from_.config.entry_of(original) == nullptr ? original
                                                      : to_.config.slot_named((*this)(from_.config.name_of(original)));
}

Value Transfer::operator()(const Value& value) const {
    Value result = value;
    if (value.kind == Kind::string) result = Value::of((*this)(value.string()));
    if (value.kind == Kind::object) result = StandIn::value_of((*this)(from_.entity_of(value)));
    if (value.kind == Kind::function) result = {Kind::function};
    if (value.kind == Kind::type) {
        const Type* const found = type(from_.machine.type_in(value));
        result = found == nullptr ? Value{Kind::type} : Machine::value_of(*found);
    }
    result.taint = (*this)(value.taint);
    return result;
}

std::vector<Written> Transfer::operator()(std::span<const Written> values) const {
    std::vector<Written> carried;
    carried.reserve(values.size());
    for (const Written& each : values) {
        Type* const its_type = type(each.type);
        // What a class that the other side lacks holds must still be read past.
        // Another version saves in another form, so `is_by_a_mod`, which has the two saves compared, is left unset.
        carried.push_back({(*this)(each.value),
                           its_type == nullptr && each.type != nullptr ? to_.program.builtin.object : its_type,
                           each.count, member(each.source)});
    }
    return carried;
}

// Saving bounds the depth.
SavedEntity Transfer::operator()(const SavedEntity& saved) const {
    SavedEntity carried = saved;
    carried.type = (*this)(saved.type);
    carried.brought_as = (*this)(saved.brought_as);
    carried.slot = slot(saved.slot);
    carried.values = (*this)(saved.values);
    for (SlotId& each : carried.locked_slots) each = slot(each);
    for (SavedEntity& each : carried.children) each = (*this)(each);
    return carried;
}

}  // namespace stockade::dayz
