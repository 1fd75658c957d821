#include "engines/process/process_engine.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "base/assert.hpp"
#include "core/hash.hpp"
#include "engines/process/wire_names.hpp"
#include "properties/state/action_text.hpp"

namespace stockade {

namespace {

/// What all processes of one command have in common.
struct EngineProgram {
    std::unique_ptr<Link> fresh_link() {
        std::unique_lock lock(mutex);
        if (unused != nullptr) return std::move(unused);
        lock.unlock();
        return std::make_unique<Link>(command);
    }

    EngineCommand command;
    bool names_players = false;
    // Kinds of request, as bits.
    std::atomic<std::uint64_t> skipped = 0;
    std::atomic<std::uint64_t> answered = 0;

    std::mutex mutex;
    std::unique_ptr<Link> unused;  ///< the one that named the types
};

constexpr std::uint64_t begun_request = std::uint64_t{1} << verb_count;
constexpr std::uint64_t client_list_request = begun_request << 1;
/// Requests sent ahead are kept for messages, so their number is bounded.
constexpr std::size_t actions_ahead_max = 1024;
constexpr Seconds impatient_timeout{0.25};

/// To an adapter, `begin` is a verb of its own.
std::uint64_t request_kind(const Action& action) {
    return action.begun ? begun_request : std::uint64_t{1} << index_of(action.verb);
}

class ProcessEngine final : public Engine, Pipeline {
public:
    ProcessEngine(std::shared_ptr<EngineProgram> program, std::shared_ptr<const Content> content)
        : program_(std::move(program)), content_(std::move(content)) {}

    void reset(const Labels& labels) override {
        discard_what_is_ahead();
        if (link_ == nullptr || link_->has_failed()) {
            link_.reset();
            link_ = program_->fresh_link();
        }
        link_->start_game();
        names_.reset(labels);
        send("reset\nlist\n", 2);
        need_ok("reset");
        listed_text_.reset();
        if (const auto stray = read_list()) link_->fail(stray_word_finding(*stray, true));
    }

    void prefetch(std::span<const Action> actions, bool with_lists) override {
        STOCKADE_ASSERT(applied_ == prefetched_.size());
        prefetched_.assign(actions.begin(), actions.end());
        requests_.clear();
        applied_ = 0;
        with_lists_ = with_lists;
    }

    Reply apply(const Action& action) override {
        if (is_list_on_its_way_) list({});
        if (applied_ == prefetched_.size()) prefetch({&action, 1}, true);
        STOCKADE_ASSERT(prefetched_[applied_] == action);
        if (next_request_ >= requests_.size()) send_ahead();
        ++applied_;
        const Request& request = requests_[next_request_++];
        if (request.length == 0) return request.is_skipped ? Reply{Outcome::skipped} : reply_with(request.refusal);
        const std::string_view line = std::string_view(batch_).substr(request.start, request.length);

        const auto [word, rest] = link_->receive(line, timeout());
        is_list_on_its_way_ = with_lists_;
        is_listing_current_ = false;
        const std::uint64_t kind = request_kind(action);
        if (word == "skip") {
            const bool is_needed = action.verb == Verb::tile || action.verb == Verb::remove;
            if (is_needed && (program_->answered & kind) != 0) fail_on_late_skip(line);
            // An engine may have some verbs of its own and lack others.
            if (!action.custom) program_->skipped |= kind;
            return {Outcome::skipped};
        }
        if (word != "ok" && word != "no") {
            link_->fail_on_nonsense(line, fmt::format("{} {}", word, rest),
                                    "answer an action with `ok`, `no`, `skip` or `error`");
        }
        if ((program_->answered & kind) == 0) program_->answered |= kind;
        return word == "ok" ? Reply{} : Reply{Outcome::refused, std::string(rest)};
    }

    const Listing* list(std::optional<ClientIndex> client) override {
        if (!is_listing_current_ && (is_list_on_its_way_ || !client)) {
            if (!is_list_on_its_way_) send("list\n", 1);
            if (const auto stray = read_list()) link_->fail(stray_word_finding(*stray, false));
        }
        return client ? list_for(*client) : &listing_;
    }

    void qualify(Finding& finding) override {
        if (link_ != nullptr && finding.engine_output.empty()) finding.engine_output = link_->own_output();
    }

    // Its standard error is another pipe than its replies, so what it logs there cannot be tied to a step.
    std::vector<Finding> late_findings() override { return link_->logged_errors(); }

    Pipeline* pipeline() override { return this; }
    std::uint64_t lines_sent() const override { return lines_sent_; }
    void set_impatient(bool is_impatient) override { is_impatient_ = is_impatient; }

private:
    struct Request {
        std::size_t start = 0;  ///< in `batch_`
        std::size_t length = 0;
        // If it is not sent, and so has no length.
        bool is_skipped = false;
        Verdict refusal{};
    };

    Seconds timeout() const {
        return is_impatient_ ? std::min(program_->command.timeout, impatient_timeout) : program_->command.timeout;
    }

    void send(std::string_view lines, std::size_t count) {
        lines_sent_ += count;
        link_->send(lines, count);
    }

    /// A process with replies to come is not worth waiting for: it may be about to hang.
    void discard_what_is_ahead() {
        if (is_list_on_its_way_ && link_ != nullptr && !link_->has_failed()) read_list();
        if (link_ != nullptr && link_->unanswered() > 0) link_.reset();
        prefetched_.clear();
        requests_.clear();
        applied_ = next_request_ = 0;
        is_list_on_its_way_ = false;
    }

    Request add_request(const Action& action) {
        if ((program_->skipped & request_kind(action)) != 0) return {.is_skipped = true};
        if (const Verdict verdict = names_.admit(action, listing_); verdict != Verdict::accepted)
            return {.refusal = verdict};
        const std::size_t start = batch_.size();
        append_request(batch_, action, *content_, [&](Label label) { return *names_.find(label); });
        if (program_->names_players && action.player == PlayerIndex{}) batch_ += " by=1";
        return {start, batch_.size() - start};
    }

    /// Sends prefetched actions up to the first that depends on a reply: what is sent after a verb that may be skipped,
    /// and what a label means after it has been used again or a save has been loaded.
    void send_ahead() {
        requests_.clear();
        next_request_ = 0;
        batch_.clear();
        std::size_t count = 0;
        for (const Action& action : std::span(prefetched_).subspan(applied_)) {
            const bool reuses_label = places(action.verb) && names_.find(action.label) != nullptr;
            if ((reuses_label && !requests_.empty()) || requests_.size() == actions_ahead_max) break;
            if (requests_.emplace_back(add_request(action)).length == 0) continue;
            batch_ += with_lists_ ? "\nlist\n" : "\n";
            count += with_lists_ ? 2 : 1;
            if ((program_->answered & request_kind(action)) == 0 || action.verb == Verb::crash) break;
        }
        if (count > 0) send(batch_, count);
    }

    std::string_view need_ok(std::string_view request) {
        const auto [word, rest] = link_->receive(request, timeout());
        if (word == "ok") return rest;
        if (word != "skip")
            link_->fail_on_nonsense(request, fmt::format("{} {}", word, rest), "answer it with `=> ok`");
        if (has_listed_) fail_on_late_skip(request);
        throw InputError({}, fmt::format("the engine skips `{}`", request),
                         "every engine needs `hello`, `reset` and `list`");
    }

    /// It has answered such a request before, so this is probably the reply to another.
    [[noreturn]] void fail_on_late_skip(std::string_view request) {
        link_->fail_on_nonsense(request, "skip",
                                "give each request exactly one reply: an earlier one may have had two");
    }

    std::optional<std::string_view> read_list() {
        is_list_on_its_way_ = false;
        is_listing_current_ = true;
        const std::string_view words = need_ok("list");
        has_listed_ = true;
        if (listed_text_ == words) return std::nullopt;
        listed_text_ = words;
        return names_.read(*listed_text_, listing_, true);
    }

    const Listing* list_for(ClientIndex client) {
        if ((program_->skipped & client_list_request) != 0) return nullptr;
        const std::string request = fmt::format("list {}", index_of(client) + 1);
        send(request + '\n', 1);
        const auto [word, rest] = link_->receive(request, timeout());
        if (word == "skip") program_->skipped |= client_list_request;
        if (word == "skip" || word == "no") return nullptr;
        if (word != "ok")
            link_->fail_on_nonsense(request, fmt::format("{} {}", word, rest), "answer it with `=> ok` or `=> skip`");
        if (const auto stray = names_.read(rest, client_listing_, false))
            link_->fail(stray_word_finding(*stray, false));
        return &client_listing_;
    }

    std::shared_ptr<EngineProgram> program_;
    std::shared_ptr<const Content> content_;
    std::unique_ptr<Link> link_;
    WireNames names_;
    std::uint64_t lines_sent_ = 0;
    bool is_impatient_ = false;

    std::vector<Action> prefetched_;
    std::size_t applied_ = 0;
    bool with_lists_ = false;
    std::vector<Request> requests_;  ///< the last batch
    std::size_t next_request_ = 0;
    std::string batch_;

    Listing listing_;
    Listing client_listing_;
    std::optional<std::string> listed_text_;
    bool is_list_on_its_way_ = false;
    bool is_listing_current_ = false;
    bool has_listed_ = false;
};

}  // namespace

EngineSetup process_setup(EngineCommand command) {
    const auto program = std::make_shared<EngineProgram>();
    program->command = std::move(command);
    program->unused = program->fresh_link();
    const Traits traits{.needs = Needs::engine, .is_slow = true, .is_guided = true};
    Target target{.name = "the engine",
                  .traits = traits,
                  .types = program->unused->types(),
                  .facts = {{"engine", command_fingerprint(program->command.text)}}};
    EngineSetup setup = described_setup(
        [program](const WorldSetup& world) { return std::make_unique<ProcessEngine>(program, world.content); },
        std::move(target), program->unused->description());
    program->names_players = setup.traits().design.players > 0;
    return setup;
}

std::string command_fingerprint(std::string_view command) {
    return fmt::format("command {:016x}", hash_bytes(command));
}

}  // namespace stockade
