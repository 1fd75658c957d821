#pragma once

#include "properties/invariant.hpp"

namespace stockade::test {

/// Breaks on terrain that is not flat.
class FlatEarth : public Invariant {
public:
    FlatEarth() : Invariant({.events = {EventKind::tile_placed}}) {}

    void check_step(const AppliedStep& step) override {
        const auto& terrain = step.world.setup().terrain;
        if (terrain && !terrain->values.empty()) report({}, [] { return Explanation{"there are hills"}; });
    }
};

}  // namespace stockade::test
