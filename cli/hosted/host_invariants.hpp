#pragma once

#include <vector>

#include <stockade/program.hpp>

#include "properties/own_invariant.hpp"
#include "properties/state/action_text.hpp"

namespace stockade::api {

Action public_action(const stockade::Action& action, const stockade::Content& content, const NameOfLabel& name_of);

/// Throws Error if one has no check, or a name that is malformed or taken.
OwnInvariants own_invariants(const std::vector<Invariant>& invariants);

}  // namespace stockade::api
