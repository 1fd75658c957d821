#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <string>
#include <string_view>

#include "replay/log.hpp"
#include "replay/stlog/frames.hpp"
#include "replay/stlog/sections.hpp"

namespace stockade {

struct RecorderOptions {
    /// A log that is live is at its path from the start, where it can be read and outlives a crash. Any other appears
    /// only when it is finished. Either way it replaces an older file atomically.
    bool is_live = true;
    /// It flushes when it holds this many steps, so a process that is killed loses no more.
    std::uint32_t steps_in_flight_max = 4096;
    /// The least number of steps between snapshots. A large world's are further apart.
    std::uint64_t steps_per_snapshot = 65'536;
    Needs needs = Needs::nothing;
    ContentPaths mods;  ///< stored only for a log that needs the game, or an adapter
};

/// Writes a binary log of all that happens to a world:
///
///     Recorder recorder("game.stlog", world, labels);
///     recorder.record(world, action, world.apply(action));
///     recorder.finish();
///
/// A failure to write is an InputError. Every later write fails too, and the log holds what was flushed before.
class Recorder {
public:
    /// The log starts from `world` as it is now. `labels` must outlive the recorder, and may grow.
    Recorder(const std::filesystem::path& path, const World& world, const Labels& labels, RecorderOptions options = {});
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    /// Without `finish`, it flushes, and readers warn that the log was cut short.
    ~Recorder();

    /// Call it after every `apply`, accepted or refused.
    void record(const World& world, const Action& action, Verdict verdict, const Annotation* annotation = nullptr);
    /// After the last step: adds a section of an import's account.
    void tell(const AccountSection& section);
    /// Hands the steps so far to the operating system: they outlive this process.
    void flush();
    /// Ends the log, and waits until it is on the disk.
    void finish();

private:
    void write_opening(const World& world);
    void write_new_names();
    void write_checkpoint(const World& world);
    void write_frame(std::string_view tag, std::string_view payload);

    std::filesystem::path path_;
    OutputFile file_;
    const Labels& labels_;
    RecorderOptions options_;
    stlog::FrameEncoder encoder_;
    std::string bytes_;  ///< of the frame being written

    stlog::Steps in_flight_;
    std::string account_in_flight_;
    stlog::Chain chain_;
    std::uint64_t steps_written_ = 0;
    std::size_t names_written_ = 0;
    std::uint64_t next_checkpoint_;
    std::exception_ptr failure_;
    bool is_finished_ = false;
};

}  // namespace stockade
