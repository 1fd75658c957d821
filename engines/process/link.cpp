#include "engines/process/link.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "properties/black_box/engine_setup.hpp"

namespace stockade {
namespace {

/// Enough to reach from the end of a deep stack back to its error.
constexpr std::size_t kept_output_bytes = 32 * own_output_bytes_max;
constexpr Seconds time_to_exit{0.5};

PipedCommand::Deadline deadline_in(Seconds time) {
    constexpr Seconds longest{1e9};
    return PipedCommand::Deadline::clock::now() +
           std::chrono::duration_cast<PipedCommand::Deadline::duration>(std::min(time, longest));
}

/// A message is one line, and the last few that the engine printed mostly hold the cause.
std::string last_words_in(std::string output) {
    constexpr std::size_t shown_max = 600;
    output.erase(output.find_last_not_of(" \r\n") + 1);
    output.erase(0, output.size() - std::min(output.size(), shown_max));
    std::erase(output, '\r');
    std::ranges::replace(output, '\n', ' ');
    return output.empty() ? "" : "; it printed: " + output;
}

std::string_view last_bytes(std::string_view text, std::size_t count) {
    return text.substr(text.size() - std::min(text.size(), count));
}

}  // namespace

Link::Link(const EngineCommand& command)
    : output_errors_(command.errors),
      error_stream_errors_(command.errors),
      process_(command.text, [this](std::string_view bytes) { keep_own_output(bytes, error_stream_errors_); }) {
    try {
        send("hello 1\n", 1);
        const auto [word, rest] = receive("hello 1", command.timeout);
        if (word != "ok") {
            fail_on_nonsense("hello 1", fmt::format("{} {}", word, rest),
                             "answer it with `=> ok` and the types to play, as in `=> ok Wall Floor`");
        }
        for (const std::string_view type : blank_separated(rest)) {
            if (std::ranges::count(types_, type) == 0) types_.emplace_back(type);
        }
        if (types_.empty()) fail_on_nonsense("hello 1", "ok", "name the types to play, as in `=> ok Wall Floor`");
        send("describe\n", 1);
        if (const ReplyLine reply = receive("describe", command.timeout); reply.word == "ok") description_ = reply.rest;
        start_up_errors_ = take_errors();
    } catch (const EngineFailure& failure) {
        std::string fix = failure.finding.fix;
        if (failure.finding.subject.name == "exit") fix = "check that the command of --engine runs in this folder";
        if (!types_.empty()) fix = "answer `=> skip` to each request that the adapter does not know";
        throw InputError({}, failure.finding.message + last_words_in(own_output()), std::move(fix));
    }
}

Link::~Link() {
    if (has_failed_) return;
    process_.close_input();
    process_.wait_for_exit(deadline_in(time_to_exit));
}

void Link::start_game() {
    process_.poll_errors();
    bytes_of_this_game_ = 0;
}

ErrorScanner::Errors Link::take_errors() {
    process_.poll_errors();
    ErrorScanner::Errors errors = output_errors_.take();
    errors.merge(error_stream_errors_.take());
    return errors;
}

std::vector<Finding> Link::logged_errors() {
    ErrorScanner::Errors errors = take_errors();
    errors.insert(start_up_errors_.begin(), start_up_errors_.end());
    std::vector<Finding> findings;
    for (const auto& [signature, error] : errors) {
        findings.push_back(
            engine_failure("logged", signature, "the engine logs an error: " + shortened(headline_of(error)),
                           "correct it; if such lines are no errors, give --engine-errors another pattern"));
        findings.back().engine_output = error;
    }
    return findings;
}

void Link::keep_own_output(std::string_view bytes, ErrorScanner& stream) {
    stream.feed(bytes);
    own_output_ += last_bytes(bytes, kept_output_bytes);
    bytes_of_this_game_ += bytes.size();
    if (own_output_.size() > 2 * kept_output_bytes) own_output_.erase(0, own_output_.size() - kept_output_bytes);
}

std::string Link::own_output() const {
    if (own_output_.size() <= own_output_bytes_max) return own_output_;
    const std::string end = own_output_.substr(own_output_.size() - own_output_bytes_max);
    const std::size_t line_end = end.find('\n');
    return line_end < own_output_bytes_max / 2 ? end.substr(line_end + 1) : end;
}

std::optional<std::string_view> Link::buffered_reply() {
    for (std::size_t end = 0; (end = buffer_.find('\n', position_)) != std::string::npos;) {
        std::string_view line = std::string_view(buffer_).substr(position_, end + 1 - position_);
        position_ = end + 1;
        if (line.starts_with(utf8_mark)) line.remove_prefix(utf8_mark.size());
        if (!std::exchange(is_inside_own_line_, false) && line.starts_with(reply_marker))
            return line.substr(reply_marker.size(), line.size() - reply_marker.size() - 1);
        keep_own_output(line, output_errors_);
    }
    buffer_.erase(0, std::exchange(position_, 0));
    // Only a reply has to be kept until its line ends.
    if (buffer_.size() > own_output_bytes_max && (is_inside_own_line_ || !buffer_.starts_with(reply_marker))) {
        keep_own_output(buffer_, output_errors_);
        buffer_.clear();
        is_inside_own_line_ = true;
    }
    return std::nullopt;
}

void Link::send(std::string_view lines, std::size_t count) {
    if (const auto surplus = unanswered_ == 0 ? buffered_reply() : std::nullopt) {
        fail("nonsense", "surplus", fmt::format("the engine says `=> {}` when nothing was asked", shortened(*surplus)),
             "answer each request once, and start no other line with `=> `");
    }
    unanswered_ += count;
    process_.write(lines);
}

ReplyLine Link::receive(std::string_view request, Seconds timeout) {
    std::optional<std::string_view> reply = buffered_reply();
    for (const auto deadline = reply ? PipedCommand::Deadline{} : deadline_in(timeout); !reply;) {
        if (buffer_.size() > reply_bytes_max) break;
        // A child that outlives it may hold its output open, so silence alone does not tell a hang from an exit.
        const auto pause = std::min(deadline, deadline_in(time_to_exit));
        const std::optional<std::string_view> more = process_.read(pause);
        if (!more && pause < deadline && !process_.has_exited()) continue;
        if (!more || more->empty()) fail_without_reply(request, more.has_value(), timeout);
        buffer_ += *more;
        reply = buffered_reply();
    }
    if (!reply || reply->size() > reply_bytes_max) {
        buffer_.clear();
        fail("nonsense", "too long",
             fmt::format("the engine's reply to `{}` is over {} MiB long", request, reply_bytes_max / mebibyte),
             "end each reply with a line end");
    }
    STOCKADE_ASSERT(unanswered_ > 0);
    --unanswered_;
    const ReplyLine line = split_reply(*reply);
    if (spdlog::should_log(spdlog::level::debug)) spdlog::debug("{} => {}", printable(request), printable(*reply));
    if (line.word == "error") fail(error_finding(request, line.rest));
    return line;
}

void Link::fail_without_reply(std::string_view request, bool has_closed, Seconds timeout) {
    keep_own_output(std::exchange(buffer_, {}), output_errors_);
    if (const auto ending = process_.wait_for_exit(deadline_in(has_closed ? time_to_exit : Seconds{}))) {
        const std::string_view output = last_bytes(own_output_, bytes_of_this_game_);
        const std::string crash = signature_of_crash(output);
        Finding finding =
            engine_failure("exit", crash.empty() ? verb_of(request) + ' ' + *ending : crash,
                           fmt::format("the engine {} before it answered `{}`", *ending, request), "correct the crash");
        // A sanitizer's report is long, and tells the most at its start.
        if (const std::size_t report = output.rfind("==ERROR: "); report != std::string_view::npos)
            finding.engine_output = output.substr(report + 2, own_output_bytes_max);
        fail(std::move(finding));
    }
    if (has_closed) {
        fail("exit", "closed", fmt::format("the engine closed its output before it answered `{}`", request),
             "keep standard output open");
    }
    fail(engine_silence, verb_of(request),
         fmt::format("the engine did not answer `{}` within {:g} s", request, timeout.count()),
         "look for an endless loop; start each reply with `=> `, end its line and flush it; or raise --engine-timeout");
}

void Link::fail_on_nonsense(std::string_view request, std::string_view reply, std::string fix) {
    fail("nonsense", verb_of(request),
         fmt::format("the engine answers `{}` with `=> {}`", request, shortened(without_outer_blanks(reply))),
         std::move(fix));
}

void Link::fail(std::string_view symptom, std::string cause, std::string message, std::string fix) {
    fail(engine_failure(symptom, std::move(cause), std::move(message), std::move(fix)));
}

void Link::fail(Finding finding) {
    has_failed_ = true;
    // What it printed just before is in another pipe, and may not have been read yet.
    process_.wait_for_exit(deadline_in(std::chrono::milliseconds(1)));
    throw EngineFailure(std::move(finding));
}

}  // namespace stockade
