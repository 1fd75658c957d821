// Actions and events with names in place of the content's numbers.
#pragma once

#include <cstdint>
#include <string>

#include "core/action.hpp"
#include "core/event.hpp"

namespace stockade {

struct PlainAction {
    Verb verb = Verb::wait;
    Label label{};
    std::string name;  ///< of the type, part, slot or zone
    std::string tool;  ///< empty for bare hands
    std::int64_t amount = 0;
    bool begun = false;
    bool ruined = false;
    std::size_t player = 0;
    std::size_t client = 0;
    std::int32_t code = 0;
    std::int32_t health = full_health;
    Pose pose;
    Cell cell;
    Rotation rotation{};
    std::size_t choice = 0;  ///< for `use`, from 0
    Boxed<CustomVerb> custom;

    bool operator==(const PlainAction&) const = default;
};

/// Only what became of parts, of items and of begun actions.
struct PlainEvent {
    EventKind kind{};
    Label label{};
    std::string part;
    std::string item;
    std::int64_t amount = 0;
    Verdict verdict{};

    auto operator<=>(const PlainEvent&) const = default;
};

}  // namespace stockade
