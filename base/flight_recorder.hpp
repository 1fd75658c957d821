// Runs other people's code in process, and yet outlives its crashes: the work is done by a child process, which keeps a
// record of what it is doing in memory that its parent shares.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace stockade {

/// The record of one thread.
struct FlightTrack {
    /// What does not fit is left out.
    void append(std::string_view more);
    void clear() { size = 0; }
    /// Call it before and after each call of the code that may hang.
    void tick() { ticks.store(ticks.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed); }

    std::atomic<bool> is_taken;
    std::atomic<std::uint64_t> ticks;
    std::size_t size;
    std::array<char, std::size_t{1} << 18> bytes;
};

class FlightRecorder {
public:
    FlightRecorder();
    FlightRecorder(const FlightRecorder&) = delete;
    FlightRecorder& operator=(const FlightRecorder&) = delete;
    ~FlightRecorder();

    /// Null if all are taken. Clearing `is_taken` gives it back.
    FlightTrack* take_track();
    /// How long one call may take before the child is ended.
    void set_patience(double seconds) { shared_->patience_seconds = seconds; }

    /// What `work` returns; none if it crashed, hung or ended the process. Windows has no such child, so there it runs
    /// in this process.
    std::optional<int> run_in_a_child(const std::function<int()>& work);
    /// Of the tracks that were taken when the child ended.
    std::vector<std::string> records() const;

private:
    /// It starts as zeros, and only the pages that are used take memory.
    struct Shared {
        std::atomic<double> patience_seconds;
        std::atomic<bool> has_finished;
        std::array<FlightTrack, 256> tracks;
    };

    Shared* shared_;
};

/// A word for the system's shell that runs this very program.
std::string own_program_for_the_shell();

}  // namespace stockade
