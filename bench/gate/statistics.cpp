#include "bench/gate/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <boost/math/distributions/students_t.hpp>

#include "base/assert.hpp"

namespace stockade::gate {
namespace {

// Below this, trimming costs more in degrees of freedom than it gains against outliers.
constexpr std::size_t trimmed_values_min = 8;

// One code path, in plain doubles: Boost would otherwise work in long double, which is slow to compile and not
// portable.
using StudentsT =
    boost::math::students_t_distribution<double,
                                         boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

double square(double value) { return value * value; }

double mean_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

LogMean log_mean(std::span<const double> values) {
    STOCKADE_ASSERT(!values.empty());
    std::vector<double> logs;
    for (const double value : values) logs.push_back(std::log(value));
    std::ranges::sort(logs);

    const std::size_t trimmed = logs.size() < trimmed_values_min ? 0 : logs.size() / 5;
    const std::span<const double> kept = std::span(logs).subspan(trimmed, logs.size() - 2 * trimmed);
    const auto count = static_cast<double>(kept.size());
    LogMean result{.value = mean_of(kept), .degrees_of_freedom = count - 1, .repetitions = logs.size()};
    if (kept.size() == 1) return result;

    // The trimmed values still count towards the spread, as if they lay at the edge of those kept.
    const double lowest = kept.front();
    const double highest = kept.back();
    for (double& value : logs) value = std::clamp(value, lowest, highest);
    const double centre = mean_of(logs);
    for (const double value : logs) result.variance += square(value - centre) / (count * (count - 1));
    return result;
}

LogMean log_mean(double mean, double deviation, std::size_t repetitions) {
    const auto count = static_cast<double>(repetitions);
    return {std::log(mean), square(deviation / mean) / count, count - 1, repetitions};
}

LogMean ratio_of(const LogMean& numerator, const LogMean& denominator) {
    LogMean ratio{numerator.value - denominator.value, numerator.variance + denominator.variance,
                  std::min(numerator.degrees_of_freedom, denominator.degrees_of_freedom),
                  std::min(numerator.repetitions, denominator.repetitions)};
    if (ratio.variance > 0 && ratio.degrees_of_freedom > 0) {
        ratio.degrees_of_freedom = 1 / (square(numerator.variance / ratio.variance) / numerator.degrees_of_freedom +
                                        square(denominator.variance / ratio.variance) / denominator.degrees_of_freedom);
    }
    return ratio;
}

Interval interval_of(const LogMean& mean, double risk) {
    STOCKADE_ASSERT(mean.repetitions >= repetitions_min);
    const double margin = quantile(complement(StudentsT(mean.degrees_of_freedom), risk / 2)) * std::sqrt(mean.variance);
    return {std::exp(mean.value), std::exp(mean.value - margin), std::exp(mean.value + margin)};
}

}  // namespace stockade::gate
