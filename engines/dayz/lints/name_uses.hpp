// Which strings of the game's functions are names, and of what.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "engines/dayz/lints/known_names.hpp"
#include "engines/dayz/lints/string_flow.hpp"

namespace stockade::dayz {

struct NameUse {
    enum class Role : std::uint8_t {
        needed,  ///< the game looks up what it is given
        tested,  ///< the game asks whether a thing has that name, which is how a mod gets on with others that it lacks
        given,   ///< the game fills it with a name that exists, and scripts compare it
    };

    NameKind kind{};
    Role role = Role::needed;
};

struct NamingSlot {
    std::string_view owner;
    std::string_view function;
    std::size_t slot;  ///< the parameter, counted from 1
    NameUse use;
};

std::span<const NamingSlot> naming_slots();

/// None for what the game gives no such meaning. An override has the meaning of what it overrides.
std::optional<NameUse> name_use_of(const Program& program, const Holder& holder);

}  // namespace stockade::dayz
