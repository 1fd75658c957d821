// `array`, `set` and `map`. Sets and maps keep the order of insertion, where the game's order is its own.
#include <algorithm>
#include <cmath>

#include "base/assert.hpp"
#include "enforce/vm/library.hpp"

namespace stockade::enforce {
namespace {

/// The position of the first of every `stride` items that equals the first argument, or the end.
std::size_t position_in(Call& call, std::size_t stride) {
    STOCKADE_DEBUG_ASSERT(stride == 1 || stride == 2);
    const std::span<Value> items = call.object().items;
    const Value wanted = call[0];
    const bool is_plain = wanted.kind == Kind::string || wanted.kind == Kind::type || wanted.kind == Kind::integer;
    if (const auto known =
            is_plain && stride == 2 ? call.machine.heap.position_of_key(call.object(), wanted) : std::nullopt)
        return *known;
    std::size_t at = 0;
    for (; at + stride <= items.size(); at += stride) {
        Value& item = items[at];
        if (Taints::is_guess(item.taint)) call.depend_on(item);
        if (is_plain && item.kind == wanted.kind ? item.first == wanted.first : call.machine.are_equal(item, wanted))
            break;
    }
    call.machine.charge_for_scan(at);
    return at + stride <= items.size() ? at : items.size();
}

/// The position in `items` for the index in that argument. It fails if the index is out of range.
std::size_t checked_position(Call& call, std::size_t argument, std::size_t stride = 1, std::size_t extra = 0) {
    const Object& container = call.object();
    call.machine.check_index(call[argument], container.items.size() / stride + extra, container.taint);
    return stride * call[argument].integer();
}

Value erase(Call& call, std::size_t at, std::size_t count) {
    Object& container = call.object();
    call.machine.charge_for_scan(container.items.size());
    call.machine.lifetimes.release_items(container, at, count);
    call.machine.heap.forget_keys(container);
    std::shift_left(container.items.begin() + static_cast<std::ptrdiff_t>(at), container.items.end(),
                    static_cast<std::ptrdiff_t>(count));
    container.items = container.items.first(container.items.size() - count);
    return {};
}

void append_item(Call& call, const Value& item) {
    call.machine.heap.append(call.object(), item);
    call.machine.lifetimes.retain_items(call.object(), call.object().items.size() - 1);
}

void replace_item(Machine& machine, Object& container, std::size_t at, const Value& item) {
    machine.lifetimes.release_items(container, at, 1);
    container.items[at] = item;
    machine.lifetimes.retain_items(container, at, 1);
}

Value swap_items(Call& call) {
    Object* const other = call.machine.heap.find(call[0]);
    if (other == nullptr || other == &call.object()) return {};
    call.machine.charge_for_scan(other->items.size() + call.object().items.size());
    for (const Object* each : {&call.object(), other}) call.machine.lifetimes.release_items(*each, 0);
    for (Object* each : {&call.object(), other}) call.machine.heap.forget_keys(*each);
    std::swap(call.object().items, other->items);
    std::swap(call.object().capacity, other->capacity);
    for (const Object* each : {&call.object(), other}) call.machine.lifetimes.retain_items(*each, 0);
    return {};
}

Value copy_items(Call& call) {
    const Object* const source = call.machine.heap.find(call[0]);
    const std::span<const Value> items = source == nullptr ? std::span<const Value>() : source->items;
    call.machine.charge_for_scan(items.size());
    call.machine.lifetimes.release_items(call.object(), 0);
    call.machine.heap.resize(call.object(), items.size(), {});
    if (source != &call.object()) std::ranges::copy(items, call.object().items.begin());
    call.machine.lifetimes.retain_items(call.object(), 0);
    return count_value(items.size());
}

void sort_items(Call& call, std::span<Value> items) {
    Machine& machine = call.machine;
    for (Value& item : items) call.depend_on(item);
    machine.charge_steps(items.size());
    std::ranges::stable_sort(items, {}, [&](const Value& item) {
        const double number = item.kind == Kind::real ? double{item.real()} : item.integer();
        return std::pair(machine.text(item), is_number(item.kind) && !std::isnan(number) ? number : 0);
    });
}

void bind_sequence(Machine& machine, const std::string& owner) {
    bind_pure(machine, owner + ".Count", [](Call& call) { return count_value(call.object().items.size()); });
    bind_pure(machine, owner + ".Get", [](Call& call) { return call.object().items[checked_position(call, 0)]; });
    bind_pure(machine, owner + ".Find", [](Call& call) {
        const std::size_t at = position_in(call, 1);
        return at == call.object().items.size() ? Value::of(-1) : count_value(at);
    });
    bind_mutator(machine, owner + ".InsertAt", [](Call& call) {
        const auto at = static_cast<std::ptrdiff_t>(checked_position(call, 1, 1, 1));
        append_item(call, call.passed(0));
        const std::span<Value> items = call.object().items;
        call.machine.charge_for_scan(items.size());
        std::rotate(items.begin() + at, items.end() - 1, items.end());
        return count_value(items.size());
    });
    machine.bind(owner + ".Swap", swap_items, Effect::containers);
    bind_mutator(machine, owner + ".Init", copy_items);
}

void bind_array(Machine& machine) {
    bind_mutator(machine, "array.Set", [](Call& call) {
        replace_item(call.machine, call.object(), checked_position(call, 0), call.passed(1));
        return Value();
    });
    bind_mutator(machine, "array.Insert", [](Call& call) {
        append_item(call, call.passed(0));
        return count_value(call.object().items.size() - 1);
    });
    bind_mutator(machine, "array.Remove", [](Call& call) {
        const std::size_t at = checked_position(call, 0);
        std::swap(call.object().items[at], call.object().items.back());
        return erase(call, call.object().items.size() - 1, 1);
    });
    bind_mutator(machine, "array.RemoveOrdered", [](Call& call) { return erase(call, checked_position(call, 0), 1); });
    bind_mutator(machine, "array.Resize", [](Call& call) {
        const Type* const element = call.object().type->element;
        const auto count = static_cast<std::size_t>(std::max(call[0].integer(), 0));
        call.machine.charge_for_scan(std::min(count, heap_values_max));
        call.machine.lifetimes.release_items(call.object(), count);
        call.machine.heap.resize(call.object(), count, {element == nullptr ? Kind::any : element->kind});
        return Value();
    });
    bind_pure(machine, "array.Reserve", [](Call&) { return Value(); });
    bind_mutator(machine, "array.Sort", [](Call& call) {
        sort_items(call, call.object().items);
        if (call[0].integer() != 0) std::ranges::reverse(call.object().items);
        return Value();
    });
}

void bind_fixed_arrays(Machine& machine) {
    const auto bind = [&](const char* name, void (*change)(Call&, std::span<Value>)) {
        const auto native = [=](Call& call) {
            call.machine.charge_for_scan(items_of(call, 0).size());
            change(call, items_of(call, 0));
            return Value();
        };
        machine.bind(name, native, Effect::containers);
    };
    bind("Sort", [](Call& call, std::span<Value> items) {
        sort_items(call, items.first(std::min<std::size_t>(std::max(call[1].integer(), 0), items.size())));
    });
    bind("reversearray", [](Call&, std::span<Value> items) { std::ranges::reverse(items); });
    bind("copyarray", [](Call& call, std::span<Value> items) {
        const std::span<const Value> source = items_of(call, 1);
        for (std::size_t at = 0; at < std::min(source.size(), items.size()); ++at)
            replace_item(call.machine, *call.machine.heap.find(call[0]), at, source[at]);
    });
}

/// Returns whether the key is new.
bool put(Call& call, bool replaces) {
    const std::size_t at = position_in(call, 2);
    const bool is_new = at == call.object().items.size();
    if (is_new) {
        append_item(call, call[0]);
        append_item(call, call.passed(1));
    } else if (replaces) {
        replace_item(call.machine, call.object(), at + 1, call.passed(1));
    }
    return is_new;
}

void bind_map(Machine& machine) {
    const auto count = [](Call& call) { return count_value(call.object().items.size() / 2); };
    const auto key = [](Call& call) { return call.object().items[checked_position(call, 0, 2)]; };
    const auto element = [](Call& call) { return call.object().items[checked_position(call, 0, 2) + 1]; };
    bind_pure(machine, "map.Count", count);
    bind_pure(machine, "map.End", count);
    bind_pure(machine, "map.Begin", [](Call&) { return Value::of(0); });
    bind_pure(machine, "map.Next", [](Call& call) { return count_value(call[0].first + 1); });
    bind_pure(machine, "map.GetKey", key);
    bind_pure(machine, "map.GetIteratorKey", key);
    bind_pure(machine, "map.GetElement", element);
    bind_pure(machine, "map.GetIteratorElement", element);
    bind_pure(machine, "map.Get", [](Call& call) {
        const std::size_t at = position_in(call, 2);
        const Object& map = call.object();
        return at < map.items.size() ? map.items[at + 1] : Value{call.function.result->kind, map.taint};
    });
    bind_pure(machine, "map.Find", [](Call& call) {
        const std::size_t at = position_in(call, 2);
        const Object& map = call.object();
        call[1] = at < map.items.size() ? map.items[at + 1] : call[1].tainted(map.taint);
        return Value::of(at < map.items.size());
    });
    bind_pure(machine, "map.Contains",
              [](Call& call) { return Value::of(position_in(call, 2) < call.object().items.size()); });
    bind_mutator(machine, "map.Set", [](Call& call) { return Value::of(put(call, true)); });
    bind_mutator(machine, "map.Insert", [](Call& call) { return Value::of(put(call, false)); });
    bind_mutator(machine, "map.Remove", [](Call& call) {
        const std::size_t at = position_in(call, 2);
        return at < call.object().items.size() ? erase(call, at, 2) : Value();
    });
    bind_mutator(machine, "map.RemoveElement", [](Call& call) { return erase(call, checked_position(call, 0, 2), 2); });
}

}  // namespace

void bind_containers(Machine& machine) {
    for (const std::string owner : {"array", "set", "map"}) {
        bind_mutator(machine, owner + ".Clear", [](Call& call) { return erase(call, 0, call.object().items.size()); });
        bind_mutator(machine, owner + ".Copy", copy_items);
    }
    bind_sequence(machine, "array");
    bind_sequence(machine, "set");
    bind_array(machine);
    bind_fixed_arrays(machine);
    bind_map(machine);
    bind_mutator(machine, "set.Remove", [](Call& call) { return erase(call, checked_position(call, 0), 1); });
    bind_mutator(machine, "set.Insert", [](Call& call) {
        const std::size_t at = position_in(call, 1);
        if (at == call.object().items.size()) append_item(call, call[0]);
        return count_value(at);
    });
}

}  // namespace stockade::enforce
