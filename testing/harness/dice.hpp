#pragma once

#include <cstdint>

#include <rapidcheck.h>

#include "properties/random.hpp"

namespace stockade::test {

/// Dice for one case of a property. Their seed is not shrunk, since a smaller seed gives no simpler case.
inline Random any_dice() {
    return Random(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
}

}  // namespace stockade::test
