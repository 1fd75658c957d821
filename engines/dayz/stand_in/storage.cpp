// Streams, and saving entities through them. A stream remembers which member each value came from, so a load that
// puts one into another member is caught.
#include <algorithm>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {
namespace {

constexpr std::size_t stream_values_max = std::size_t{1} << 18;
constexpr std::size_t streams_max = 100'000;
constexpr std::size_t written_depth_max = 16;

std::string_view noun_for(Kind kind) {
    constexpr std::array<std::string_view, 8> nouns = {"nothing",  "an int or a bool", "a float",    "a string",
                                                       "a vector", "a type",           "a function", "an object"};
    return nouns[static_cast<std::size_t>(kind)];
}

const enforce::Variable* member_passed_to(const Call& call) {
    const enforce::Code* const argument =
        call.site == nullptr || call.site->operands.size() < 2 ? nullptr : call.site->operands[1];
    return argument != nullptr && argument->op == enforce::Op::own_field ? argument->variable : nullptr;
}

std::span<Value> contents_of(Object& object) { return object.type->element != nullptr ? object.items : object.fields; }

void write_value(StandIn& world, Stream& stream, const Value& value, const enforce::Variable* source,
                 std::size_t depth) {
    if (stream.values.size() >= stream_values_max) throw OutOfMemory();
    world.machine.charge_steps(10);
    Object* const object = world.machine.heap.find(value);
    const bool is_entity = world.entity_of(value) != nullptr;
    if (object == nullptr || is_entity || depth == written_depth_max) {
        // A handle means nothing after a restart.
        const bool is_kept = (value.kind != Kind::object && value.kind != Kind::function) || !stream.is_a_save;
        return stream.values.push_back({is_kept ? value : Value{value.kind, value.taint}, nullptr, 0, source});
    }
    stream.values.push_back({Value::of(Handle::null), object->type, contents_of(*object).size(), source});
    for (const Value& each : contents_of(*object)) write_value(world, stream, each, nullptr, depth + 1);
}

Value read_value(Machine& machine, Stream& stream, const Value& into) {
    STOCKADE_ASSERT(stream.position <= stream.values.size());
    if (stream.position == stream.values.size()) return into;
    const Written written = stream.values[stream.position++];
    if (written.type == nullptr) return written.value;
    Object* object = machine.heap.find(into);
    if (object == nullptr || object->type != written.type) object = &machine.allocate(*written.type);
    if (object->type->element != nullptr) machine.heap.resize(*object, written.count, {});
    for (std::size_t at = 0; at < written.count; ++at) {
        const Value each = read_value(machine, stream, {});
        if (at < contents_of(*object).size()) contents_of(*object)[at] = each;
    }
    return machine.value_of(*object);
}

/// Empty if the next value is what the call asks for.
std::string misreading(Call& call, const Stream& stream) {
    const enforce::Names& names = call.machine.program.names;
    const enforce::Variable* const target = member_passed_to(call);
    const auto described = [&](Kind kind, const enforce::Variable* member) {
        return member == nullptr ? std::string(noun_for(kind))
                                 : fmt::format("{}, {}", names[member->name], noun_for(kind));
    };
    const std::string wanted = described(call[0].kind, target);
    if (stream.position == stream.values.size())
        return fmt::format("loading reads {} past the end of what was saved", wanted);
    const Written& next = stream.values[stream.position];
    // Loading into a member that is itself never saved is a way of keeping the old value.
    const bool is_swapped = target != nullptr && next.source != nullptr && target != next.source &&
                            std::ranges::count(stream.values, target, &Written::source) > 0;
    if (next.value.kind == call[0].kind && !is_swapped) return "";
    return fmt::format("loading reads {}, where saving wrote {}", wanted, described(next.value.kind, next.source));
}

/// Empty unless a load has left out a member of a mod's.
std::string unread_member_in(const Stream& stream, const enforce::Names& names) {
    STOCKADE_ASSERT(stream.is_a_save);
    for (const Written& left : std::span(stream.values).subspan(stream.position)) {
        if (left.source != nullptr && left.source->origin.is_in_a_mod())
            return fmt::format("loading never reads {}, which saving wrote", names[left.source->name]);
    }
    return "";
}

Stream& stream_of(StandIn& world, Object& object) {
    if (object.peer == 0 || object.peer >= world.state.streams.size()) {
        if (world.state.streams.size() == streams_max) throw OutOfMemory();
        object.peer = static_cast<std::uint32_t>(world.state.streams.size());
        world.state.streams.emplace_back();
    }
    return world.state.streams[object.peer];
}

Value read_next(StandIn& world, Call& call) {
    Stream& stream = stream_of(world, call.object());
    const bool is_at_end = stream.position == stream.values.size();
    // Scripts may read past the end to learn whether a save is an old one; it is a fault if the load then fails.
    if (stream.is_a_save && !is_at_end) {
        if (std::string fault = misreading(call, stream); !fault.empty()) {
            call.machine.record(Failure::Cause::misread, std::move(fault));
            call.machine.taints.escape(call.machine.taints.guess("what the game does after a load goes wrong"));
        }
    }
    if (is_at_end) return stream.is_a_save ? Value::of(false) : call.machine.guess(call.function);
    if (stream.values[stream.position].value.kind != call[0].kind) return Value::of(false);
    call[0] = read_value(call.machine, stream, call[0]);
    return Value::of(true);
}

}  // namespace

void bind_storage(StandIn& world) {
    Machine& machine = world.machine;
    machine.bind("Serializer.Write", [&](Call& call) {
        write_value(world, stream_of(world, call.object()), call.passed(0), member_passed_to(call), 0);
        return Value::of(true);
    });
    machine.bind("Serializer.Read", [&](Call& call) { return read_next(world, call); });
    for (const char* side : {"GetWriteContext", "GetReadContext"}) {
        machine.bind(std::string("ScriptReadWriteContext.") + side, [&](Call& call) {
            if (call.object().items.empty()) call.machine.heap.append(call.object(), world.open_stream({}));
            return call.object().items.front();
        });
    }
    machine.bind("CGame.StorageVersion", [&](Call& call) {
        call.machine.heap.resize(call.object(), 1, call[0]);
        return Value();
    });
    for (const char* name : {"CGame.SaveVersion", "CGame.LoadVersion"}) {
        machine.bind(name,
                     [](Call& call) { return call.object().items.empty() ? Value::of(0) : call.object().items[0]; });
    }
}

Value StandIn::open_stream(Stream stream) {
    Type* const type = game_names["Serializer"];
    Object& object = machine.allocate(type != nullptr ? *type : *program.builtin.object);
    stream_of(*this, object) = std::move(stream);
    return machine.value_of(object);
}

SavedEntity StandIn::save(Entity& entity, std::size_t depth) {
    const Value context = open_stream({.is_a_save = true});
    Stream& stream = state.streams.back();
    send(entity.object, "OnStoreSave", {context});
    SavedEntity saved{entity.type->name,   entity.slot,     entity.health,
                      entity.locked_slots, entity.position, std::exchange(stream.values, {})};
    saved.brought_as = entity.brought_as;
    for (Entity* each : std::vector(entity.attachments)) {
        if (!each->is_pending_deletion && depth < written_depth_max)
            saved.attachments.push_back(save(*each, depth + 1));
    }
    return saved;
}

Entity* StandIn::restore(const SavedEntity& saved, Entity* parent, std::vector<Entity*>& loaded) {
    Entity* const entity = construct(saved.type);
    if (entity == nullptr) return nullptr;
    loaded.push_back(entity);
    entity->position = saved.position;
    entity->brought_as = saved.brought_as;
    entity->health = saved.health;
    place(*entity, parent, saved.slot);
    send(entity->object, "EEInit");
    const Value context = open_stream({saved.values, 0, true});
    const Stream& stream = state.streams.back();
    const std::size_t failures = machine.failures.size();
    const bool is_taken = asks(entity->object, "OnStoreLoad", {context, send(state.game_object, "LoadVersion")});
    const std::string fault =
        is_taken ? unread_member_in(stream, program.names) : "OnStoreLoad refuses what OnStoreSave has just written";
    if (!fault.empty() && machine.failures.size() == failures) {
        machine.record(Failure::Cause::misread, fault);
        const Function* const load = method_of(entity->object, "OnStoreLoad");
        if (load != nullptr && machine.failures.size() > failures)
            machine.failures.back().stack = {{load, load->origin.node->line}};
    }
    if (entity->parent != nullptr) announce_move(*entity, nullptr, SlotId::none);
    for (const SavedEntity& each : saved.attachments) restore(each, entity, loaded);
    entity->health = saved.health;
    entity->locked_slots = saved.locked_slots;
    return entity;
}

Entity* StandIn::load(const SavedEntity& saved) {
    std::vector<Entity*> loaded;
    Entity* const entity = restore(saved, nullptr, loaded);
    for (const GameMethod stage : {GameMethod("AfterStoreLoad"), GameMethod("EEOnAfterLoad")}) {
        for (const Entity* each : loaded) send(each->object, stage);
    }
    return entity;
}

}  // namespace stockade::dayz
