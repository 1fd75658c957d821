// A DayZ server in miniature: it takes the actions of a scenario, and plays them on the game's own scripts.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/content.hpp"
#include "engines/dayz/action_classes.hpp"
#include "engines/dayz/audits/audit.hpp"
#include "engines/dayz/client.hpp"
#include "engines/dayz/fault.hpp"
#include "properties/black_box/engine.hpp"
#include "properties/coverage.hpp"
#include "properties/state/plain_action.hpp"
#include "properties/state/plain_state.hpp"
#include "properties/state/script_verbs.hpp"

namespace stockade::dayz {

/// Each is a machine of its own, with all the scripts.
constexpr std::size_t clients_at_once_max = 8;

/// What a label stands for.
struct Thing {
    Entity* entity = nullptr;             ///< null for a finished shelter
    const StructureSpec* type = nullptr;  ///< null unless it is a structure
    std::string shelter;                  ///< the part that finished it
};
using Things = std::map<Label, Thing>;

inline Outcome accepted_if(bool is_accepted) { return is_accepted ? Outcome::accepted : Outcome::refused; }

/// What a step did, beside changing the world.
struct StepReport {
    Outcome outcome = Outcome::accepted;
    std::string reason;               ///< of a refusal, where a script's condition said no
    std::optional<Label> placed;      ///< a structure that a verb other than `place` made
    std::size_t structures_made = 0;  ///< by placing one kit
    bool has_spent_a_tool = false;    ///< worn it, used some of it up, or parted with it
    bool has_picked_up = false;       ///< an item, which stays in the hands whatever comes of the step
};

class Server {
public:
    /// Starts the game. The content names the item for each slot.
    Server(std::shared_ptr<const enforce::Game> game, WorldSetup setup);
    ~Server();

    const std::vector<Fault>& start_up_faults() const { return start_up_faults_; }
    /// False too once its scripts' strings, which are never freed, near their limit.
    bool can_serve(const WorldSetup& setup) const;
    /// Whether the game's config and scripts have that class.
    bool can_place(std::string_view type) { return world.config.entity_class(world.name(type)).script != nullptr; }
    /// Adds what its machines have run since it started.
    void add_coverage(Coverage& coverage) const;

    void reset();
    /// Whether what runs from now on counts, and prints. It does after `reset`.
    void mark_coverage(bool marks);
    /// Throws InputError if the action names a class, a slot or a method that there is not. The result lasts until the
    /// next step. What goes wrong meanwhile is added to `faults`, and what the scripts do to `work`.
    const StepReport& apply(const PlainAction& action, Work* work = nullptr);
    /// A restart from `old`, which has another version of the mod, into this server. It must have just been reset.
    void take_over(Server& old);

    /// Why all that has happened may not be what the game does; empty if nothing was made up.
    std::string guess(bool counts_clients);
    enforce::Truths open_truths() const;
    /// What the probes of all its machines have read since this was last called.
    std::vector<Signal> take_signals();

    /// Those of the menu that is open on that player's client.
    std::vector<Control> controls_before(std::size_t player);

    // For audits.
    const Things& things() const { return things_; }
    /// `finding` is about the thing that the step acted on, and rests on a value with this taint.
    void report(Finding finding, Taint taint = Taint::none, const StructureSpec* type = nullptr);

    // observe.cpp
    /// The labels of things that are no structures go to `items`.
    void observe(PlainState& state, std::vector<Label>* items = nullptr);
    /// False if that client is not connected.
    bool observe_as(std::size_t client, PlainState& state, std::vector<Label>* items = nullptr);
    /// A member of a thing, or with `()` after its name the result of a method, as Engine::value gives it. A value
    /// that rests on a guess of the stand-in cannot be told.
    std::optional<std::string> value(Label label, std::string_view name, std::optional<std::size_t> client);

    StandIn world;
    std::vector<Fault> faults;  ///< for whoever plays to take

private:
    struct Connection {
        Client* client = nullptr;
        bool is_asked_for = false;  ///< by `connect`; otherwise its player has merely acted
    };

    struct SavedThing {
        Thing thing;
        std::uint32_t persistent_id = 0;
    };

    struct Save {
        std::map<Label, SavedThing> things;
        std::vector<SavedEntity> entities;
        std::map<std::size_t, SavedEntity> players;
        PlainGround ground;  ///< without what is among those
        std::int64_t now = 0;
        std::uint32_t persistent_ids = 0;
        std::size_t places_taken = 0;
    };

    // server.cpp
    void prepare(StandIn& machine) const;
    Outcome dispatch(const PlainAction& action);
    std::vector<StandIn*> running_machines();
    Actor& actor(std::size_t player);
    void wait(std::int64_t milliseconds);
    void end_frame(std::int64_t milliseconds);
    void collect_failures(StandIn& machine);
    const StructureSpec* type_behind(const Failure& failure, StandIn& machine);
    Coverage::Refusal last_refusal();
    enforce::Vector next_place();
    void give_label(Label label, Entity& entity);

    // saves.cpp
    bool outlasts_a_restart(Entity& entity);
    void save();
    void load();

    // network.cpp
    Outcome connect(std::size_t player);
    /// Null if no machine is free.
    Client* client_of(std::size_t player);
    void disconnect(std::size_t player);
    void tell_of_joining(Entity& player);
    void receive(Client& sender, const RemoteCall& call);
    /// Lets the clients catch up, and carries remote calls both ways.
    void exchange(std::int64_t milliseconds);
    void exchange_with(Client& client, std::span<const RemoteCall> calls, std::int64_t milliseconds);
    void mark_as_sent();

    // verbs.cpp
    bool place(const PlainAction& action);
    bool act_on(Thing& thing, const PlainAction& action);
    bool raid(Entity& target, std::string_view zone, Health damage, Name ammo, std::size_t player);
    bool work_on_part(Entity& structure, const PlainAction& action);
    bool work_on_wire(Entity& structure, const PlainAction& action);
    bool unlock(Entity& structure, const PlainAction& action);
    bool use(Entity& structure, const PlainAction& action);
    std::vector<Value> actions_for(const Entity& offerer, Verb verb, bool is_held);
    /// Tries the action on each part of the model that it could be meant for.
    bool aim_and_perform(const PlainAction& action, Attempt attempt, bool with_client);
    bool perform(const PlainAction& action, const Attempt& attempt);
    bool finish(Actor& player);
    void note_attempt(const Type& action, bool has_run);

    // named_actions.cpp
    Outcome perform_named_action(const PlainAction& action);
    /// With no action in it yet; none if its target or its tool is not to be had.
    std::optional<Attempt> attempt_named_by(const CustomVerb& verb, Actor& player);
    Entity* tool_for(const Operand& operand, Actor& player);
    bool craft(const Type& recipe, const PlainAction& action);
    /// Brings the player to the target, and gives the attempt as their client has it.
    Attempt step_up_on_client(Client& client, Actor& player, const Attempt& attempt, const Type& kind);
    bool is_forbidden_by_client(const PlainAction& action, const Attempt& attempt, const Type& kind);
    bool perform_with_client(const PlainAction& action, const Attempt& attempt);
    bool perform_as_asked(Actor& player, Client& client, const Attempt& attempt, const Attempt& seen, Value data);

    // placing.cpp
    bool hold_up_hologram(Client& client, const Attempt& seen);
    bool deploy(Entity& kit, Label label, const PlainAction& action);
    Entity* place_by_kit(const StructureSpec& type, enforce::Vector position);

    // item_verbs.cpp
    Outcome play(const ScriptAction& script, const PlainAction& action);
    /// A label, or with `/SLOT` what is attached there; null if there is none.
    Entity* entity_named(const Operand& operand);
    Name class_named(std::string_view name);
    bool use_menu(const ScriptAction& script, std::size_t player);
    bool spawn(Label label, Name type, std::int64_t count);
    /// A slot may hold more than a hand or the ground can, and the game splits such a stack when it is taken out.
    bool is_oversized(const Entity& item);
    bool take(Entity& item, Actor& player);
    bool take_unless_held(Entity& item, Actor& player) { return &item == player.carried() || take(item, player); }
    bool put(Entity& item, Entity& container, Actor& player);
    void doubt_unless_a_server_fails(std::span<Failure> failures, StandIn& client, const Entity& entity,
                                     std::string_view question);
    Outcome call(Entity& entity, const ScriptAction& script);

    // attachments.cpp
    /// `type` may be the empty name, for whatever suits the slot.
    bool attach(const Thing& thing, const PlainAction& action, Name type);
    bool is_slot_shown(const Entity& owner, SlotId slot);
    bool detach(Entity& owner, SlotId slot);

    // observe.cpp
    static PlainStructure observe(StandIn& machine, const Thing& site, const Entity* copy);
    /// With `unsaved`, only what no save holds.
    PlainGround ground(bool unsaved = false);
    static std::span<const Value> parts_of(StandIn& machine, const Entity& structure);
    /// Null if the structure has no such part.
    Value part_named(const Entity& structure, Name part);
    bool stands(const Entity& structure, Name part);

    const WorldSetup setup_;
    ActionClasses action_classes_;
    std::vector<Fault> start_up_faults_;
    Coverage attempts_;  ///< of actions and kits, since it started
    std::vector<std::unique_ptr<Client>> clients_;

    Things things_;
    std::map<std::uint32_t, const StructureSpec*> types_of_objects_;  ///< of each site that there has been
    const StructureSpec* current_type_ = nullptr;                     ///< of the last thing that was acted on
    std::map<std::size_t, Actor> actors_;
    std::map<std::size_t, Connection> connections_;
    std::vector<std::unique_ptr<Audit>> audits_;
    StepReport report_;
    bool has_failed_ = false;  ///< a script has, for certain
    std::size_t places_taken_ = 0;
    PlainGround carried_over_;       ///< what lay on the ground at the last load, and was in no save
    std::int64_t clock_offset_ = 0;  ///< the scenario's time, less the scripts'
    Save save_;
};

}  // namespace stockade::dayz
