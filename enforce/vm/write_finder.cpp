#include "enforce/vm/write_finder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/assert.hpp"
#include "enforce/vm/restore_on_exit.hpp"

namespace stockade::enforce {
namespace {

constexpr std::size_t visits_max = 4000;
constexpr std::size_t visit_depth_max = 100;
constexpr std::size_t visits_per_step = 4;

}  // namespace

std::optional<Writes> WriteFinder::find(std::span<const Code* const> parts) {
    Locals locals{.is_real = true};
    locals.slots.reserve(frame_.size());
    for (Value& each : frame_) locals.slots.push_back(target_in(each));
    visit_until_settled(parts, locals);
    machine_.charge_overhead(visits_ / visits_per_step);
    return has_given_up_ ? std::nullopt : std::optional(std::move(writes_));
}

WriteFinder::Target WriteFinder::join(const Target& one, const Target& other) {
    if (one == Target() || one == other) return other;
    return other == Target() ? one : unknown;
}

WriteFinder::Target WriteFinder::any_of_type(const Code& code) {
    return code.type->kind == Kind::object || code.type->kind == Kind::any ? unknown : Target();
}

WriteFinder::Target WriteFinder::target_in(Value& place) {
    if (place.kind != Kind::object) return {};
    Object* const object = machine_.heap.find(place);
    const bool is_tainted = object == nullptr ? place.taint != Taint::none : Taints::is_guess(place.taint);
    if (is_tainted || std::ranges::count(writes_.values, &place) > 0) return unknown;
    return {object, object == nullptr ? nullptr : object->type};
}

// A write that is found late may change what an earlier read gives.
void WriteFinder::visit_until_settled(std::span<const Code* const> parts, Locals& locals) {
    for (bool has_changed = true; has_changed && !has_given_up_;) {
        const std::vector<Target> slots = locals.slots;
        const std::size_t written = writes_.values.size();
        for (const Code* each : parts) visit(each, locals);
        has_changed = slots != locals.slots || (locals.is_real && written != writes_.values.size());
    }
}

WriteFinder::Target WriteFinder::visit(const Code* code, Locals& locals) {
    has_given_up_ = has_given_up_ || visits_ > visits_max || depth_ > visit_depth_max;
    if (code == nullptr || has_given_up_) return {};
    ++visits_;
    const RestoreOnExit depth(depth_);
    ++depth_;
    const std::span<Code* const> operands = code->operands;
    if (code->is_place()) return read(*code, locals);
    switch (code->op) {
        case Op::constant: return {};
        case Op::call:
        case Op::virtual_call:
        case Op::value_call: return call(*code, locals);
        case Op::creation: return creation(*code, locals);
        case Op::cast: return visit(operands[0], locals);
        case Op::assign: {
            const Target value = visit(operands[1], locals);
            write(*operands[0], value, locals);
            if (operands[0]->op != Op::local) change_owners(value.object, false);
            return value;
        }
        case Op::return_from: return locals.result = join(locals.result, visit(operands[0], locals));
        case Op::assign_component: write(*operands[0], {}, locals); break;
        case Op::for_each:
            for (const Code* local : operands.subspan(2)) {
                if (local != nullptr) write(*local, any_of_type(*local), locals);
            }
            break;
        case Op::deletion:
        case Op::thread_call:
        case Op::unresolved: has_given_up_ = true; break;
        default: break;
    }
    for (const Code* each : operands) visit(each, locals);
    const bool is_new = code->op == Op::list || code->op == Op::fixed_array;
    return is_new && code->type->kind == Kind::object ? Target{nullptr, code->type} : any_of_type(*code);
}

WriteFinder::Target WriteFinder::read(const Code& place, Locals& locals) {
    if (place.op == Op::local) return place.index < locals.slots.size() ? locals.slots[place.index] : unknown;
    if (place.op == Op::global)
        return place.type->kind == Kind::object ? target_in(machine_.static_value(*place.variable))
                                                : any_of_type(place);
    const Target owner = place.op == Op::own_field ? locals.slots[0] : visit(place.operands[0], locals);
    if (place.op == Op::element) visit(place.operands[1], locals);
    const bool is_known =
        place.op != Op::element && owner.object != nullptr && place.index < owner.object->fields.size();
    return is_known ? target_in(owner.object->fields[place.index]) : any_of_type(place);
}

void WriteFinder::write(const Code& place, const Target& value, Locals& locals) {
    switch (place.op) {
        case Op::local:
            STOCKADE_ASSERT(place.index < locals.slots.size());
            locals.slots[place.index] = join(locals.slots[place.index], value);
            locals.writes_self = locals.writes_self || place.index == 0;
            if (locals.is_real) write(frame_[place.index]);
            return;
        case Op::global: return write(machine_.static_value(*place.variable));
        case Op::element: visit(place.operands[1], locals); return write_items(visit(place.operands[0], locals));
        case Op::own_field:
        case Op::field: break;
        default: visit(&place, locals); return;
    }
    const Target owner = place.op == Op::own_field ? locals.slots[0] : visit(place.operands[0], locals);
    has_given_up_ = has_given_up_ || owner.is_unknown;
    if (owner.object != nullptr && place.index < owner.object->fields.size()) write(owner.object->fields[place.index]);
}

void WriteFinder::write(Value& place) {
    if (std::ranges::count(writes_.values, &place) > 0) return;
    writes_.values.push_back(&place);
    change_owners(machine_.heap.find(place), true);
}

// If the end of an object would show, nothing is known of a path on which it may end.
void WriteFinder::change_owners(Object* object, bool may_lose_one) {
    if (object == nullptr || !object->is_counted) return;
    ++visits_;
    has_given_up_ = has_given_up_ || (may_lose_one && object->is_watched && object->owners <= 1);
    writes_.owned.push_back(object);
}

void WriteFinder::write_items(const Target& container) {
    has_given_up_ = has_given_up_ || container.is_unknown;
    if (container.object == nullptr || std::ranges::count(writes_.containers, container.object) > 0) return;
    writes_.containers.push_back(container.object);
    visits_ += container.object->items.size() / items_per_step;
    for (const Value& item : container.object->items) change_owners(machine_.heap.find(item), true);
}

WriteFinder::Target WriteFinder::call(const Code& code, Locals& locals) {
    std::vector<Target> arguments;
    arguments.reserve(code.operands.size());
    for (const Code* each : code.operands) arguments.push_back(visit(each, locals));
    Function* function = code.function;
    const Target receiver = arguments[0];
    if (code.op == Op::virtual_call && receiver.type != nullptr)
        function = &Machine::override_in(machine_.layout_of(*receiver.type).methods, *function);
    for (std::size_t at = 1; at < arguments.size(); ++at) {
        if (code.function->parameters[at - 1].is_out)
            write(*code.operands[at], any_of_type(*code.operands[at]), locals);
    }
    const Machine::BoundNative* const native = machine_.binding_of(*function).native;
    if (native != nullptr || function->is_native) {
        call_native(code, native != nullptr ? native->effect : Effect::containers, arguments, locals);
        return any_of_type(code);
    }
    if (code.op == Op::virtual_call && receiver.type == nullptr) {
        has_given_up_ = has_given_up_ || receiver.is_unknown;
        return {};
    }
    const Locals callee = enter(*function, std::move(arguments));
    if (callee.writes_self && code.op == Op::value_call) write(*code.operands[0], {}, locals);
    return callee.result;
}

void WriteFinder::call_native(const Code& code, Effect effect, std::span<const Target> arguments, Locals& locals) {
    has_given_up_ = has_given_up_ || effect == Effect::anything;
    if (effect == Effect::receiver && code.op == Op::value_call) write(*code.operands[0], {}, locals);
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        if (code.operands[at] == nullptr) continue;
        const bool is_out = at == 0 ? effect == Effect::receiver : code.function->parameters[at - 1].is_out;
        const bool is_container = machine_.program.complete(*code.operands[at]->type).element != nullptr;
        if (is_out || (effect == Effect::containers && is_container)) write_items(arguments[at]);
        if (at > 0 && effect != Effect::none) change_owners(arguments[at].object, false);
    }
}

WriteFinder::Target WriteFinder::creation(const Code& code, Locals& locals) {
    std::vector<Target> arguments = {{nullptr, code.type}};
    for (const Code* each : code.operands) arguments.push_back(visit(each, locals));
    has_given_up_ = has_given_up_ || machine_.lifetimes.has_destructor(*code.type);
    const Machine::Layout& layout = machine_.layout_of(*code.type);
    for (Function* each : layout.field_initialisers) enter(*each, {arguments[0]});
    for (Function* each : layout.constructors) {
        if (!each->is_native) enter(*each, arguments);
    }
    return arguments[0];
}

WriteFinder::Locals WriteFinder::enter(Function& function, std::vector<Target> arguments) {
    if (has_given_up_) return {};
    machine_.program.compile(function);
    arguments.resize(function.parameters.size() + 1, unknown);
    arguments.resize(function.frame_size);
    Locals locals{std::move(arguments)};
    visit_until_settled(std::array<const Code*, 1>{function.body}, locals);
    return locals;
}

}  // namespace stockade::enforce
