// A player on one machine, who does things only through the game's action classes, since rules live there and mods
// override them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/action.hpp"
#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {

struct Attempt {
    Value action;
    Entity* target = nullptr;  ///< null if the player aims at nothing
    Name component{};          ///< of the model, that the player aims at
    Entity* tool = nullptr;
    Name choice{};                         ///< the part or slot that the player's client would name
    std::optional<enforce::Vector> place;  ///< of a hologram
    bool asks_about_the_target = false;    ///< the verbs of building take its distance and its kind for granted
};

/// An action in the list of an item, a building or a player.
struct Offer {
    Value action;
    const Type* type = nullptr;
    bool is_for_its_holder = false;  ///< and not for one who aims at it
};

std::vector<Offer> offers_of(StandIn& world, const Entity& entity);
/// The objects of all the recipes that the game and its mods have registered.
std::span<const Value> recipes_of(StandIn& world, const Entity& player);

class Actor {
public:
    Actor(StandIn& world, Entity& player) : world_(world), player_(player) {}

    Entity& player() const { return player_; }
    Value object() const { return player_.object; }
    /// Null for a type that scripts cannot make. Only the tool that the player holds wears.
    Entity* tool(Name type);
    /// A tool at full health that the player does not hold, or null for a type that scripts cannot make.
    Entity* spare_tool(Name type);
    void hold(Name type, std::int32_t health);
    /// What the player has taken into their hands, even while a tool has its place there; null if nothing.
    Entity* carried() const;
    void put_tool_away() { put_in_hands(nullptr); }
    /// Becomes the one whom questions of position are about, and steps up to `thing` if that is not null.
    void make_current(Entity* thing = nullptr);

    /// The scripts' `ActionTarget`.
    Value target_of(const Attempt& attempt);
    bool is_allowed(const Attempt& attempt);
    /// The action's data; null if the scripts refuse.
    Value set_up(const Attempt& attempt);
    /// Starts an action that has been set up. With `may_refuse`, it ends at once if the scripts say that it cannot go
    /// on.
    bool start(const Attempt& attempt, Value data, bool takes_time, bool may_refuse = true);
    bool begin(const Attempt& attempt, bool takes_time) { return start(attempt, set_up(attempt), takes_time); }
    /// Ends what was begun, with its effect if `completes` and the scripts still agree.
    bool end(bool completes);

    struct Work {
        Attempt attempt;
        Value data;
        bool takes_time = false;  ///< so that the scripts must agree again at its end
    };
    std::optional<Work> work;
    Pose pose;
    std::int64_t work_ends_at = 0;
    Name held_type{};

private:
    void put_in_hands(Entity* item);
    bool meets_conditions(const Attempt& attempt);
    /// False if it was left out, so that the caller must send `OnFinishProgress` in its place.
    bool run_component(const Attempt& attempt, Value data);
    bool reads_its_component(const Attempt& attempt);
    void take_effect(const Attempt& attempt, Value data);
    void make_running(Value data);

    StandIn& world_;
    Entity& player_;
    std::map<Name, Entity*> spares_;
    Entity* held_ = nullptr;
    Entity* set_aside_ = nullptr;
    bool has_turned_ = false;
};

/// Answers the questions that only a model could.
void bind_measures(StandIn& world);
/// Whether `bind_measures` answers for a method of that name in every class.
bool measures_a_model(std::string_view method);

}  // namespace stockade::dayz
