// What the game's engine is to its scripts: entities with inventories and damage zones, a clock, and storage. The game
// itself was never run, so the order of its callbacks is our guess. docs/scripts.md lists every guess.
#pragma once

#include <cstdint>
#include <deque>
#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/action.hpp"
#include "core/construction/structure_type.hpp"
#include "enforce/vm/machine.hpp"
#include "engines/dayz/stand_in/game_config.hpp"
#include "engines/dayz/stand_in/game_names.hpp"
#include "formats/mod/game.hpp"

namespace stockade::dayz {

inline Value slot_value(SlotId slot) { return Value::of(static_cast<std::int32_t>(slot)); }

constexpr std::size_t entities_max = 20'000;
constexpr std::size_t pending_calls_max = 20'000;

/// The reason for each taint that comes from the player.
constexpr std::string_view unconstructed_player = "the stand-in's player, whose constructor is not run";

/// A variable that clients get.
struct SyncedVariable {
    Name path{};  ///< a member's name, or several with dots between
    /// Only what lies between these can be sent, unless they are equal.
    float least = 0;
    float most = 0;
    Frame registered_by;
};

struct Entity {
    Value object;
    Value inventory = Value::of(Handle::null);
    const EntityClass* type = nullptr;
    Entity* parent = nullptr;
    SlotId slot = SlotId::none;  ///< in its parent
    std::vector<Entity*> attachments;
    std::vector<SlotId> locked_slots;
    std::vector<Health> health;  ///< of each zone
    enforce::Vector position{};
    std::vector<std::optional<float>> animation_phases;  ///< by `Animation::index`
    std::vector<SyncedVariable> synced;
    Name brought_as{};  ///< what the structure's config calls it, which may be no class that fits the slot
    bool allows_damage = true;
    bool is_dirty = false;
    bool is_pending_deletion = false;  ///< it is deleted at the end of the frame
    bool is_gone = false;
    bool is_on_client = false;
    bool is_a_tool = false;  ///< or anything else that a player brought and still has

    Entity* attachment_in(SlotId wanted) const;
    bool is_locked(SlotId wanted) const;
    std::int32_t health_level(std::size_t zone) const;
};

/// One value in a stream. An object is followed by what it holds.
struct Written {
    Value value;
    Type* type = nullptr;  ///< of an object
    std::size_t count = 0;
    const enforce::Variable* source = nullptr;  ///< the member that was written, if it was one
};

struct Stream {
    std::vector<Written> values;
    std::size_t position = 0;
    bool is_a_save = false;  ///< so that reading something else than was written is a failure
    Name file{};             ///< the path that a FileSerializer has open, in lower case
};

struct ScriptFile {
    std::string text;
    Taint taint = Taint::none;    ///< of the text
    std::vector<Written> values;  ///< what a FileSerializer wrote
};

struct SavedEntity {
    Name type{};
    SlotId slot = SlotId::none;
    std::vector<Health> health;
    std::vector<SlotId> locked_slots;
    enforce::Vector position{};
    std::vector<Written> values;
    std::vector<SavedEntity> attachments;
    Name brought_as{};
};

struct PendingCall {
    Value callable;
    std::vector<Value> arguments;
    std::int64_t due = 0;
    std::int64_t period = -1;  ///< negative unless it repeats
    Handle queue = Handle::null;
    bool is_on_client = false;
};

class StandIn {
public:
    explicit StandIn(std::shared_ptr<const enforce::Game> loaded);

    /// Starts the game and its mission, and then calls `prepare`. What goes wrong is left in `machine.failures`.
    void start(const std::function<void(StandIn&)>& prepare);
    /// Everything goes back to how it was just after starting.
    void reset();
    /// Resets everything but the files that scripts have written, as restarting a server does.
    void restart();

    /// The control taint that a run starts with. A script that was left out may have mended any failure.
    Taint taint_at_start() {
        return game->lacks_scripts ? machine.taints.guess("a script that was left out") : Taint::none;
    }

    Name name(std::string_view text) { return program.names.intern(text); }
    /// Calls the object's override of a method of the game's, if the object is alive and has one.
    Value send(Value object, GameMethod method, std::initializer_list<Value> arguments = {});
    /// Null if the object is gone, or lacks the method.
    Function* method_of(Value object, GameMethod method);
    /// Whether a method says yes.
    bool asks(Value object, GameMethod method, std::initializer_list<Value> arguments = {});
    /// Null if the scripts have no such class.
    Value create(GameClass type, std::initializer_list<Value> arguments = {});
    /// An object whose constructors never ran; each null in it is tainted.
    Value unconstructed(Type& type, const std::string& what);
    void set_field(Value object, GameMember field, Value value);
    Value get_field(Value object, GameMember field);
    bool is_a(Value object, GameClass type);

    // entities.cpp
    Entity* entity_of(const Value& object);
    static Value value_of(const Entity* entity) { return entity == nullptr ? Value::of(Handle::null) : entity->object; }
    /// Makes an entity and runs its constructors, but sends it no events. Null if scripts cannot make that type.
    Entity* construct(Name type, bool is_unconstructed = false);
    Entity* spawn(Name type, Entity* parent = nullptr, SlotId slot = SlotId::none, enforce::Vector position = {});
    /// Moves an item into a slot, or to the ground if `parent` is null, and sends the events.
    void move(Entity& item, Entity* parent, SlotId slot);
    void mark_for_deletion(Entity& entity);
    void lock_slot(Entity& owner, SlotId slot, bool is_locked);
    void set_health(Entity& entity, std::size_t zone, Health health);
    /// The zone's index; one past the last if there is none of that name.
    std::size_t zone_named(const Entity& entity, Name zone);
    /// Null if the path leads to no member.
    Value* synced_value(const Entity& entity, const SyncedVariable& variable);
    Value location(Entity* item, Entity* parent, SlotId slot);

    // clock.cpp
    /// Lets time pass, in a few frames. Even with none, one frame ends.
    void advance(std::int64_t milliseconds);
    /// Makes the calls that are due, in one queue or with null in all.
    void run_due_calls(std::int64_t shortest_period, Handle queue = Handle::null);
    /// When a call that scripts have put off will delete it, if one will.
    std::optional<std::int64_t> deletion_time(const Entity& entity);
    /// Ages a new entity alone: the calls that it has put off for no longer than that are made now.
    void run_early_calls_of(const Entity& entity, std::int64_t age);

    // storage.cpp
    SavedEntity save(Entity& entity, std::size_t depth = 0);
    Entity* load(const SavedEntity& saved);
    Value open_stream(Stream stream);

    /// Runs `step` in a setting that the stand-in makes up. Its failures stay on the machine, tainted with `setting`.
    /// Its control taint is returned, and is not left on the machine.
    Taint run_isolated(std::string_view setting, const std::function<void()>& step);
    /// An isolated run in which natives answer as on a client. Only the server's side of each `#ifdef` is loaded.
    Taint as_client(const std::function<void()>& step);
    /// Runs `step` on a client's copy of an entity. Its control taint is kept, in `client_control_taint`.
    void on_client_copy(const std::function<void()>& step);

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
        Taint client_control_taint = Taint::none;
    } state;
    std::deque<Entity> entities;  ///< all that were made since the last reset, deleted ones too

private:
    void start_mission();
    void place(Entity& item, Entity* parent, SlotId slot);
    void announce_move(Entity& item, Entity* from, SlotId from_slot);
    void remove(Entity& entity, std::size_t depth);
    void end_frame(std::int64_t until, std::int64_t shortest_period);
    Entity* restore(const SavedEntity& saved, Entity* parent, std::vector<Entity*>& loaded);

    Machine::Image started_image_;
    State started_state_;
};

// The natives, by subject.
void bind_config(StandIn& world);
void bind_objects(StandIn& world);
void bind_damage(StandIn& world);
void bind_inventory(StandIn& world);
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

/// Adds to an array that a script gave to be filled.
void append_to(Machine& machine, const Value& array, Value element);

}  // namespace stockade::dayz
