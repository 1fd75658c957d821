#include "replay/replay.hpp"

#include <utility>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/assert.hpp"

namespace stockade {

Replay::Replay(std::unique_ptr<LogReader> reader, Invariants invariants)
    : reader_(std::move(reader)), checker_(reader_->header().setup, std::move(invariants)) {
    if (const TileSpec* type = type_with_no_masks(header())) {
        throw InputError({header().name()}, fmt::format("only an outside engine knows the tile type {}", type->name),
                         "add --engine COMMAND, or --content with a tile table that defines it");
    }
    if (!header().snapshot.empty()) start_from(header().snapshot, 0);
}

void Replay::start_from(std::string_view snapshot, std::uint64_t steps) {
    try {
        checker_.restore(snapshot, steps);
    } catch (const Malformed& error) {
        throw InputError({header().name()},
                         fmt::format("its snapshot at step {} cannot be loaded: {}", steps, error.what()),
                         "replay it from the start, without `--until`");
    }
}

void Replay::stop_after(std::uint64_t step, bool may_skip) {
    last_step_ = step;
    if (!may_skip) return;
    const auto checkpoint = reader_->skip_towards(step);
    if (!checkpoint) return;
    start_from(checkpoint->snapshot, checkpoint->steps);
    spdlog::info("starting from the snapshot after step {}: the refusals and violations before it are not counted",
                 checkpoint->steps);
}

void Replay::record_to(const std::filesystem::path& path) {
    refuse_overwriting(path, header().files);
    // An older file stays until the new one is whole. With none to lose, a replay that is stopped keeps what it did.
    std::error_code counts_as_absent;
    recorder_ = std::make_unique<Recorder>(path, world(), labels(),
                                           RecorderOptions{.is_live = !exists(path, counts_as_absent)});
}

bool Replay::has_next() {
    const bool is_over = last_step_ && steps() >= *last_step_;
    // Only a scenario has expectations after its last step, and damage further on in a binary log must not matter.
    if (is_over && !reader_->has_expectations()) return false;
    while (!ahead_) {
        const LogReader::Entry entry = reader_->next(step_, expectation_);
        if (entry == LogReader::Entry::expectation) {
            check(expectation_);
        } else {
            ahead_ = entry;
        }
    }
    return *ahead_ == LogReader::Entry::step && !is_over;
}

Verdict Replay::advance() {
    STOCKADE_ASSERT(ahead_ == LogReader::Entry::step);
    ahead_.reset();
    verdict_ = checker_.apply(step_.action);
    if (!divergence()) note(reader_->verify(world(), verdict_));
    if (recorder_) recorder_->record(world(), step_.action, verdict_, step_.annotation.get());
    return verdict_;
}

void Replay::finish() {
    if (recorder_) recorder_->finish();
    checker_.audit();
}

void Replay::check(const Expectation& expectation) {
    if (expectation.kind != Expectation::Kind::violation)
        return note(expectation, steps(), shortfall(expectation, world(), verdict_, labels()));
    checker_.audit();
    note(expectation, steps(), excuse(expectation, steps(), checker_.invariant_names()));
}

}  // namespace stockade
