#include "replay/playback.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "formats/words.hpp"

namespace stockade {

std::optional<std::string> Playback::excuse(const Expectation& expectation, std::uint64_t step,
                                            std::span<const std::string> known) {
    if (std::ranges::find(known, expectation.invariant) == known.end()) {
        throw InputError(expectation.where, fmt::format("there is no invariant \"{}\"", expectation.invariant),
                         suggestion(expectation.invariant, known));
    }
    excused_.resize(violations().size());
    bool has_happened = false;
    for (std::size_t index = 0; index < excused_.size(); ++index) {
        const Violation& violation = violations()[index];
        if (violation.finding.id != expectation.invariant || violation.step > step) continue;
        excused_[index] = true;
        has_happened = true;
    }
    if (has_happened) return std::nullopt;
    return fmt::format("expected a violation of {}, but it has held so far", expectation.invariant);
}

void Playback::note(const Expectation& expectation, std::uint64_t step, std::optional<std::string> shortfall) {
    if (shortfall) failed_expectations_.push_back({expectation, std::move(*shortfall), step});
}

bool Playback::is_expected(const Violation& violation) const {
    const auto index = static_cast<std::size_t>(&violation - violations().data());
    return index < excused_.size() && excused_[index];
}

bool Playback::passed() const {
    const auto is_harmless = [&](const Violation& violation) {
        return is_expected(violation) || violation.finding.caveat;
    };
    return failed_expectations_.empty() && !divergence_ && std::ranges::all_of(violations(), is_harmless);
}

}  // namespace stockade
