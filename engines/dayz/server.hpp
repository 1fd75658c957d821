// A DayZ server in miniature: it takes the actions of a scenario, and plays them on the game's own scripts.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/content.hpp"
#include "engines/dayz/actor.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"
#include "properties/black_box/engine.hpp"
#include "properties/state/plain_action.hpp"
#include "properties/state/plain_state.hpp"

namespace stockade::dayz {

class Server {
public:
    /// Starts the game. The content names the item for each slot.
    Server(std::shared_ptr<const enforce::Game> game, WorldSetup setup);

    /// What failed in starting the game and in trying each kit. All of these are tainted.
    const std::vector<Failure>& start_up_failures() const { return start_up_failures_; }
    /// False too once its scripts' strings, which are never freed, near their limit.
    bool can_serve(const WorldSetup& setup) const;

    /// Whether the game's config and scripts have that class.
    bool can_place(const std::string& type) { return world.config.entity_class(world.name(type)).script != nullptr; }
    /// The mods' action classes that have been tried since it started, and whether each was ever allowed.
    const std::map<const Type*, bool>& own_actions() const { return own_actions_; }

    void reset();
    /// Scripts say yes or no, and give no reason. What fails meanwhile is added to `world.machine.failures`.
    Outcome apply(const PlainAction& action);

    // observe.cpp
    void observe(PlainState& state);
    /// False if that client is not connected.
    bool observe_as(std::size_t client, PlainState& state);
    /// A member of a structure, or with `()` after its name the result of a method, as Engine::value gives it. A value
    /// that rests on a guess of the stand-in cannot be told.
    std::optional<std::string> value(Label label, std::string_view name, std::optional<std::size_t> client);
    /// The type of the structure that a failure of this step was about; null if there is none.
    const StructureSpec* type_behind(const Failure& failure);

    StandIn world;

private:
    struct Site {
        Entity* entity = nullptr;  ///< null for a finished shelter
        const StructureSpec* type = nullptr;
        std::string shelter;  ///< the part that finished it
    };
    using Sites = std::map<Label, Site>;

    struct Save {
        Sites sites;
        std::map<Label, SavedEntity> entities;
        PlainGround ground;
        std::int64_t now = 0;
    };

    // server.cpp
    Outcome dispatch(const PlainAction& action);
    Actor& actor(std::size_t player);
    void wait(std::int64_t milliseconds);
    void end_frame(std::int64_t milliseconds);
    void save();
    void load();
    void update_clients();
    void update_client(Sites& copies);
    void copy_variables(const Entity& from, Entity& to);

    // verbs.cpp
    bool place(const PlainAction& action);
    bool act_on(Site& site, const PlainAction& action);
    bool raid(Entity& structure, const PlainAction& action);
    bool work_on_part(Entity& structure, const PlainAction& action);
    bool work_on_wire(Entity& structure, const PlainAction& action);
    bool unlock(Entity& structure, const PlainAction& action);
    bool use(const Site& site, const PlainAction& action);
    bool perform_named_action(const PlainAction& action);
    std::vector<Name> standing_parts(const Site& site);
    /// Tries the action on each part of the model that it could be meant for.
    bool aim_and_perform(const PlainAction& action, Attempt attempt, const std::vector<Name>& more_components = {});
    bool perform(const PlainAction& action, const Attempt& attempt);
    bool finish(Actor& player);

    // attachments.cpp
    bool attach(const Site& site, const PlainAction& action);
    bool is_slot_shown(const Site& site, const SlotSpec& slot);
    bool detach(Entity& structure, SlotId slot);

    // observe.cpp
    PlainStructure observe(const Site& site);
    PlainGround ground();
    std::int64_t count_of(const Entity& item);
    std::span<const Value> parts_of(const Entity& structure);
    /// Null if the structure has no such part.
    Value part_named(const Entity& structure, Name part);
    bool stands(const Entity& structure, Name part);

    const WorldSetup setup_;
    std::vector<Failure> start_up_failures_;
    std::map<const Type*, bool> own_actions_;
    std::map<const StructureSpec*, std::vector<std::size_t>> set_by_kits_;  ///< fields of each type's script
    Sites sites_;
    std::map<std::uint32_t, const StructureSpec*> types_of_objects_;  ///< of each site that there has been
    const StructureSpec* current_type_ = nullptr;                     ///< of the last site that was acted on
    std::map<std::size_t, Actor> actors_;
    std::map<std::size_t, Sites> clients_;
    PlainGround carried_over_;       ///< what lay on the ground at the last load
    std::int64_t clock_offset_ = 0;  ///< the scenario's time, less the scripts'
    Save save_;
};

}  // namespace stockade::dayz
