// Which containers do not own what they hold. The test is false where it cannot tell.
#pragma once

#include <unordered_map>

#include "engines/dayz/lints/walk.hpp"
#include "formats/mod/game.hpp"

namespace stockade::dayz {

class WeakHolders {
public:
    explicit WeakHolders(const enforce::Game& game);

    /// `container` is code of `function`.
    bool has_weak_elements(const Code& container, const Function& function) const;

private:
    std::unordered_map<Name, const enforce::Node*> bases_;  ///< the type that each alias or class stands on
};

}  // namespace stockade::dayz
