#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "properties/invariant.hpp"

namespace stockade {

/// A set of invariants, and which of them each step wakes. It owns no world: most callers want Checker.
class Watch {
public:
    Watch(const WorldSetup& setup, const Invariants& invariants);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    void start(const World& world);
    void check(const AppliedStep& step, std::uint64_t number);
    /// What it finds has `Violations::unknown_step`, unless the invariant says.
    void audit(const Interval& interval);

    const Violations& violations() const { return violations_; }
    Violations& violations() { return violations_; }

private:
    /// Positions in `invariants_`, as bits.
    using Subscribers = std::uint64_t;

    void check_changed_parts(const AppliedStep& step);
    void check_all_parts(const AppliedStep& step);
    void check_parts(const AppliedStep& step, const Structure* structure, PartSet changed);

    std::vector<std::unique_ptr<Invariant>> invariants_;
    std::array<Subscribers, event_kind_count> on_event_{};
    Subscribers on_accepted_ = 0;
    Subscribers on_refused_ = 0;
    std::vector<Invariant*> on_parts_;
    Violations violations_;
};

}  // namespace stockade
