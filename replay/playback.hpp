#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "properties/violations.hpp"
#include "replay/log.hpp"

namespace stockade {

struct FailedExpectation {
    Expectation expectation;
    std::string message;
    std::uint64_t step = 0;  ///< that it follows
};

/// How a log has fared, whether on the core or on another engine.
class Playback {
public:
    virtual ~Playback() = default;

    virtual const LogHeader& header() const = 0;
    virtual const Labels& labels() const = 0;
    virtual std::uint64_t steps() const = 0;
    virtual std::span<const Violation> violations() const = 0;
    /// What an import told of the log, once that is finished.
    virtual void read_account(const AccountReceiver& /*receiver*/) {}

    /// Whether an `expect violation` has excused one of `violations()`.
    bool is_expected(const Violation& violation) const;
    std::span<const FailedExpectation> failed_expectations() const { return failed_expectations_; }
    const std::optional<Divergence>& divergence() const { return divergence_; }
    bool passed() const;

protected:
    /// Judges an `expect violation` that follows this step. Throws InputError unless it names one of `known`.
    std::optional<std::string> excuse(const Expectation& expectation, std::uint64_t step,
                                      std::span<const std::string> known);
    void note(const Expectation& expectation, std::uint64_t step, std::optional<std::string> shortfall);
    void note(std::optional<Divergence> divergence) { divergence_ = std::move(divergence); }

private:
    std::vector<bool> excused_;
    std::vector<FailedExpectation> failed_expectations_;
    std::optional<Divergence> divergence_;
};

}  // namespace stockade
