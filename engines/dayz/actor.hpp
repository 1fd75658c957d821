// A player, who does things only through the game's action classes, since rules live there and mods override them.
// The player is unconstructed: the real constructor needs far more of the engine than building does.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "core/action.hpp"
#include "core/content_spec.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {

struct Attempt {
    Value action;
    Entity* target = nullptr;
    Name component{};  ///< of the model, that the player aims at
    Entity* tool = nullptr;
    Name choice{};  ///< the part or slot that the player's client would name
};

class Actor {
public:
    explicit Actor(StandIn& world);

    Value object() const { return entity_->object; }
    /// Null for a type that scripts cannot make. Only the tool that the player holds wears.
    Entity* tool(Name type);
    /// A tool at full health that the player does not hold, or null for a type that scripts cannot make.
    Entity* spare_tool(Name type);
    /// Gives up the spare of that type.
    void release_spare(Name type) { spares_.erase(type); }
    void hold(Name type, std::int32_t health);
    void take_pose(Pose wanted);
    /// Becomes the one whom questions of position are about.
    void make_current();

    /// The actions for a verb, or with none for any, that an item offers to whoever holds it, or else to whoever aims
    /// at it.
    std::vector<Value> actions_of(const Entity& item, std::optional<Verb> verb, bool is_held);

    bool is_allowed(const Attempt& attempt);
    /// Starts an action that is allowed, if it can go on.
    bool begin(const Attempt& attempt, bool takes_time);
    /// A copy of this player, with no action begun.
    Actor idle_copy() const {
        Actor same = *this;
        same.work_.reset();
        return same;
    }
    bool is_busy() const { return work_.has_value(); }
    /// The player must be busy.
    const Attempt& work() const { return work_->attempt; }
    /// Ends what was begun, with its effect if `completes` and the scripts still agree.
    bool end(bool completes);

    Pose pose;
    std::int64_t work_ends_at = 0;
    Name held_type{};

private:
    struct Work {
        Attempt attempt;
        Value data;
        bool takes_time = false;  ///< so that the scripts must agree again at its end
    };

    void run_constructors_of_mods();
    bool is_offered_by_client(const Attempt& attempt, const Type& type);
    bool takes_a_structure(Value action);
    Value target_of(const Attempt& attempt);
    void put_in_hands(Entity* item);

    StandIn& world_;
    Entity* entity_ = nullptr;
    std::map<Name, Entity*> spares_;
    Entity* held_ = nullptr;
    std::optional<Work> work_;
};

/// Makes what all players share, so that it is part of the started game.
void prepare_for_actors(StandIn& world, const ContentSpec& content);
/// Answers for an unconstructed player.
void bind_actors(StandIn& world);

/// Whether `bind_actors` answers for a method of that name in every class, since we have no model for it to measure.
bool measures_a_model(std::string_view method);

}  // namespace stockade::dayz
