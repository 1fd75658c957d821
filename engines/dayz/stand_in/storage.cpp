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

/// As the script wrote it; null if no script made the call.
const enforce::Code* first_argument_of(const Call& call) {
    return call.site == nullptr || call.site->operands.size() < 2 ? nullptr : call.site->operands[1];
}

const enforce::Variable* member_passed_to(const Call& call) {
    const enforce::Code* const argument = first_argument_of(call);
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

/// The game's own format is not public, so a value is taken to be a word, and a string a word and its letters.
std::size_t stored_bytes(const Machine& machine, const Value& value) {
    constexpr std::size_t word = 4;
    if (value.kind == Kind::string) return word + machine.text(value).size();
    return value.kind == Kind::vector ? 3 * word : word;
}

void write_value(StandIn& world, Stream& stream, const Value& value, const enforce::Variable* source,
                 std::size_t depth) {
    if (stream.values.size() >= stream_values_max) throw OutOfMemory();
    world.machine.charge_steps(10);
    if (stream.is_a_save || stream.file != ""_w)
        count_work(world.machine, Meter::bytes_saved, stored_bytes(world.machine, value));
    Object* const object = world.machine.heap.find(value);
    const bool is_entity = world.entity_of(value) != nullptr;
    if (object == nullptr || is_entity || depth == written_depth_max) {
        // A handle means nothing after a restart.
        const bool is_kept =
            (value.kind != Kind::object && value.kind != Kind::function) || (!stream.is_a_save && stream.file == ""_w);
        Value kept = is_kept ? value : Value{value.kind, value.taint};
        // Whoever reads the null could not tell that it is one, or name the member that lacks `ref`.
        if (value.kind == Kind::object && world.machine.heap.objects()[value.first].was_freed)
            kept = kept.tainted(world.machine.taints.if_used("an object that no ref kept until it was written"));
        return stream.values.push_back({kept, nullptr, 0, source});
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

bool holds_member(const Stream& stream, const enforce::Variable* member) {
    return member != nullptr && std::ranges::count(stream.values, member, &Written::source) > 0;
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
    const bool is_swapped = next.source != nullptr && target != next.source && holds_member(stream, target);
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

bool is_default(const Written& written) {
    return written.count == 0 && written.value.first == 0 && written.type == nullptr;
}

/// For each saved value: whether a mod wrote it, and would now write nothing or 0 in its place.
std::vector<bool> lost_among(std::span<const Written> saved, std::span<const Written> again) {
    std::vector<bool> lost(saved.size());
    for (std::size_t at = 0; at < std::min(saved.size(), again.size()); ++at) {
        const Written& first = saved[at];
        const Written& second = again[at];
        const bool was_emptied = first.count > 0 && second.count == 0;
        lost[at] = first.is_by_a_mod && first.value.taint == Taint::none && second.value.taint == Taint::none &&
                   (was_emptied || (!is_default(first) && is_default(second) && first.value.kind != Kind::object));
        // What follows is out of step.
        if (first.count != second.count || first.value.kind != second.value.kind) break;
    }
    return lost;
}

// Whether a `Param` is written just as its members would be one by one is not known.
void check_remote_read(Call& call, const Stream& stream) {
    if (stream.position == stream.values.size()) return;
    Machine& machine = call.machine;
    const Written& next = stream.values[stream.position];
    const enforce::Code* const argument = first_argument_of(call);
    const Type* const wanted = argument == nullptr ? nullptr : argument->type;
    const bool is_another_param =
        next.type != nullptr && wanted != nullptr && !wanted->arguments.empty() &&
        wanted->arguments.size() == next.type->arguments.size() &&
        !std::ranges::equal(wanted->arguments, next.type->arguments, {}, &Type::kind, &Type::kind);
    if (next.value.kind == call.passed(0).kind && !is_another_param) return;
    if (!is_another_param && (next.value.kind == Kind::object || call.passed(0).kind == Kind::object))
        return machine.taints.escape(machine.taints.guess("how the engine lays out an object in a remote call"));
    machine.record(Failure::Cause::misread_call,
                   fmt::format("a remote call is read as {}, where its sender wrote {}",
                               is_another_param ? wanted->name : noun_for(call.passed(0).kind),
                               is_another_param ? next.type->name : noun_for(next.value.kind)));
    machine.taints.aftermath = machine.taints.guess("what the game does after a remote call is misread");
}

Value read_next(StandIn& world, Call& call) {
    Stream& stream = world.stream_of(call.object());
    const bool is_at_end = stream.position == stream.values.size();
    if (stream.is_a_call && is_called_by_a_mod(call.machine)) check_remote_read(call, stream);
    // Scripts may read past the end to learn whether a save is an old one. That is a fault if the load then fails, or
    // if the member was saved, since its value has then gone into another.
    if (stream.is_a_save && (!is_at_end || holds_member(stream, member_passed_to(call)))) {
        if (std::string fault = misreading(call, stream); !fault.empty()) {
            call.machine.record(Failure::Cause::misread, std::move(fault));
            call.machine.taints.escape(call.machine.taints.guess("what the game does after a load goes wrong"));
        }
    }
    // Published mods find a file's end by the empty value that they then read.
    if (is_at_end && stream.file != ""_w && call.passed(0).kind != Kind::object)
        call.passed(0) = call.passed(0).kind == Kind::string ? call.machine.string("") : Value{call.passed(0).kind};
    if (is_at_end)
        return stream.is_a_save || stream.is_a_call || stream.file != ""_w ? Value::of(false)
                                                                           : call.machine.guess(call.function);
    if (stream.values[stream.position].value.kind != call.passed(0).kind) return Value::of(false);
    call.passed(0) = read_value(call.machine, stream, call.passed(0));
    return Value::of(true);
}

Value write_next(StandIn& world, Call& call) {
    Stream& stream = world.stream_of(call.object());
    const std::size_t before = stream.values.size();
    write_value(world, stream, call.passed(0), member_passed_to(call), 0);
    const Frame writer = call.machine.caller();
    for (Written& each : std::span(stream.values).subspan(before))
        each.is_by_a_mod = writer.function != nullptr && writer.function->origin.is_judged();
    if (const auto file = world.state.files.find(stream.file); stream.file != ""_w && file != world.state.files.end())
        std::ranges::copy(std::span(stream.values).subspan(before), std::back_inserter(file->second.values));
    return Value::of(true);
}

void bind_file_streams(StandIn& world) {
    world.machine.bind("FileSerializer.Open", [&](Call& call) {
        const ScriptFile* const file = open_file(world, call);
        if (file == nullptr) return Value::of(false);
        call.machine.charge_steps(file->values.size());
        world.stream_of(call.object()) = {.values = file->values,
                                          .file = world.name(enforce::script_path(call.text(0)))};
        return Value::of(true);
    });
    world.machine.bind("FileSerializer.IsOpen",
                       [&](Call& call) { return Value::of(world.stream_of(call.object()).file != ""_w); });
    world.machine.bind("FileSerializer.Close", [&](Call& call) {
        world.stream_of(call.object()) = {};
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

Stream& StandIn::stream_of(Object& object) {
    if (object.peer == 0 || object.peer >= state.streams.size()) {
        if (state.streams.size() == streams_max) throw OutOfMemory();
        object.peer = static_cast<std::uint32_t>(state.streams.size());
        state.streams.emplace_back();
    }
    return state.streams[object.peer];
}

void StandIn::write(Stream& stream, const Value& value) { write_value(*this, stream, value, nullptr, 0); }

Value StandIn::open_stream(Stream stream) {
    Type* const type = game_names["Serializer"];
    Object& object = machine.allocate(type != nullptr ? *type : *program.builtin.object);
    stream_of(object) = std::move(stream);
    return machine.value_of(object);
}

// The game's own saving of a player is about their body, so it is run only for a mod's sake.
std::vector<Written> StandIn::saved_values(const Entity& entity) {
    const Function* const saver = method_of(entity.object, "OnStoreSave");
    if (saver == nullptr || (entity.player_index && !saver->origin.is_in_a_mod())) return {};
    const Value context = open_stream({.is_a_save = true});
    Stream& stream = state.streams.back();
    send(entity.object, "OnStoreSave", {context});
    return std::exchange(stream.values, {});
}

SavedEntity StandIn::save(Entity& entity, std::size_t depth) {
    SavedEntity saved{entity.type->name,   entity.slot,     entity.health,
                      entity.locked_slots, entity.position, saved_values(entity)};
    saved.brought_as = entity.brought_as;
    saved.persistent_id = entity.persistent_id;
    for (Entity* each : entity.children()) {
        if (!each->is_pending_deletion && !each->is_a_tool && depth < written_depth_max)
            saved.children.push_back(save(*each, depth + 1));
    }
    return saved;
}

void StandIn::record_at_load(const Entity& entity, std::string fault) {
    const std::size_t failures = machine.failures.size();
    machine.record(Failure::Cause::misread, std::move(fault));
    const Function* const load = method_of(entity.object, "OnStoreLoad");
    if (load != nullptr && machine.failures.size() > failures)
        machine.failures.back().stack = {{load, load->origin.node->line}};
}

void StandIn::restore_contents(Entity& entity, const SavedEntity& saved, std::vector<Loaded>& loaded) {
    Loaded& entry = loaded.emplace_back(Loaded{&entity, &saved});
    if (!entity.player_index || !saved.values.empty()) {
        const Value context = open_stream({saved.values, 0, true});
        const Stream& stream = state.streams.back();
        const std::size_t failures = machine.failures.size();
        const bool is_taken = asks(entity.object, "OnStoreLoad", {context, send(state.game_object, "LoadVersion")});
        const std::string fault =
            is_taken ? unread_member_in(stream, program.names) : "OnStoreLoad refuses what OnStoreSave wrote";
        if (!fault.empty() && machine.failures.size() == failures) record_at_load(entity, fault);
        if (machine.failures.size() == failures && std::ranges::any_of(saved.values, &Written::is_by_a_mod))
            entry.seems_lost = lost_among(saved.values, saved_values(entity));
    }
    if (entity.parent != nullptr) announce_move(entity, nullptr, SlotId::none);
    for (const SavedEntity& each : saved.children) restore(each, &entity, loaded);
    entity.locked_slots = saved.locked_slots;
}

Entity* StandIn::restore(const SavedEntity& saved, Entity* parent, std::vector<Loaded>& loaded) {
    Entity* const entity = construct(saved.type);
    if (entity == nullptr) return nullptr;
    entity->position = saved.position;
    entity->brought_as = saved.brought_as;
    entity->persistent_id = saved.persistent_id;
    // Another version of a mod may have other zones.
    const auto restore_health = [&] {
        if (saved.health.size() == entity->health.size()) entity->health = saved.health;
    };
    restore_health();
    place(*entity, parent, saved.slot);
    send(entity->object, "EEInit");
    restore_contents(*entity, saved, loaded);
    restore_health();
    return entity;
}

// A script may put off using a value until all has loaded, or may clear one on purpose then. So a value counts as lost
// only if it is missing both before that and after.
void StandIn::finish_loading(std::span<const Loaded> loaded) {
    for (const GameMethod stage : {GameMethod("AfterStoreLoad"), GameMethod("EEOnAfterLoad")}) {
        for (const Loaded& each : loaded) {
            if (!each.entity->player_index) send(each.entity->object, stage);
        }
    }
    for (const auto& [entity, saved, seems_lost] : loaded) {
        if (std::ranges::count(seems_lost, true) == 0 || entity->is_pending_deletion) continue;
        const std::vector<bool> is_lost = lost_among(saved->values, saved_values(*entity));
        for (std::size_t at = 0; at < is_lost.size(); ++at) {
            if (!is_lost[at] || !seems_lost[at]) continue;
            const enforce::Variable* const source = saved->values[at].source;
            record_at_load(*entity, fmt::format("loading loses {}, which saving wrote",
                                                source != nullptr ? program.names[source->name]
                                                                  : noun_for(saved->values[at].value.kind)));
            break;
        }
    }
}

Entity* StandIn::load(const SavedEntity& saved) {
    std::vector<Loaded> loaded;
    Entity* const entity = restore(saved, nullptr, loaded);
    finish_loading(loaded);
    return entity;
}

void StandIn::load_into(Entity& entity, const SavedEntity& saved) {
    std::vector<Loaded> loaded;
    restore_contents(entity, saved, loaded);
    finish_loading(loaded);
}

}  // namespace stockade::dayz
