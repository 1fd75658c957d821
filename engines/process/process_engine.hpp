// An engine in any language, behind the protocol of docs/your-own-engine.md.
#pragma once

#include <memory>
#include <string>

#include "engines/process/link.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade {

/// Starts the command once, to learn its types. Each engine that the setup makes has a process of its own, and starts
/// another after a failure. Throws InputError.
EngineSetup process_setup(EngineCommand command);

/// What outputs hold in place of a command, which may have a secret or a home folder in it.
std::string command_fingerprint(std::string_view command);

}  // namespace stockade
