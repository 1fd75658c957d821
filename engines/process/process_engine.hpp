// An engine in any language, behind the protocol of docs/your-own-engine.md.
#pragma once

#include <memory>
#include <string>

#include "engines/process/link.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade {

constexpr Seconds engine_timeout_default{10};

/// A user's command, and what all of its processes have in common.
class EngineProgram {
public:
    /// Starts it once, to learn its types. Throws InputError.
    explicit EngineProgram(std::string command, Seconds timeout = engine_timeout_default);

    /// Each engine that it makes has a process of its own, and starts another after a failure.
    EngineSetup setup() const;

    struct Shared;

private:
    std::shared_ptr<Shared> shared_;
};

}  // namespace stockade
