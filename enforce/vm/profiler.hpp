// Counts what scripts do, by the function that answers for it.
//
// A judged function answers for itself, and for the game's functions that it calls, since those are of no use to its
// author as names. The method that it overrides is the exception: that one would have run without it.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "enforce/compiler/program.hpp"
#include "enforce/vm/restore_on_exit.hpp"

namespace stockade::enforce {

class Profiler {
public:
    /// What is counted. Natives may count other things under higher numbers.
    using Meter = std::uint8_t;
    static constexpr Meter operation_meter = 0;
    /// The function is null for what a native did when no script had called it.
    using Counts = std::map<std::pair<const Function*, Meter>, std::uint64_t>;

    /// While it lasts, that function is running.
    class Scope {
    public:
        Scope(Profiler& profiler, const Function& function) : profiler_(profiler), outer_(profiler.owner_) {
            if (profiler.is_on_) profiler.enter(function);
        }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() {
            if (profiler_.owner_ != outer_) profiler_.hand_over_to(outer_);
        }

    private:
        Profiler& profiler_;
        const Function* outer_;
    };

    /// While it lasts, nothing is counted.
    class Pause {
    public:
        explicit Pause(Profiler& profiler) : is_on_(profiler.is_on_), unassigned_(profiler.unassigned_) {
            profiler.is_on_ = false;
        }

    private:
        RestoreOnExit<bool> is_on_;
        RestoreOnExit<std::uint64_t> unassigned_;
    };

    /// No script may be running.
    void start();
    Counts stop();

    void add_operations(std::uint64_t count) { unassigned_ += count; }
    /// For an operation that later becomes a constant, so that its first run costs no more than the rest.
    void take_back_operation() { --unassigned_; }
    void add(Meter meter, std::uint64_t amount) {
        if (is_on_) counts_[{owner_, meter}] += amount;
    }

private:
    void enter(const Function& function);
    void hand_over_to(const Function* owner);

    std::uint64_t unassigned_ = 0;  ///< operations since the owner last changed
    const Function* owner_ = nullptr;
    bool is_on_ = false;
    Counts counts_;
};

}  // namespace stockade::enforce
