// The words of the protocol for engines, and the findings about them, whatever carries them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "properties/finding.hpp"

namespace stockade {

std::string_view without_outer_blanks(std::string_view text);

/// A reply's first word, and the rest.
struct ReplyLine {
    std::string_view word;
    std::string_view rest;
};
ReplyLine split_reply(std::string_view reply);

/// A request's first word.
std::string verb_of(std::string_view request);

/// As much of an engine's text as a message should quote.
std::string shortened(std::string_view text);

/// The words between blanks.
std::vector<std::string_view> blank_separated(std::string_view text);

/// A `no-engine-failure`, which is known by its symptom and its cause.
Finding engine_failure(std::string_view symptom, std::string cause, std::string message, std::string fix);
/// An engine's own assertion has failed at this request.
Finding error_finding(std::string_view request, std::string_view error);
/// The engine lists a word that names nothing of this game.
Finding stray_word_finding(std::string_view word, bool is_after_reset);

}  // namespace stockade
