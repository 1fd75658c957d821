#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "replay/log.hpp"

namespace stockade {

/// A log that was read ahead into memory, for a target that must know what comes next.
class BufferedLog final : public LogReader {
public:
    using Line = std::variant<Step, Expectation>;

    /// Reads up to this step, and the expectations that follow it.
    explicit BufferedLog(std::unique_ptr<LogReader> source, std::uint64_t last_step = total_max);

    /// Those before the first question about a client, whose answer would queue behind all that was sent ahead.
    std::vector<Action> actions_to_prefetch() const;
    /// Returns all lines, and reads as if there had been no expectations.
    std::vector<Line> drop_expectations();

    const LogHeader& header() const override { return source_->header(); }
    const Labels& labels() const override { return source_->labels(); }
    Entry next(Step& step, Expectation& expectation) override;
    bool has_expectations() const override { return source_->has_expectations(); }
    void read_account(const AccountReceiver& receiver) override { source_->read_account(receiver); }

private:
    std::unique_ptr<LogReader> source_;
    std::vector<Line> lines_;
    std::size_t position_ = 0;
};

}  // namespace stockade
