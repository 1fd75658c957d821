#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/world.hpp"
#include "properties/state/listing.hpp"

namespace stockade {

/// Our own core on the engine's side of the protocol: a reference for adapters, and for the checks themselves.
class CoreServer {
public:
    /// `types` are those that `hello` names.
    CoreServer(WorldSetup setup, std::vector<std::string> types) : world_(std::move(setup)), types_(std::move(types)) {}

    /// The reply, without its `=> ` and its line end.
    std::string answer(std::string_view request);

private:
    std::string act(std::string_view request);
    std::string list(std::string_view client) const;
    Listing seen_by(const Client& client) const;

    World world_;
    std::vector<std::string> types_;
    Labels labels_;
};

}  // namespace stockade
