// What the game's engine is to its scripts: entities with inventories and damage zones, a clock, and storage. The game
// itself was never run, so the order of its callbacks is our guess. docs/developing/dayz-stand-in.md lists them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/action.hpp"
#include "core/construction/structure_type.hpp"
#include "enforce/vm/machine.hpp"
#include "engines/dayz/stand_in/entity.hpp"
#include "engines/dayz/stand_in/game_config.hpp"
#include "engines/dayz/stand_in/game_names.hpp"
#include "engines/dayz/stand_in/screen.hpp"
#include "formats/mod/game.hpp"
#include "properties/work.hpp"

namespace stockade::dayz {

inline Value slot_value(SlotId slot) { return Value::of(static_cast<std::int32_t>(slot)); }

/// What `PlayerIdentity.GetPlayerId` gives for the first player.
constexpr std::size_t first_player_id = 2;

constexpr std::size_t entities_max = 20'000;
constexpr std::size_t pending_calls_max = 20'000;

/// One value in a stream. An object is followed by what it holds.
struct Written {
    Value value;
    Type* type = nullptr;  ///< of an object
    std::size_t count = 0;
    const enforce::Variable* source = nullptr;  ///< the member that was written, if it was one
    bool is_by_a_mod = false;
};

/// Counts it against the script that is running, if anyone counts.
inline void count_work(Machine& machine, Meter meter, std::uint64_t amount) {
    static_assert(index_of(Meter::operations) == enforce::Profiler::operation_meter);
    machine.profiler.add(static_cast<enforce::Profiler::Meter>(meter), amount);
}

struct Stream {
    std::vector<Written> values;
    std::size_t position = 0;
    bool is_a_save = false;  ///< so that reading something else than was written is a failure
    bool is_a_call = false;  ///< a remote one, of which the same holds
    Name file{};             ///< the path that a FileSerializer has open, in lower case
};

struct ScriptFile {
    std::string text;
    Taint taint = Taint::none;    ///< of the text
    std::vector<Written> values;  ///< what a FileSerializer wrote
    bool is_deleted = false;
};

struct SavedEntity {
    Name type{};
    SlotId slot = SlotId::none;
    std::vector<Health> health;
    std::vector<SlotId> locked_slots;
    enforce::Vector position{};
    std::vector<Written> values;
    std::vector<SavedEntity> children;
    Name brought_as{};
    std::uint32_t persistent_id = 0;
};

/// A message that waits to go to the other side.
struct RemoteCall {
    Entity* target = nullptr;
    std::int32_t type = 0;
    std::vector<Written> values;
    std::optional<std::size_t> recipient;  ///< with none, a server sends it to every client
    bool is_user_input = false;            ///< for the sender's own player, whose first value is its type
    Taint taint = Taint::none;             ///< of the path that sent it
};

/// A condition that said no.
struct Refusal {
    std::int32_t conditions_met = -1;  ///< before it; negative if nothing was refused
    Frame frame;
};

struct PendingCall {
    Value callable;
    std::vector<Value> arguments;
    std::int64_t due = 0;
    std::int64_t period = -1;  ///< negative unless it repeats
    Handle queue = Handle::null;
};

class StandIn {
public:
    explicit StandIn(std::shared_ptr<const enforce::Game> loaded, bool is_a_client = false);

    /// Starts the game and its mission, and then calls `prepare`. What goes wrong is left in `machine.failures`.
    void start(const std::function<void(StandIn&)>& prepare);
    /// Everything goes back to how it was just after starting.
    void reset();
    /// Resets everything but the files that scripts have written, as restarting a server does.
    void restart();
    /// Whether it runs the client's build. `state.is_client` is also set while a server only answers as one.
    bool is_a_client() const { return &program.syntax() != &game->syntax; }

    /// The control taint that a run starts with. A script that was left out may have mended any failure.
    Taint taint_at_start() {
        return game->lacks_scripts ? machine.taints.guess("a script that was left out") : Taint::none;
    }

    Name name(std::string_view text) { return program.names.intern(text); }
    std::string_view slot_name(SlotId slot) const { return program.names[config.name_of(slot)]; }
    /// Calls the object's override of a method of the game's, if the object is alive and has one.
    Value send(Value object, GameMethod method, std::initializer_list<Value> arguments = {});
    /// Null if the object is gone, or lacks the method.
    Function* method_of(Value object, GameMethod method);
    /// Whether a method says yes. A no is noted in `state.refusal`, unless an earlier one came after more conditions.
    bool asks(Value object, GameMethod method, std::initializer_list<Value> arguments = {});
    /// As `asks`, for what a script has just returned.
    bool is_yes(const Value& answer);
    /// Null if the scripts have no such class.
    Value create(GameClass type, std::initializer_list<Value> arguments = {});
    /// The one object that stands for its class. Its constructors never ran, so each null in it is tainted.
    Value singleton(Type& type);
    void set_field(Value object, GameMember field, Value value);
    Value get_field(Value object, GameMember field);
    bool is_a(Value object, GameClass type);
    /// False if the game lacks that class. The type must be complete.
    bool is_a(const Type& type, GameClass ancestor) const {
        return game_names[ancestor] != nullptr && type.is_a(*game_names[ancestor]);
    }
    /// 0 if the game lacks its class.
    Value constant(GameMember name);
    /// Says that a failure on one of its mod's members that is now null may come from `reason`.
    void taint_unset_members(const Entity& entity, const std::string& reason);
    bool is_stackable(const Entity& item);
    /// How many items a stack is.
    std::int64_t count_of(const Entity& item);

    // entities.cpp
    Entity* entity_of(const Value& object);
    /// On a server, the entity that has that network id; null for 0.
    Entity* networked_entity(std::uint32_t network_id);
    static Value value_of(const Entity* entity) { return entity == nullptr ? Value::of(Handle::null) : entity->object; }
    /// Makes an entity and runs its constructors, but sends it no events. Null if scripts cannot make that type.
    Entity* construct(Name type, std::optional<std::size_t> player_index = {});
    Entity* spawn(Name type, Entity* parent = nullptr, SlotId slot = SlotId::none, enforce::Vector position = {});
    /// Moves an item into a slot, or to the ground if `parent` is null, and sends the events.
    void move(Entity& item, Entity* parent, SlotId slot);
    /// Moves it with no events.
    void place(Entity& item, Entity* parent, SlotId slot);
    void mark_for_deletion(Entity& entity);
    void lock_slot(Entity& owner, SlotId slot, bool is_locked);
    void set_health(Entity& entity, std::size_t zone, Health health, Entity* source = nullptr);
    /// The zone's index; one past the last if there is none of that name.
    std::size_t zone_named(const Entity& entity, Name zone);
    /// Null if the path leads to no member.
    Value* synced_value(const Entity& entity, const SyncedVariable& variable);
    Value location(Entity* item, Entity* parent, SlotId slot);

    /// A blow from `source`, which may be null, with all the events that the engine sends for one.
    void hit(Entity& target, std::size_t zone, Health damage, Entity* source, Name ammo,
             std::optional<std::int32_t> type = {});
    /// Those that have been made since start-up, deleted ones too.
    auto entities_of_the_game() {
        return std::ranges::subrange(entities.begin() + std::ssize(started_entities_), entities.end());
    }

    // object_natives.cpp
    float& phase_of(Entity& entity, Name animation);

    // players.cpp
    /// Made when first wanted. On a client, the first that is made is its own.
    Entity& player(std::size_t index);
    /// The scripts' number for the stance of the player who is acting.
    Value stance();

    // cargo_natives.cpp
    /// Whether the slot or the cargo is free, and the scripts of both agree.
    bool may_enter(Entity& item, Entity& parent, SlotId slot);
    bool may_leave(Entity& item);

    // clock.cpp
    /// Lets time pass, in a few frames. Even with none, one frame ends.
    void advance(std::int64_t milliseconds);
    /// Makes the calls that are due, in one queue or with null in all.
    void run_due_calls(std::int64_t shortest_period, Handle queue = Handle::null);
    /// Null for a call that has been cancelled or made, or that names no method.
    const Function* function_of(const PendingCall& call) const {
        return call.callable.first == 0 ? nullptr : &program.functions[call.callable.first - 1];
    }
    /// When a call that scripts have put off will delete it, if one will.
    std::optional<std::int64_t> deletion_time(const Entity& entity);
    /// The scripts' `Timer` objects that are running.
    std::vector<Value> running_timers();
    /// Ages a new entity alone: the calls that it has put off for no longer than that are made now.
    void run_early_calls_of(const Entity& entity, std::int64_t age);

    // storage.cpp
    SavedEntity save(Entity& entity, std::size_t depth = 0);
    Entity* load(const SavedEntity& saved);
    /// Loads an entity's own values, and then its children.
    void load_into(Entity& entity, const SavedEntity& saved);
    Value open_stream(Stream stream);
    Stream& stream_of(Object& object);
    void write(Stream& stream, const Value& value);

    /// Runs `step` in a setting that the stand-in makes up. Its failures stay on the machine, tainted with `setting`.
    /// Its control taint is returned, and is not left on the machine.
    Taint run_isolated(std::string_view setting, const std::function<void()>& step);
    /// An isolated run on a server in which natives answer as on a client. It is far cheaper than asking a client.
    Taint as_client(const std::function<void()>& step);

    const std::shared_ptr<const enforce::Game> game;
    enforce::Program program;
    Machine machine;
    GameConfig config;
    const GameNames game_names;

    /// What natives can change.
    struct State {
        std::vector<PendingCall> calls;
        std::deque<Stream> streams = {Stream()};
        std::map<const Type*, Value> singletons;
        std::map<Name, ScriptFile> files;  ///< by path in lower case
        std::size_t bytes_written = 0;
        std::vector<Entity*> pending_deletions;
        std::int64_t now = 0;
        std::uint32_t random = 1;
        Value game_object;
        Value mission = Value::of(Handle::null);
        bool is_client = false;
        Value player = Value::of(Handle::null);  ///< the one who is acting, or who a client would be
        Pose pose;                               ///< of that player
        bool has_turned = false;                 ///< that player has, to face the other way
        bool has_asked_the_facing = false;
        Value chosen_part = Value::of(Handle::null);  ///< that the player would pick from the list on the screen
        enforce::Vector aim{};                        ///< where that player would put a hologram
        std::map<std::size_t, Entity*> players;
        std::vector<RemoteCall> outbox;
        Screen screen;
        std::set<Name> paths_read;         ///< or looked for, and not found
        std::uint32_t persistent_ids = 0;  ///< how many have been given out
        std::int32_t conditions_met = 0;   ///< in the attempt that is being made
        Refusal refusal;
        Name missing_class{};               ///< the last that scripts tried to make, and that there is not
        bool has_read_an_identity = false;  ///< a mod has asked who a player is
    } state;
    std::deque<Entity> entities;  ///< deleted ones too

private:
    struct Loaded {
        Entity* entity = nullptr;
        const SavedEntity* saved = nullptr;
        std::vector<bool> seems_lost;  ///< for each saved value, just after OnStoreLoad
    };

    void start_mission();
    void start_stage(const std::function<void()>& stage);
    void announce_move(Entity& item, Entity* from, SlotId from_slot);
    void announce_leaving(Entity& item, Entity& from, SlotId slot);
    void remove(Entity& entity, std::size_t depth);
    void end_frame(std::int64_t until, std::int64_t shortest_period);
    Entity* restore(const SavedEntity& saved, Entity* parent, std::vector<Loaded>& loaded);
    void restore_contents(Entity& entity, const SavedEntity& saved, std::vector<Loaded>& loaded);
    void finish_loading(std::span<const Loaded> loaded);
    std::vector<Written> saved_values(const Entity& entity);
    void record_at_load(const Entity& entity, std::string fault);

    Machine::Image started_image_;
    State started_state_;
    std::vector<Entity> started_entities_;
};

// The natives, by subject.
void bind_config(StandIn& world);
void bind_objects(StandIn& world);
void bind_damage(StandIn& world);
void bind_inventory(StandIn& world);
void bind_cargo(StandIn& world);
void bind_players(StandIn& world);
void give_stances_their_values(StandIn& world);
void bind_network(StandIn& world);
void bind_holograms(StandIn& world);
void bind_screen(StandIn& world);
void bind_messages(StandIn& world);
void bind_clock(StandIn& world);
void bind_storage(StandIn& world);
void bind_files(StandIn& world);
void bind_server(StandIn& world);

/// Binds a native of entities. Called on anything else, it is a guess.
template <class Act>
void bind_entity(StandIn& world, std::string name, Act act) {
    world.machine.bind(std::move(name), [&world, act](Call& call) {
        Entity* const entity = world.entity_of(call.self());
        return entity == nullptr ? call.machine.guess(call.function) : act(*entity, call);
    });
}

/// The file that a native is to open, given a path and a FileMode. Null if it is to be read, and is not there.
ScriptFile* open_file(StandIn& world, Call& call);

/// Visits each member that a mod has declared, with its value.
template <class Visit>
void for_each_member_of_a_mod(Machine& machine, const Value& owner, Visit visit) {
    Object* const object = machine.heap.find(owner);
    for (const Type* type = object == nullptr ? nullptr : object->type; type != nullptr; type = type->parent) {
        if (std::ranges::none_of(type->layers, &enforce::Origin::is_in_a_mod)) continue;
        for (const enforce::Variable* member : type->variables) {
            if (!member->is_static && member->origin.is_in_a_mod() && member->index < object->fields.size())
                visit(*member, object->fields[member->index]);
        }
    }
}

/// Binds each to give 0, false, nothing or null.
void bind_to_zero(Machine& machine, std::span<const char* const> names);

/// Adds to an array that a script gave to be filled.
void append_to(Machine& machine, const Value& array, Value element);

}  // namespace stockade::dayz
