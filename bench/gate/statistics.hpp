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

/// The logarithm of a typical value, and how well it is known.
struct LogMean {
    double value = 0;
    double variance = 0;  ///< of `value`, not of one repetition
    double degrees_of_freedom = 0;
    std::size_t repetitions = 0;
};

/// From positive values, at least one. From 8 values up, the lowest and highest fifths are trimmed (Yuen's method).
LogMean log_mean(std::span<const double> values);
/// From the summary of values that are no longer at hand.
LogMean log_mean(double mean, double deviation, std::size_t repetitions);

/// The ratio of two independent means, with Welch's degrees of freedom.
LogMean ratio_of(const LogMean& numerator, const LogMean& denominator);

/// Student's interval, which misses the true value with probability `risk`. Needs `repetitions_min`.
Interval interval_of(const LogMean& mean, double risk);

}  // namespace stockade::gate
