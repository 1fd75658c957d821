// Values mean something only on their own machine. This carries them to another: to a client, back to the server, or
// into a later version of the mod.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engines/dayz/stand_in/stand_in.hpp"

namespace stockade::dayz {

class Transfer {
public:
    /// `counterpart` gives the other machine's entity, or null. With none, no entity has one.
    Transfer(StandIn& from, StandIn& to, std::function<Entity*(Entity&)> counterpart = {})
        : from_(from), to_(to), counterpart_(std::move(counterpart)) {}

    Name operator()(Name name) const { return to_.name(from_.program.names[name]); }
    Taint operator()(Taint taint) const;
    /// An object other than an entity arrives as null.
    Value operator()(const Value& value) const;
    Entity* operator()(Entity* entity) const {
        return entity != nullptr && counterpart_ ? counterpart_(*entity) : nullptr;
    }
    std::vector<Written> operator()(std::span<const Written> values) const;
    SavedEntity operator()(const SavedEntity& saved) const;

private:
    Type* type(Type* original) const;
    const enforce::Variable* member(const enforce::Variable* original) const;
    SlotId slot(SlotId original) const;

    StandIn& from_;
    StandIn& to_;
    std::function<Entity*(Entity&)> counterpart_;
};

}  // namespace stockade::dayz
