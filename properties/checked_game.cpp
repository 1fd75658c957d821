#include "properties/checked_game.hpp"

#include <fmt/core.h>

namespace stockade {

std::string outcome_text(Outcome outcome, std::string_view reason) {
    if (outcome == Outcome::refused) return reason.empty() ? "refused" : fmt::format("refused ({})", reason);
    return outcome == Outcome::accepted ? "accepted" : outcome == Outcome::skipped ? "skipped" : "not answered";
}

std::string outcome_text(Verdict verdict) {
    return outcome_text(verdict == Verdict::accepted ? Outcome::accepted : Outcome::refused, name_of(verdict));
}

}  // namespace stockade
