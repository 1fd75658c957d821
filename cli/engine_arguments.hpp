// The arguments that put another engine in the core's place, as every command spells them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "cli/content_arguments.hpp"
#include "properties/outside/engine_setup.hpp"

namespace stockade::cli {

class EngineArguments {
public:
    /// Adds `--engine`, `--engine-timeout`, `--settle`, `--without` and `--lockstep`.
    void declare(Syntax& syntax);

    /// Starts the engine, if one is named, and adds its types to the content. Throws InputError.
    std::optional<EngineSetup> start(ContentArguments& content) const;

private:
    void apply_choices(EngineSetup& setup) const;

    std::optional<std::string> command_;
    std::optional<double> timeout_;
    std::optional<std::uint64_t> settle_;
    std::vector<std::string> without_;
    bool is_in_lockstep_ = false;
};

/// Throws InputError if a flag that is about the core alone was given with an engine.
void refuse_with_engine(const std::optional<EngineSetup>& engine, bool is_given, std::string_view flag);

}  // namespace stockade::cli
