#include "engines/roblox/adapted_engine.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "engines/process/protocol.hpp"
#include "engines/process/wire_names.hpp"

namespace stockade::roblox {
namespace {

using Request = std::vector<std::string>;

constexpr std::size_t remembered_alterations_max = 4096;

Finding stand_in_failure(const lua::ServiceError& error) {
    Finding finding{.rule = rule("no-engine-failure"),
                    .subject = Subject::symptom("stand-in"),
                    .message = std::string("the stand-in for Roblox fails: ") + error.what()};
    blame_on_stand_in(finding, "the stand-in's limits");
    return finding;
}

/// The pieces may be back in other places, where they have no labels, so the game cannot go on.
Finding loss_of_all_pieces() {
    Finding finding{.rule = rule("sync-round-trip"), .message = "after a restart, no piece stands where it stood"};
    blame_on_stand_in(finding,
                      "a game that does not save its pieces, or that moves them; if so, add --without sync-round-trip");
    return finding;
}

class AdaptedEngine final : public Engine {
public:
    AdaptedEngine(std::shared_ptr<StandIns> stand_ins, std::shared_ptr<const Content> content, GameDesign design)
        : stand_ins_(std::move(stand_ins)), content_(std::move(content)), design_(std::move(design)) {}
    AdaptedEngine(const AdaptedEngine&) = delete;
    AdaptedEngine& operator=(const AdaptedEngine&) = delete;
    ~AdaptedEngine() override {
        if (stand_in_ != nullptr) stand_ins_->give_back(std::move(stand_in_));
    }

    // What fails at start-up is the target's own finding, and no game's.
    void reset(const Labels& labels) override {
        if (stand_in_ == nullptr) stand_in_ = stand_ins_->borrow();
        names_.reset(labels);
        listing_.clear();
        first_placement_.clear();
        signals_.clear();
        ask({"reset", std::to_string(std::max(design_.players, 1U))});
    }

    Reply apply(const Action& action) override {
        if (!acts_on_tile(action.verb) && !action.custom && action.verb != Verb::wait && action.verb != Verb::restart)
            return {Outcome::skipped};
        if (const Verdict verdict = names_.admit(action, listing_); verdict != Verdict::accepted)
            return reply_with(verdict);
        Request request = request_for(action);
        if (work_ != nullptr) request.insert(request.begin(), "counted");
        Answer answer = ask(request);
        for (const auto& [site, amount] : answer.work) (*work_)[site] += amount;
        signals_ = std::move(answer.signals);
        if (answer.reply == "skip") return {Outcome::skipped};
        if (answer.reply == "ok empty") throw EngineFailure(loss_of_all_pieces());
        STOCKADE_ASSERT(answer.reply == "ok" || answer.reply == "no" || answer.reply == "late");
        const bool is_accepted = answer.reply == "ok";
        if (action.verb == Verb::tile && is_accepted && first_placement_.empty()) {
            STOCKADE_ASSERT(std::ssize(request) > placement_words);
            first_placement_.assign(request.end() - placement_words, request.end());
        }
        return {.outcome = is_accepted ? Outcome::accepted : Outcome::refused,
                .findings = std::move(answer.findings),
                .is_partly_done = answer.reply == "late"};
    }

    const Listing* list(std::optional<ClientIndex> client) override {
        if (client) return nullptr;
        const std::string reply = ask({"list"}).reply;
        const auto [word, words] = split_reply(reply);
        STOCKADE_ASSERT(word == "ok");
        if (const auto stray = names_.read(words, listing_, true))
            throw EngineFailure(stray_word_finding(*stray, false));
        return &listing_;
    }

    void qualify(Finding& finding) override {
        if (stand_in_ == nullptr || finding.id() == "no-script-error") return;
        blame_on_stand_in(finding, ask({"taint"}).reply);
    }

    std::vector<Signal> take_signals() override { return std::exchange(signals_, {}); }

    void count_work_in(Work* work) override { work_ = work; }

    /// The game's first placement is sent again, altered. That costs four start-ups, so the findings are remembered.
    std::vector<Finding> late_findings() override {
        if (first_placement_.empty()) return {};
        if (alterations_.size() == remembered_alterations_max) alterations_.clear();
        if (const auto known = alterations_.find(first_placement_); known != alterations_.end()) return known->second;
        Request request = {"alter", fmt::format("{}", fmt::join(design_.wallets, " ")),
                           design_.replaces || design_.settles || design_.may_overlap ? "1" : "0"};
        request.insert(request.end(), first_placement_.begin(), first_placement_.end());
        std::vector<Finding> findings = ask(request).findings;
        return alterations_[first_placement_] = std::move(findings);
    }

private:
    /// Its type, its cell and its angle.
    static constexpr std::ptrdiff_t placement_words = 5;

    const std::string& wire_name(Label admitted) const {
        const std::string* const name = names_.find(admitted);
        STOCKADE_ASSERT(name != nullptr);
        return *name;
    }

    Request request_for(const Action& action) const {
        Request words = {std::string(name_of(action.verb)), std::to_string(index_of(action.player) + 1)};
        if (uses(action.verb, field::label)) words.push_back(wire_name(action.label));
        if (uses(action.verb, field::amount))
            words.push_back(action.verb == Verb::hit ? format_thousandths(action.amount)
                                                     : std::to_string(action.amount));
        if (action.verb == Verb::tile) {
            words.push_back((*content_)[action.tile_type].name);
            for (const std::int32_t number : {action.cell.x, action.cell.y, action.cell.z, action.degrees()})
                words.push_back(std::to_string(number));
        }
        if (!action.custom) return words;
        words.push_back(action.custom->name);
        for (const Operand& operand : action.custom->operands)
            words.push_back(operand.has_label ? '#' + wire_name(operand.label) : operand.text);
        return words;
    }

    Answer ask(const Request& request) {
        STOCKADE_ASSERT(stand_in_ != nullptr);
        try {
            Answer answer = stand_ins_->ask(*stand_in_, request);
            if (spdlog::should_log(spdlog::level::debug))
                spdlog::debug("{}", printable(fmt::format("{} => {}", fmt::join(request, " "), answer.reply)));
            return answer;
        } catch (const lua::ServiceError& error) {
            stand_in_.reset();
            throw EngineFailure(stand_in_failure(error));
        }
    }

    const std::shared_ptr<StandIns> stand_ins_;
    const std::shared_ptr<const Content> content_;
    const GameDesign design_;
    std::unique_ptr<lua::Service> stand_in_;
    WireNames names_;
    Listing listing_;
    std::vector<Signal> signals_;
    Work* work_ = nullptr;
    Request first_placement_;
    std::map<Request, std::vector<Finding>> alterations_;
};

/// The reply is the adapter's description, and the names are its types.
Answer greet(StandIns& stand_ins) {
    STOCKADE_ASSERT(!stand_ins.game().scripts.empty());
    const std::string& file = stand_ins.game().scripts.back().file;
    std::unique_ptr<lua::Service> stand_in = stand_ins.borrow();
    Answer answer;
    try {
        answer = stand_ins.ask(*stand_in, {"hello"});
    } catch (const lua::ServiceError& error) {
        throw InputError({file}, std::string("the adapter cannot be loaded: ") + error.what(),
                         "have it return a table");
    }
    stand_ins.give_back(std::move(stand_in));
    if (!answer.findings.empty()) {
        const Finding& first = answer.findings.front();
        throw InputError(first.where.file.empty() ? SourceLocation{file} : first.where,
                         "the adapter fails: " + first.message,
                         "mend it; its top level and `setup` run before any of the game's scripts");
    }
    const auto [word, rest] = split_reply(answer.reply);
    if (word != "ok" || answer.names.empty()) {
        throw InputError({file}, word != "ok" ? std::string(rest) : "it names no `types`",
                         "have it return { types = { \"Wall\" }, tile = function … end, remove = function … end }");
    }
    answer.reply = rest;
    return answer;
}

}  // namespace

Answer start_up(StandIns& stand_ins, std::uint32_t players) {
    std::unique_ptr<lua::Service> stand_in = stand_ins.borrow();
    Answer answer;
    try {
        const std::vector<Finding> findings = stand_ins.ask(*stand_in, {"reset", std::to_string(players)}).findings;
        answer = stand_ins.ask(*stand_in, {"remotes"});
        for (const Finding& finding : findings) {
            const Finding told = gap_if_unjudged(finding);
            if (std::ranges::count(answer.findings, told.identity(), &Finding::identity) == 0)
                answer.findings.push_back(told);
        }
        stand_ins.give_back(std::move(stand_in));
    } catch (const lua::ServiceError& error) {
        answer.findings = {*gap_behind(stand_in_failure(error))};
    }
    return answer;
}

EngineSetup adapted_setup(const std::shared_ptr<StandIns>& stand_ins) {
    Answer greeting = greet(*stand_ins);
    const Traits traits{.needs = Needs::adapter, .is_slow = true, .is_guided = true};
    Target target{.name = "the game's scripts",
                  .traits = traits,
                  .types = std::move(greeting.names),
                  .facts = {{"engine", fmt::format("scripts {:016x}", hash_bytes(stand_ins->game().chunk))}},
                  .coverage = [stand_ins] { return stand_ins->coverage(); },
                  .own_source = [stand_ins](const std::string& file) { return stand_ins->game().own_source(file); }};
    EngineSetup setup = described_setup({}, std::move(target), greeting.reply);
    const GameDesign& design = setup.traits().design;
    setup.target.findings = start_up(*stand_ins, std::max(design.players, 1U)).findings;
    setup.make = [stand_ins, design](const WorldSetup& world) {
        return std::make_unique<AdaptedEngine>(stand_ins, world.content, design);
    };
    return setup;
}

}  // namespace stockade::roblox
