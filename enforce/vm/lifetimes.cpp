#include "enforce/vm/lifetimes.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "enforce/vm/machine.hpp"
#include "enforce/vm/restore_on_exit.hpp"

namespace stockade::enforce {
namespace {

bool does_something(Program& program, const Function& destructor) {
    const Node* const body = program.body_of(destructor.origin);
    return body != nullptr && !body->children.empty();
}

bool may_hold_objects(const Object& container) {
    const auto is_of_objects = [](const Type* type) {
        return type != nullptr && (type->kind == Kind::object || type->kind == Kind::any);
    };
    return container.type != nullptr && (is_of_objects(container.type->element) || is_of_objects(container.type->key));
}

}  // namespace

// Only the nearest template among a class's ancestors is known to have been given weak arguments.
const Lifetimes::Shape& Lifetimes::shape_of(Type& type) {
    Program& program = machine_.program;
    if (type.id >= shapes_.size()) shapes_.resize(program.types.size());
    Shape& shape = shapes_[type.id];
    if (std::exchange(shape.is_known, true)) return shape;
    bool has_met_template = false;
    bool has_met_destructor = false;
    const Type* child = nullptr;
    for (const Type* at = &program.complete(type); at != nullptr; child = std::exchange(at, at->parent)) {
        const bool is_nearest_template = !at->arguments.empty() && !std::exchange(has_met_template, true);
        const Node* const spelled =
            child == nullptr || child->layers.empty() ? nullptr : child->layers.front().node->type;
        if (is_nearest_template && spelled != nullptr)
            shape.inherited_weak_arguments = program.weak_arguments(*spelled, child);
        if (is_nearest_template) shape.follows_arguments = at->parent == nullptr || at->parent->element == nullptr;
        add_fields(shape, *at, is_nearest_template);
        for (const Function* each : at->destructors) {
            // No script may delete such an object, so the engine must be the one that does.
            if (!std::exchange(has_met_destructor, true))
                shape.belongs_to_the_engine = each->origin.node->has(modifier::is_private);
            shape.has_destructor = shape.has_destructor || does_something(program, *each);
        }
    }
    if (pinned_class != nullptr && type.is_a(*pinned_class)) shape.belongs_to_the_engine = true;
    std::ranges::sort(shape.owning_fields, {}, &Member::index);
    return shape;
}

void Lifetimes::add_fields(Shape& shape, const Type& type, bool follows_arguments) {
    for (const Variable* field : type.variables) {
        if (field->is_static || field->type->kind != Kind::object || machine_.program.is_declared_weak(*field))
            continue;
        Member& member = shape.owning_fields.emplace_back(Member{field->index});
        const Node& node = *field->origin.node;
        if (!follows_arguments || node.has(modifier::is_ref) || field->type->container == Container::fixed_array)
            continue;
        for (std::size_t at = 0; at < std::min(type.arguments.size(), argument_set_size); ++at) {
            if (type.layers.front().node->children[at]->name == node.type->name)
                member.argument = static_cast<ArgumentSet>(1U << at);
        }
    }
}

// With no variable, it is an element of a fixed array.
bool Lifetimes::owns(const Variable* variable, const Object* holder) {
    if (variable == nullptr) return holder != nullptr && holder->type != nullptr;
    if (variable->is_static) return !machine_.program.is_declared_weak(*variable);
    if (holder == nullptr || holder->type == nullptr) return false;
    const std::vector<Member>& fields = shape_of(*holder->type).owning_fields;
    const auto found = std::ranges::lower_bound(fields, variable->index, {}, &Member::index);
    return found != fields.end() && found->index == variable->index && (found->argument & holder->weak_arguments) == 0;
}

bool Lifetimes::owns_item(const Object& container, std::size_t position) {
    const std::size_t argument = container.type->container == Container::map ? position % 2 : 0;
    return (container.weak_arguments >> argument & 1U) == 0 || !shape_of(*container.type).follows_arguments;
}

void Lifetimes::adopt(Object& object, ArgumentSet weak_arguments) {
    STOCKADE_DEBUG_ASSERT(object.owners == 0 && !object.is_counted);
    const Shape& shape = shape_of(*object.type);
    object.weak_arguments = object.type->arguments.empty() ? shape.inherited_weak_arguments : weak_arguments;
    if (shape.belongs_to_the_engine) return;
    object.is_counted = true;
    object.is_watched = shape.has_destructor;
    temporaries_.push_back(heap_.handle_of(object));
    list_as_unowned(object);
}

void Lifetimes::list_as_unowned(Object& object) {
    if (!object.is_unowned) unowned_.push_back({heap_.handle_of(object)});
    object.is_unowned = true;
}

void Lifetimes::retain(const Value& value) {
    Object* const object = counted(value);
    if (object == nullptr) return;
    ++object->owners;
    object->taint_of_life = machine_.taints.merge(object->taint_of_life, Taints::guess_in(value.taint));
}

void Lifetimes::release(const Value& value) {
    Object* const object = counted(value);
    if (object == nullptr) return;
    // A native has stored it without saying so, and may have done that elsewhere too.
    if (object->owners == 0) return pin(value);
    --object->owners;
    if (object->owners > 0) return;
    list_as_unowned(*object);
    is_due_ = true;
}

void Lifetimes::note_store(const Variable* variable, const Object* holder, const Value& old, const Value& value) {
    if (counted(old) == nullptr && counted(value) == nullptr) return;
    if (!owns(variable, holder)) return watch(value);
    retain(value);
    release(old);
}

void Lifetimes::retain_items(const Object& container, std::size_t first, std::size_t count) {
    if (!may_hold_objects(container)) return;
    for (std::size_t at = first; at < container.items.size() && at - first < count; ++at)
        owns_item(container, at) ? retain(container.items[at]) : watch(container.items[at]);
}

void Lifetimes::release_items(const Object& container, std::size_t first, std::size_t count) {
    if (!may_hold_objects(container)) return;
    for (std::size_t at = first; at < container.items.size() && at - first < count; ++at) {
        if (owns_item(container, at)) release(container.items[at]);
    }
}

void Lifetimes::release_members(const Object& object) {
    const std::size_t earlier = unowned_.size();
    for (const Member& field : shape_of(*object.type).owning_fields) {
        if ((field.argument & object.weak_arguments) == 0 && field.index < object.fields.size())
            release(object.fields[field.index]);
    }
    release_items(object, 0);
    for (const Unowned& each : std::span(unowned_).subspan(earlier)) {
        Taint& taint = heap_.objects()[static_cast<std::size_t>(each.handle)].taint_of_life;
        taint = machine_.taints.merge(taint, object.taint_of_life);
    }
}

bool Lifetimes::is_held(Unowned& entry, std::span<const Value> stack) {
    if (entry.slot < stack.size() && stack[entry.slot].handle() == entry.handle) return true;
    const auto found = std::ranges::find(stack, entry.handle, &Value::handle);
    entry.slot = found == stack.end() ? SIZE_MAX : static_cast<std::size_t>(found - stack.begin());
    return found != stack.end() || std::ranges::find(temporaries_, entry.handle) != temporaries_.end();
}

// Destructors may make and drop objects. Those join the end of the list, and so are seen by this same sweep.
void Lifetimes::sweep_now(std::span<const Value> stack) {
    if (is_sweeping_) return;
    const RestoreOnExit was_sweeping(is_sweeping_);
    is_sweeping_ = true;
    slots_in_use_ = 0;
    // NOLINTNEXTLINE(modernize-loop-convert): a destructor may add to the list
    for (std::size_t at = 0; at < unowned_.size(); ++at) {
        Object& object = heap_.objects()[static_cast<std::size_t>(unowned_[at].handle)];
        const bool is_in_question = object.type != nullptr && object.is_counted && object.owners == 0;
        if (is_in_question && is_held(unowned_[at], stack)) {
            if (unowned_[at].slot != SIZE_MAX) slots_in_use_ = std::max(slots_in_use_, unowned_[at].slot + 1);
            continue;
        }
        object.is_unowned = false;
        unowned_[at].handle = Handle::null;
        if (!is_in_question) continue;
        if (object.is_watched) machine_.taints.escape(object.taint_of_life);
        object.was_freed = true;
        machine_.destroy(object);
    }
    std::erase_if(unowned_, [](const Unowned& each) { return each.handle == Handle::null; });
    is_due_ = false;
    machine_.charge_overhead(unowned_.size() / items_per_step);
}

void Lifetimes::forget() {
    unowned_.clear();
    temporaries_.clear();
    slots_in_use_ = 0;
    is_due_ = false;
}

}  // namespace stockade::enforce
