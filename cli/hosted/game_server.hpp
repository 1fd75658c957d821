// A host's Game on the engine's side of the protocol. It knows no content, so it takes each name as it comes.
#pragma once

#include <string>

#include <stockade/game.hpp>

namespace stockade::api {

/// "ok", "no REASON" or "skip".
std::string line_of(const Reply& reply);

/// Answers the requests on standard input, until that ends.
void serve(const MakeGame& make);

}  // namespace stockade::api
