// Confidence intervals for a ratio of costs.
//
// All of it works on logarithms, where a ratio is a difference, and on trimmed means, because a busy machine makes a
// few runs far slower and none far faster.
#pragma once

#include <cstddef>
#include <span>

namespace stockade::gate {

/// Fewer repetitions than this say nothing about the noise.
constexpr std::size_t repetitions_min = 3;

struct Interval {
    double estimate = 1;
    double low = 1;
    double high = 1;
};

/// One repetition, or the summary of several that are no longer at hand.
struct Sample {
    double mean = 0;
    double deviation = 0;
    std::size_t repetitions = 1;
};

/// Whether there are some, and none is 0.
bool is_measurable(std::span<const Sample> samples);

/// The logarithm of a typical value, and how well it is known.
struct LogMean {
    double value = 0;
    double variance = 0;  ///< of `value`, not of one repetition
    double degrees_of_freedom = 0;
    std::size_t repetitions = 0;
};

/// From positive values, at least one. From 8 values up, the lowest and highest fifths are trimmed (Yuen's method).
LogMean log_mean(std::span<const double> values);
/// From samples that are measurable. If any is a summary, nothing can be trimmed.
LogMean log_mean(std::span<const Sample> samples);

/// The ratio of two independent means, with Welch's degrees of freedom.
LogMean ratio_of(const LogMean& numerator, const LogMean& denominator);

/// Student's interval, which misses the true value with probability `risk`. Needs `repetitions_min`.
Interval interval_of(const LogMean& mean, double risk);

}  // namespace stockade::gate
