// A host's Game as an Engine.
#pragma once

#include <string>
#include <utility>

#include <stockade/game.hpp>

#include "base/flight_recorder.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade::api {

/// Each engine archives its game so far on a track of the recorder, if there is one. Throws InputError.
EngineSetup hosted_setup(const MakeGame& make, FlightRecorder* recorder = nullptr);

/// What shards agree on, whether or not a crash has sent the game to a process of its own.
inline std::pair<std::string, std::string> hosted_engine_fact() { return {"engine", "the program's own"}; }

/// UBSan goes on after a report unless it is told not to, and never repeats one. So this ends the process if there has
/// been one, which makes it a crash like any other.
void abort_after_a_sanitizers_report();

/// For the handler of an exception from a host's code.
std::string text_of_current_exception();

}  // namespace stockade::api
