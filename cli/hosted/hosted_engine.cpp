#include "cli/hosted/hosted_engine.hpp"

#include <atomic>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "cli/hosted/game_server.hpp"
#include "cli/hosted/host_invariants.hpp"
#include "core/archive.hpp"
#include "engines/process/link.hpp"
#include "engines/process/wire_names.hpp"

namespace {
std::atomic<bool> has_undefined_behaviour = false;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): UBSan's own hook
extern "C" void __ubsan_on_report() { has_undefined_behaviour = true; }

namespace stockade::api {
namespace {

class HostedEngine final : public Engine {
public:
    HostedEngine(MakeGame make, std::shared_ptr<const stockade::Content> content, FlightTrack* track)
        : make_(std::move(make)), content_(std::move(content)), track_(track) {}
    HostedEngine(const HostedEngine&) = delete;
    HostedEngine& operator=(const HostedEngine&) = delete;
    ~HostedEngine() override {
        game_.reset();
        if (track_ != nullptr) track_->is_taken = false;
    }

    void reset(const Labels& labels) override {
        names_.reset(labels);
        call([] { return "reset"; },
             [&] {
                 if (game_ == nullptr) game_ = make_();
                 game_->reset();
             });
        // Only now, since a crash in `reset` comes of the game before it.
        if (track_ != nullptr) track_->clear();
        if (is_verbose_) spdlog::debug("reset => ok");
        read_list(std::nullopt, true);
    }

    stockade::Reply apply(const stockade::Action& action) override {
        if (places(action.verb) && names_.find(action.label) != nullptr) list({});
        if (const stockade::Verdict verdict = names_.admit(action, listing_); verdict != stockade::Verdict::accepted)
            return reply_with(verdict);
        if (track_ != nullptr) record(action);
        const NameOfLabel name_of = [&](Label label) { return *names_.find(label); };
        const auto request = [&] {
            std::string text;
            append_request(text, action, *content_, name_of);
            return text;
        };
        Reply reply;
        call(request, [&] { reply = game_->apply(public_action(action, *content_, name_of)); });
        if (is_verbose_) spdlog::debug("{} => {}", printable(request()), printable(line_of(reply)));
        if (reply.kind == Reply::Kind::skip) return {Outcome::skipped};
        is_listing_current_ = false;
        return reply.kind == Reply::Kind::ok ? stockade::Reply{}
                                             : stockade::Reply{Outcome::refused, std::move(reply.reason)};
    }

    const Listing* list(std::optional<ClientIndex> client) override {
        return client || !is_listing_current_ ? read_list(client, false) : &listing_;
    }

private:
    template <class Request, class Work>
    void call(const Request& request, const Work& work) {
        std::optional<std::string> error;
        if (track_ != nullptr) track_->tick();
        try {
            work();
        } catch (...) {
            error = text_of_current_exception();
        }
        if (track_ != nullptr) track_->tick();
        abort_after_a_sanitizers_report();
        if (!error) return;
        game_.reset();
        throw EngineFailure(error_finding(request(), *error));
    }

    void record(const stockade::Action& action) {
        archived_.clear();
        OutputArchive archive(archived_);
        const_cast<stockade::Action&>(action).serialize(archive, 0);
        track_->append(archived_);
    }

    const Listing* read_list(std::optional<ClientIndex> client, bool is_after_reset) {
        std::optional<std::vector<std::string>> words;
        call([] { return "list"; },
             [&] { words = client ? game_->list_for(static_cast<int>(index_of(*client)) + 1) : game_->list(); });
        if (!words) return nullptr;
        if (is_verbose_) spdlog::debug("list => ok {}", printable(fmt::format("{}", fmt::join(*words, " "))));
        Listing& listing = client ? client_listing_ : listing_;
        listing.clear();
        for (const std::string& word : *words) {
            if (!names_.read_word(word, listing, !client))
                throw EngineFailure(stray_word_finding(word, is_after_reset));
        }
        listing.sort();
        is_listing_current_ = is_listing_current_ || !client;
        return &listing;
    }

    const MakeGame make_;
    const std::shared_ptr<const stockade::Content> content_;
    FlightTrack* const track_;
    const bool is_verbose_ = spdlog::should_log(spdlog::level::debug);
    std::unique_ptr<Game> game_;
    WireNames names_;
    Listing listing_;
    Listing client_listing_;
    bool is_listing_current_ = false;
    std::string archived_;
};

}  // namespace

EngineSetup hosted_setup(const MakeGame& make, FlightRecorder* recorder) {
    std::vector<std::string> types;
    std::string description;
    try {
        const std::unique_ptr<Game> game = make();
        types = game->types();
        description = game->describe();
    } catch (...) {
        throw InputError({}, "the game fails as it starts: " + text_of_current_exception(), "correct that first");
    }
    if (types.empty()) throw InputError({}, "the game has no types", "have `types` name those to play");
    const Traits traits{.needs = Needs::engine, .is_slow = true, .is_guided = true, .may_share_state = true};
    Target target{.name = "the engine", .traits = traits, .types = std::move(types), .facts = {hosted_engine_fact()}};
    return described_setup(
        [make, recorder](const WorldSetup& world) {
            return std::make_unique<HostedEngine>(make, world.content,
                                                  recorder != nullptr ? recorder->take_track() : nullptr);
        },
        std::move(target), description);
}

void abort_after_a_sanitizers_report() {
    if (has_undefined_behaviour.load(std::memory_order_relaxed)) std::abort();
}

std::string text_of_current_exception() try { throw; } catch (const std::exception& error) {
    return error.what();
} catch (...) {
    return "an exception that is no std::exception";
}

}  // namespace stockade::api
