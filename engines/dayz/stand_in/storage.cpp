// Streams, and saving entities through them. A stream remembers which member each value came from, so a load that
// puts one into another member is caught.
#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "enforce/vm/library.hpp"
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

/// The places in an object that a stream holds, in order.
std::vector<Value*> contents_of(Machine& machine, Object& object) {
    std::vector<Value*> places;
    if (object.type->element != nullptr) {
        std::ranges::transform(object.items, std::back_inserter(places), [](Value& item) { return &item; });
    } else {
        std::ranges::transform(serialized_fields(machine, *object.type), std::back_inserter(places),
                               [&](const enforce::Variable* field) { return &object.fields[field->index]; });
    }
    return places;
}

void write_value(StandIn& world, Stream& stream, const Value& value, const enforce::Variable* source,
                 std::size_t depth) {
    if (stream.values.size() >= stream_values_max) throw OutOfMemory();
    world.machine.charge_steps(10);
    Object* const object = world.machine.heap.find(value);
    const bool is_entity = world.entity_of(value) != nullptr;
    if (object == nullptr || is_entity || depth == written_depth_max) {
        // A handle means nothing after a restart.
        const bool is_kept =
            (value.kind != Kind::object && value.kind != Kind::function) || (!stream.is_a_save && stream.file == ""_w);
        return stream.values.push_back({is_kept ? value : Value{value.kind, value.taint}, nullptr, 0, source});
    }
    const std::vector<Value*> contents = contents_of(world.machine, *object);
    const Taint taint =
        world.machine.taints.merge(enforce::Taints::guess_in(value.taint), enforce::Taints::guess_in(object->taint));
    stream.values.push_back({{Kind::object, taint}, object->type, contents.size(), source});
    for (const Value* each : contents) write_value(world, stream, *each, nullptr, depth + 1);
}

Value read_value(Machine& machine, Stream& stream, const Value& into) {
    STOCKADE_ASSERT(stream.position <= stream.values.size());
    if (stream.position == stream.values.size()) return into;
    const Written written = stream.values[stream.position++];
    if (written.type == nullptr) return written.value;
    Object* object = machine.heap.find(into);
    if (object == nullptr || object->type != written.type) object = &allocate_for_reading(machine, *written.type);
    if (object->type == nullptr) return Value::of(Handle::null);  // an initialiser has deleted it
    if (object->type->element != nullptr) machine.heap.resize(*object, written.count, {});
    for (Value* each : contents_of(machine, *object)) *each = read_value(machine, stream, *each);
    return machine.taints.mark(machine.value_of(*object), written.value.taint);
}

/// Empty if the next value is what the call asks for.
std::string misreading(Call& call, const Stream& stream) {
    const enforce::Names& names = call.machine.program.names;
    const enforce::Variable* const target = member_passed_to(call);
    const auto described = [&](Kind kind, const enforce::Variable* member) {
        return member == nullptr ? std::string(noun_for(kind))
                                 : fmt::format("{}, {}", names[member->name], noun_for(kind));
    };
    const std::string wanted = described(call.passed(0).kind, target);
    if (stream.position == stream.values.size())
        return fmt::format("loading reads {} past the end of what was saved", wanted);
    const Written& next = stream.values[stream.position];
    // Loading into a member that is itself never saved is a way of keeping the old value.
    const bool is_swapped = target != nullptr && next.source != nullptr && target != next.source &&
                            std::ranges::count(stream.values, target, &Written::source) > 0;
    if (next.value.kind == call.passed(0).kind && !is_swapped) return "";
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
    if (is_at_end)
        return stream.is_a_save || stream.file != ""_w ? Value::of(false) : call.machine.guess(call.function);
    if (stream.values[stream.position].value.kind != call.passed(0).kind) return Value::of(false);
    call.passed(0) = read_value(call.machine, stream, call.passed(0));
    return Value::of(true);
}

Value write_next(StandIn& world, Call& call) {
    Stream& stream = stream_of(world, call.object());
    const std::size_t before = stream.values.size();
    write_value(world, stream, call.passed(0), member_passed_to(call), 0);
    if (const auto file = world.state.files.find(stream.file); stream.file != ""_w && file != world.state.files.end())
        std::ranges::copy(std::span(stream.values).subspan(before), std::back_inserter(file->second.values));
    return Value::of(true);
}

void bind_file_streams(StandIn& world) {
    world.machine.bind("FileSerializer.Open", [&](Call& call) {
        const ScriptFile* const file = open_file(world, call);
        if (file == nullptr) return Value::of(false);
        call.machine.charge_steps(file->values.size());
        stream_of(world, call.object()) = {.values = file->values, .file = call.machine.lower_case(call[0].string())};
        return Value::of(true);
    });
    world.machine.bind("FileSerializer.IsOpen",
                       [&](Call& call) { return Value::of(stream_of(world, call.object()).file != ""_w); });
    world.machine.bind("FileSerializer.Close", [&](Call& call) {
        stream_of(world, call.object()) = {};
        return Value();
    });
}

}  // namespace

void bind_storage(StandIn& world) {
    Machine& machine = world.machine;
    bind_file_streams(world);
    machine.bind("Serializer.Write", [&](Call& call) { return write_next(world, call); });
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
