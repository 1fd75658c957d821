#include "enforce/vm/probes.hpp"

#include "base/assert.hpp"

namespace stockade::enforce {

void Probes::note_both_outcomes(std::uint32_t probe, bool outcome, Value left, Value right) {
    const float gap = is_number(left.kind) && is_number(right.kind) ? std::abs(left.real() - right.real()) : 0;
    keep_if_nearer({probe, outcome});
    keep_if_nearer({probe, !outcome, 1 + gap, left, right});
}

// What a loop counts may come nearer in each round, and only the last reading is kept.
void Probes::keep_if_nearer(const Reading& reading) {
    STOCKADE_DEBUG_ASSERT(reading.probe != 0);
    const std::size_t at = position_of(reading.probe, reading.outcome);
    if (at >= nearest_.size()) nearest_.resize(2 * at);
    Nearest& nearest = nearest_[at];
    if (!(reading.distance < nearest.distance)) return;
    const bool is_among_the_news = nearest.position < news_.size() && news_[nearest.position].probe == reading.probe &&
                                   news_[nearest.position].outcome == reading.outcome;
    nearest = {reading.distance, is_among_the_news ? nearest.position : news_.size()};
    (is_among_the_news ? news_[nearest.position] : news_.emplace_back()) = reading;
}

}  // namespace stockade::enforce
