// Objects, statics, failures and limits.
#include "enforce/vm/machine.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"

namespace stockade::enforce {
namespace {

constexpr std::size_t stack_values_max = std::size_t{1} << 16;
constexpr std::size_t statics_max = std::size_t{1} << 20;
constexpr std::size_t joins_remembered = std::size_t{1} << 14;
constexpr std::size_t failures_kept_max = 64;
constexpr std::size_t frames_kept_max = 32;

}  // namespace

Machine::Machine(Program& scripts)
    : program(scripts), stack_(stack_values_max), top_(stack_.data()), joined_(joins_remembered) {
    statics_.reserve(statics_max);
}

Machine::Layout& Machine::layout_of(Type& type) {
    if (type.id >= layouts_.size()) layouts_.resize(program.types.size());
    Layout& layout = layouts_[type.id];
    if (std::exchange(layout.is_known, true)) return layout;
    std::vector<const Type*> lineage;
    for (const Type* at = &program.complete(type); at != nullptr; at = at->parent) lineage.push_back(at);
    charge_overhead(type.slot_count + type.field_count);
    layout.methods.resize(type.slot_count);
    layout.fields.resize(type.field_count);
    for (const Type* each : std::views::reverse(lineage)) {
        for (Function* method : each->functions) {
            if (method->slot < layout.methods.size()) layout.methods[method->slot] = method;
        }
        for (const Variable* variable : each->variables) {
            if (variable->is_static || variable->index >= layout.fields.size()) continue;
            layout.fields[variable->index].kind = variable->type->kind;
        }
        std::ranges::copy(each->field_initialisers, std::back_inserter(layout.field_initialisers));
        std::ranges::copy(each->constructors, std::back_inserter(layout.constructors));
    }
    return layout;
}

Object& Machine::allocate(Type& type) {
    const Layout& layout = layout_of(type);
    return heap.add(type, layout.methods, layout.fields);
}

void Machine::initialise_fields(Object& object) {
    for (Function* each : layout_of(*object.type).field_initialisers) run(*each, value_of(object), {});
}

void Machine::construct(Object& object, std::span<Value> arguments) {
    STOCKADE_DEBUG_ASSERT(object.type != nullptr);
    const Layout& layout = layout_of(*object.type);
    initialise_fields(object);
    for (Function* each : layout.constructors) run(*each, value_of(object), arguments);
}

Value Machine::create(Type& type, std::initializer_list<Value> arguments) {
    std::vector<Value> given(arguments);
    Object& object = allocate(type);
    construct(object, given);
    return value_of(object);
}

Value Machine::create_unpinned(Type& type, std::span<Value> arguments, ArgumentSet weak_arguments) {
    Object& object = allocate(type);
    lifetimes.adopt(object, weak_arguments);
    construct(object, arguments);
    return value_of(object);
}

void Machine::destroy(Object& object) {
    if (object.type == nullptr || object.is_dying) return;
    object.is_dying = true;
    for (const Type* type = object.type; type != nullptr; type = type->parent) {
        for (Function* each : std::views::reverse(type->destructors)) run(*each, value_of(object), {});
    }
    lifetimes.release_members(object);
    object.type = nullptr;
    if (nesting_ == 0) sweep(lifetimes.temporary_count());
}

void Machine::run_at_load(Function& function) {
    STOCKADE_ASSERT(function.is_static && frames_.empty());
    reset_step_budget();
    if (function.variable != nullptr) {
        static_value(*function.variable);
    } else {
        run(function, {}, {});
    }
}

// A static gets its value when it is first used, so that the order of declarations does not matter.
Value& Machine::static_value(Variable& variable) {
    STOCKADE_DEBUG_ASSERT(variable.is_static);
    if (variable.index >= statics_max) throw OutOfMemory();
    if (variable.index >= statics_.size()) statics_.resize(std::min(program.statics.size(), statics_max));
    Value& value = statics_[variable.index];
    if (value.kind != Kind::any) return value;
    const Kind kind = variable.type->kind == Kind::any ? Kind::object : variable.type->kind;
    value = {kind};
    // The game does this as it loads.
    const Profiler::Pause uncounted(profiler);
    // Constants in a long enumeration each rest on the one before, which would nest too deep.
    const auto is_unset = [&](const Variable* each) {
        return each != nullptr && each->index < statics_.size() && statics_[each->index].kind == Kind::any;
    };
    std::vector<Variable*> earlier;
    for (Variable* at = variable.predecessor; is_unset(at); at = at->predecessor) earlier.push_back(at);
    for (Variable* each : std::views::reverse(earlier)) static_value(*each);
    const std::size_t temporaries = lifetimes.temporary_count();
    const Value first = convert(run_unpinned(program.initialiser_of(variable), {}, {}), kind);
    lifetimes.note_store(&variable, nullptr, value, first);
    lifetimes.end_temporaries_after(temporaries);
    value = first;
    taint_if_null(variable, value);
    return value;
}

Value* Machine::field(Value object, Name name) {
    Object* const found = heap.find(object);
    if (found == nullptr) return nullptr;
    const auto [known, is_new] = layout_of(*found->type).fields_by_name.try_emplace(name);
    if (is_new) known->second = program.find_variable(found->type, name);
    const Variable* const variable = known->second;
    if (variable == nullptr || variable->is_static || variable->index >= found->fields.size()) return nullptr;
    return &found->fields[variable->index];
}

std::vector<Frame> Machine::stack() const {
    return {frames_.rbegin(),
            frames_.rbegin() + static_cast<std::ptrdiff_t>(std::min(frames_.size(), frames_kept_max))};
}

void Machine::record(Failure::Cause cause, std::string message, Taint taint) {
    // A loop can fail at one line thousands of times. Only such repeats are dropped, so they hide no other failure.
    const auto is_at_this_line = [&](const Failure& other) {
        if (other.cause != cause || other.stack.empty() != frames_.empty()) return false;
        return frames_.empty() || (other.stack.front().function == frames_.back().function &&
                                   other.stack.front().line == frames_.back().line);
    };
    if (failures.size() >= failures_kept_max && std::ranges::any_of(failures, is_at_this_line)) return;
    failures.push_back({cause, std::move(message), stack(), taint != Taint::none ? taint : taints.of_path()});
    if (!frames_.empty() && frames_.back().is_in_a_mod()) failures.back().locals = locals_of(frames_.back());
}

void Machine::fail(Failure::Cause cause, std::string message, Taint taint) {
    record(cause, std::move(message), taint);
    if (taint != Taint::none) {
        taints.escape(Taints::as_made_up(taint));
    } else if (const Taint of_path = taints.of_path(); of_path != Taint::none && of_path != taints.aftermath) {
        taints.escape(Taints::as_made_up(of_path));
    } else {
        taints.aftermath = guess_after_error();
    }
    charge_overhead(1000);  // unwinding is slow
    throw FunctionAborted();
}

void Machine::give_up_for_memory() {
    const Taint taint = taints.guess("our limit on memory");
    record(Failure::Cause::out_of_memory, "it ran out of memory", taint);
    taints.escape(taint);
}

void Machine::check_index(const Value& index, std::size_t count, Taint taint) {
    if (index.integer() >= 0 && static_cast<std::size_t>(index.integer()) < count) return;
    fail(Failure::Cause::bad_index,
         fmt::format("the index {} is out of range, with {} to choose from", index.integer(), count),
         taints.merge(index.taint, taint));
}

void Machine::halt_endless() {
    if (nesting_ == 0) return;
    record(Failure::Cause::endless, "it is still running after all the steps and memory that one action may take");
    throw RunAborted();
}

void Machine::halt_recursion() {
    record(Failure::Cause::endless, "its calls are nested without end");
    throw RunAborted();
}

void Machine::restore(const Image& image) {
    heap.restore(image.heap);
    statics_.assign(image.statics.begin(), image.statics.end());
    lifetimes.forget();
    probes.forget();
    frames_.clear();
    top_ = stack_.data();
    nesting_ = 0;
}

void Machine::taint_if_null(const Variable& variable, Value& value) const {
    if (value.kind != Kind::object || value.handle() != Handle::null) return;
    if (!variable.origin.is_in_a_mod() || ever_set_.contains(variable.name)) value = value.tainted(taint_of_nulls_);
}

void Machine::taint_all_nulls(Taint taint, std::unordered_set<Name> ever_set) {
    STOCKADE_ASSERT(taint != Taint::none && !Taints::is_guess(taint));
    const auto mark = [&](std::span<Value> values) {
        for (Value& value : values) {
            if (value.kind == Kind::object && value.handle() == Handle::null) value = value.tainted(taint);
        }
    };
    taint_of_nulls_ = taint;
    ever_set_ = std::move(ever_set);
    for (std::size_t at = 0; at < statics_.size(); ++at) taint_if_null(*program.statics[at], statics_[at]);
    for (Object& object : heap.objects()) {
        mark(object.fields);
        mark(object.items);
        if (object.taint == Taint::none) object.taint = taint;
    }
}

}  // namespace stockade::enforce
