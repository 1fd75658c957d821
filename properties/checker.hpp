#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "properties/watch.hpp"

namespace stockade {

/// A world under watch. Each step is checked for what it touched, and the whole world is audited at intervals that
/// grow with it, so that checking stays linear.
class Checker {
public:
    explicit Checker(const WorldSetup& setup, Invariants invariants = standard_invariants());

    Verdict apply(const Action& action);
    /// Runs the checks that cost the whole world. Call it at the end of a run.
    void audit();

    /// Starts a new run from an empty world.
    void reset();
    /// Starts a new run from a snapshot, with `steps` already taken. Throws Malformed.
    void restore(std::string_view snapshot, std::uint64_t steps = 0);

    const World& world() const { return world_; }
    std::uint64_t steps() const { return steps_; }
    /// In the order of finding. An audit may add some of earlier steps.
    std::span<const Violation> violations() const { return watch_.violations().all(); }

private:
    void start(std::uint64_t steps);
    void open_interval();
    void report_unloadable_save(const std::string& cause);
    std::uint64_t first_step_with(const Violation& violation) const;

    Invariants invariants_;
    World world_;
    Watch watch_;
    std::uint64_t steps_ = 0;
    Hash hash_ = 0;

    // The interval since the last audit.
    World interval_start_;
    std::vector<Action> actions_;
    std::vector<Hash> hashes_;
    std::size_t interval_length_ = 0;
    bool audited_ = false;
};

}  // namespace stockade
