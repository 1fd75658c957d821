#pragma once

#include <memory>

#include "engines/dayz/server_pool.hpp"
#include "properties/black_box/engine.hpp"

namespace stockade::dayz {

std::unique_ptr<Engine> make_script_engine(std::shared_ptr<ServerPool> servers, const WorldSetup& world);

}  // namespace stockade::dayz
