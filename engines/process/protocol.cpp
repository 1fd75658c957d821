#include "engines/process/protocol.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "engines/process/error_output.hpp"

namespace stockade {
namespace {

constexpr std::size_t quoted_bytes_max = 200;

constexpr bool is_protocol_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }

}  // namespace

std::string_view without_outer_blanks(std::string_view text) {
    while (!text.empty() && is_protocol_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_protocol_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string shortened(std::string_view text) {
    return std::string(text.substr(0, quoted_bytes_max)) + (text.size() > quoted_bytes_max ? "..." : "");
}

ReplyLine split_reply(std::string_view reply) {
    reply = without_outer_blanks(reply);
    const std::string_view word(reply.begin(), std::ranges::find_if(reply, is_protocol_blank));
    return {word, without_outer_blanks(reply.substr(word.size()))};
}

std::vector<std::string_view> blank_separated(std::string_view text) {
    std::vector<std::string_view> words;
    for (ReplyLine line = split_reply(text); !line.word.empty(); line = split_reply(line.rest))
        words.push_back(line.word);
    return words;
}

std::string verb_of(std::string_view request) { return std::string(split_reply(request).word); }

Finding engine_failure(std::string_view symptom, std::string cause, std::string message, std::string fix) {
    return {.rule = rule("no-engine-failure"),
            .subject = {{}, Subject::Kind::symptom, std::string(symptom), std::move(cause)},
            .message = std::move(message),
            .fix = std::move(fix)};
}

Finding error_finding(std::string_view request, std::string_view error) {
    // A finding with no cause would, in a baseline, accept every other error.
    const std::string signature = signature_of(error);
    return engine_failure("error", signature.empty() ? verb_of(request) : signature,
                          fmt::format("the engine answers `{}` with an error: {}", request, shortened(error)),
                          "correct what its own assertion found");
}

Finding stray_word_finding(std::string_view word, bool is_after_reset) {
    if (is_after_reset) {
        return {.rule = rule("replay-deterministic"),
                .message = fmt::format("after `reset` the engine still lists \"{}\"", shortened(word)),
                .fix = "have `reset` empty the world, and list only what was placed since"};
    }
    return engine_failure(
        "nonsense", "unknown label",
        fmt::format("the engine answers `list` with \"{}\", which is no label of this game", shortened(word)),
        "list labels, LABEL/PART and KEY=VALUE, with blanks between them");
}

}  // namespace stockade
