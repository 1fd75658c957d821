#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "fuzz/reach.hpp"
#include "properties/invariant.hpp"
#include "replay/log.hpp"

namespace stockade {

/// How one job of a campaign plays its runs: on the core, or on another engine.
class Runner {
public:
    virtual ~Runner() = default;

    /// Generates and checks the run that these two numbers decide. Returns how many actions it checked.
    virtual std::size_t play(std::uint64_t seed, std::uint64_t run) = 0;
    virtual void play(const Log& log) = 0;

    /// Of the last run.
    virtual std::span<const Violation> violations() const = 0;
    /// Of the last generated run.
    virtual Log log() = 0;

    /// Of all generated runs.
    virtual Reach reach() const = 0;
    /// The requests sent to an outside engine so far.
    virtual std::uint64_t lines() const { return 0; }
};

std::unique_ptr<Runner> core_runner(LogHeader header, Subjects subjects, const Invariants& invariants);

}  // namespace stockade
