#include "engines/dayz/lints/string_flow.hpp"

#include <optional>
#include <string_view>
#include <utility>

namespace stockade::dayz {
namespace {

/// A string that spreads further than this has gone into something general, such as a log.
constexpr std::size_t arrivals_max = 200;

bool holds_strings(const Type& type) {
    return type.kind == Kind::string || (type.element != nullptr && type.element->kind == Kind::string);
}

/// An element stands for its whole array.
std::optional<Holder> holder_of(Function& function, const Code& code) {
    if (code.op == Op::local) return Holder{.function = &function, .slot = code.index};
    if (const Variable* const variable = code.variable) {
        // All the strings that any script puts in a Param1<string> would meet there.
        const bool is_generic = variable->owner != nullptr && !variable->owner->arguments.empty();
        return is_generic ? std::nullopt : std::optional(Holder{variable});
    }
    if (code.op == Op::element) return holder_of(function, *code.operands[0]);
    const CallSite call = call_site_of(code);
    if (call.callee == nullptr || code.op == Op::creation) return std::nullopt;
    if (!call.is_on_a_container()) return Holder{.function = call.callee, .slot = Holder::result};
    return call.callee->result == call.object->type->element && call.object->type->key == nullptr
               ? holder_of(function, *call.object)
               : std::nullopt;
}

/// An entity's or an action's members are its own code's. Other objects are filled in, and often from a file.
bool holds_data(const Variable& variable) {
    return !variable.origin.node->has(enforce::modifier::is_const) && !descends_from(variable.owner, "Object") &&
           !descends_from(variable.owner, "ActionBase");
}

/// The class of the receiver of a call, given that the caller is a method of `caller`.
Type* receiving_class(const Code& receiver, Type* caller) {
    if (!is_this(&receiver) || caller == nullptr || receiver.type->is_a(*caller)) return receiver.type;
    if (caller->is_a(*receiver.type)) return caller;
    // What one entity keeps in an inherited member never reaches the methods of its siblings.
    return descends_from(caller, "Object") ? nullptr : receiver.type;
}

}  // namespace

Arrival StringFlow::pass(const Arrival& from, const Edge& edge) {
    const Code* const receiver = edge.call == nullptr ? nullptr : call_site_of(*edge.call).object;
    return {.holder = edge.to,
            .call = edge.call != nullptr || !edge.to.is_in_a_frame() ? edge.call : from.call,
            .object = receiver == nullptr ? from.object : receiving_class(*receiver, from.object),
            .since = edge.call == nullptr && edge.to.is_in_a_frame() ? edge.line : 0,
            .is_data = from.is_data || (edge.to.variable != nullptr && holds_data(*edge.to.variable))};
}

StringFlow::StringFlow(Program& program, const std::vector<Function*>& judged) : program_(program) {
    for (Function* function : judged) add(*function);
    collects_literals_ = false;
}

void StringFlow::add(Function& function) {
    if (!added_.insert(&function).second) return;
    walk(body_of(program_, function), [&](const Code& code) { add(function, code); });
    for (std::size_t at = 0; at < function.parameters.size(); ++at) {
        if (const Code* const value = function.parameters[at].default_value)
            add_flow(function, *value, {{.function = &function, .slot = slot_of_parameter(at)}});
    }
    // Whoever calls a method may get the result of any override.
    if (!holds_strings(*function.result)) return;
    for (Function* earlier = overridden_by(program_, function); earlier != nullptr;
         earlier = overridden_by(program_, *earlier)) {
        link({.function = &function, .slot = Holder::result}, {{.function = earlier, .slot = Holder::result}});
    }
}

void StringFlow::add(Function& function, const Code& code) {
    const std::span<Code* const> operands = code.operands;
    switch (code.op) {
        case Op::assign: {
            const std::optional<Holder> target =
                holds_strings(program_.complete(*operands[0]->type)) ? holder_of(function, *operands[0]) : std::nullopt;
            if (!target) return;
            add_flow(function, *operands[1], {*target});
            if (contains(operands[1], [&](const Code& each) { return holder_of(function, each) == target; }))
                vertices_[*target].is_edited = true;
            return;
        }
        case Op::return_from: {
            if (operands[0] == nullptr) return;
            const Holder result{.function = &function, .slot = Holder::result};
            return add_flow(function, *operands[0],
                            {function.variable != nullptr ? Holder{function.variable} : result});
        }
        case Op::for_each:
            return add_flow(function, *operands[0], {{.function = &function, .slot = operands[3]->index}});
        case Op::equal:
            add_comparison(function, *operands[0], *operands[1]);
            return add_comparison(function, *operands[1], *operands[0]);
        case Op::switch_on:
            for (const Code* each : operands.subspan(1)) {
                if (each != nullptr && each->op == Op::label && each->operands[0] != nullptr)
                    add_comparison(function, *each->operands[0], *operands[0]);
            }
            return;
        default: return add_call(function, code);
    }
}

void StringFlow::add_call(Function& function, const Code& code) {
    const CallSite call = call_site_of(code);
    if (call.callee == nullptr) return;
    const auto mark_as_edited = [&](const Code& place) {
        if (const std::optional<Holder> holder = holder_of(function, place)) vertices_[*holder].is_edited = true;
    };
    if (code.op == Op::value_call && program_.names[call.callee->name] == "Replace") mark_as_edited(*call.object);
    if (call.is_on_a_container()) {
        const std::optional<Holder> array = holder_of(function, *call.object);
        if (!array || call.object->type->key != nullptr || !call.stores_an_element(program_)) return;
        for (const Code* argument : call.arguments) add_flow(function, *argument, {*array});
        return;
    }
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const Code& argument = *call.arguments[at];
        if (call.callee->parameters[at].is_out && argument.type->kind == Kind::string) mark_as_edited(argument);
        add_flow(function, argument, {{.function = call.callee, .slot = slot_of_parameter(at)}, &code});
    }
}

void StringFlow::add_flow(Function& function, const Code& value, Edge edge) {
    if (!holds_strings(program_.complete(*value.type))) return;
    edge.line = value.line;
    if (value.op == Op::list) {
        for (const Code* element : value.operands) add_flow(function, *element, edge);
    } else if (value.op == Op::fixed_array) {
        if (value.operands[0] != nullptr) add_flow(function, *value.operands[0], edge);
    } else if (const std::optional<Holder> from = holder_of(function, value)) {
        link(*from, edge);
    } else if (!is_text(value) || value.constant.string() != ""_w) {
        vertices_[edge.to].sources.emplace_back();
        if (is_text(value) && collects_literals_)
            stored_.push_back({&value, &function, pass({.object = function.owner}, edge)});
    }
}

void StringFlow::add_comparison(Function& function, const Code& value, const Code& other) {
    const std::optional<Holder> holder = is_text(value) ? holder_of(function, other) : std::nullopt;
    if (!holder) return;
    vertices_[*holder].sentinels.insert(value.constant.string());
    if (collects_literals_) compared_.push_back({&value, &function, {*holder}});
}

void StringFlow::link(const Holder& from, const Edge& edge) {
    vertices_[from].edges.push_back(edge);
    vertices_[edge.to].sources.push_back(from);
}

void StringFlow::follow(const Literal& literal, const std::function<bool(const Arrival&)>& ends_at) {
    std::vector<Arrival> arrivals = {literal.first};
    std::set<std::pair<Holder, const Type*>> seen = {{literal.first.holder, literal.first.object}};
    for (std::size_t next = 0; next < arrivals.size() && next < arrivals_max; ++next) {
        const Arrival here = arrivals[next];
        if (ends_at(here)) continue;
        if (here.holder.is_in_a_frame()) add(*here.holder.function);
        const Vertex& vertex = vertices_[here.holder];
        if (vertex.is_edited || vertex.sentinels.contains(literal.code->constant.string())) continue;
        for (const Edge& edge : vertex.edges) {
            if (arrivals.size() == arrivals_max) break;
            // A function that gives back its argument would hand one caller's string to all the others.
            const bool returns_an_argument = here.call != nullptr && edge.to.slot == Holder::result;
            if (edge.line < here.since || returns_an_argument) continue;
            const Arrival there = pass(here, edge);
            if (seen.emplace(there.holder, there.object).second) arrivals.push_back(there);
        }
    }
}

Holder StringFlow::origin_of(const Holder& holder) const {
    const auto found = vertices_.find(holder);
    if (found == vertices_.end()) return holder;
    const Vertex& vertex = found->second;
    if (vertex.is_edited) return {};
    const bool is_a_local =
        holder.is_in_a_frame() && holder.slot >= slot_of_parameter(holder.function->parameters.size());
    return is_a_local && vertex.sources.size() == 1 ? vertex.sources.front() : holder;
}

}  // namespace stockade::dayz
