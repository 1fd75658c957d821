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

bool is_measurable(std::span<const Sample> samples) {
    return !samples.empty() && std::ranges::all_of(samples, [](const Sample& sample) { return sample.mean > 0; });
}

LogMean log_mean(std::span<const Sample> samples) {
    STOCKADE_ASSERT(is_measurable(samples));
    std::vector<double> means;
    std::size_t repetitions = 0;
    double sum = 0;
    for (const Sample& sample : samples) {
        means.push_back(sample.mean);
        repetitions += sample.repetitions;
        sum += sample.mean * static_cast<double>(sample.repetitions);
    }
    if (repetitions == samples.size()) return log_mean(means);

    const auto count = static_cast<double>(repetitions);
    STOCKADE_ASSERT(repetitions > samples.size());
    const double mean = sum / count;
    double squares = 0;  // within the samples and between them, as shares of the mean
    for (const Sample& sample : samples) {
        const auto its_count = static_cast<double>(sample.repetitions);
        squares += (its_count - 1) * square(sample.deviation / mean) + its_count * square(sample.mean / mean - 1);
    }
    return {std::log(mean), squares / (count - 1) / count, count - 1, repetitions};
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
    STOCKADE_ASSERT(risk > 0 && risk < 1);
    const double margin = quantile(complement(StudentsT(mean.degrees_of_freedom), risk / 2)) * std::sqrt(mean.variance);
    return {std::exp(mean.value), std::exp(mean.value - margin), std::exp(mean.value + margin)};
}

}  // namespace stockade::gate
