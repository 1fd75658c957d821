#pragma once

#include <memory>

#include "engines/dayz/scripted_game.hpp"
#include "properties/black_box/engine.hpp"

namespace stockade::dayz {

std::unique_ptr<Engine> make_script_engine(std::shared_ptr<ScriptedGame> game, const WorldSetup& world);

}  // namespace stockade::dayz
