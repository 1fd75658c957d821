#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/piped_command.hpp"
#include "engines/process/error_output.hpp"
#include "engines/process/protocol.hpp"

namespace stockade {

constexpr std::size_t reply_bytes_max = 4 * mebibyte;
constexpr std::size_t own_output_bytes_max = 2048;
constexpr std::string_view reply_marker = "=> ";

using Seconds = std::chrono::duration<double>;

/// How to start an outside engine, and what to put up with.
struct EngineCommand {
    std::string text;  ///< for the system's shell
    Seconds timeout{10};
    std::shared_ptr<const std::regex> errors;  ///< matches the first line of an error that it logs
};

/// One process of an outside engine: requests go in, and replies are sifted from whatever else it prints.
class Link {
public:
    /// Starts the command and greets it. Throws InputError.
    explicit Link(const EngineCommand& command);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    /// One that has not failed is given a moment to finish by itself.
    ~Link();

    const std::vector<std::string>& types() const { return types_; }
    /// Its reply to `describe`; empty if it has none.
    const std::string& description() const { return description_; }

    /// What it has printed so far is then never taken for the cause of a crash.
    void start_game();

    // These throw EngineFailure, and the link is then of no more use.
    /// `lines` is so many requests, each with its line end.
    void send(std::string_view lines, std::size_t count);
    /// The next reply, which is not `error`. `request` is for messages. It lasts until the next call.
    ReplyLine receive(std::string_view request, Seconds timeout);
    [[noreturn]] void fail_on_nonsense(std::string_view request, std::string_view reply, std::string fix);
    /// `symptom` is "exit", "error", "nonsense" or `engine_silence`.
    [[noreturn]] void fail(std::string_view symptom, std::string cause, std::string message, std::string fix);
    [[noreturn]] void fail(Finding finding);

    /// The errors that it has logged since the last call, and those of its start-up, which belong to every game.
    std::vector<Finding> logged_errors();

    std::size_t unanswered() const { return unanswered_; }
    bool has_failed() const { return has_failed_; }
    /// The last of what it printed beside its replies, cut at a line's start if that loses little.
    std::string own_output() const;

private:
    std::optional<std::string_view> buffered_reply();
    void keep_own_output(std::string_view bytes, ErrorScanner& stream);
    ErrorScanner::Errors take_errors();
    [[noreturn]] void fail_without_reply(std::string_view request, bool has_closed, Seconds timeout);

    std::string own_output_;
    std::size_t bytes_of_this_game_ = 0;
    ErrorScanner output_errors_;
    ErrorScanner error_stream_errors_;
    ErrorScanner::Errors start_up_errors_;
    PipedCommand process_;
    std::vector<std::string> types_;
    std::string description_;
    std::string buffer_;
    std::size_t position_ = 0;
    bool is_inside_own_line_ = false;  ///< a long line that is no reply, whose start has left the buffer
    std::size_t unanswered_ = 0;
    bool has_failed_ = false;
};

}  // namespace stockade
