#include <ranges>
#include <set>

#include <fmt/core.h>
#include <stockade/game.hpp>

#include "api/public_errors.hpp"
#include "cli/hosted/host_invariants.hpp"
#include "cli/hosted/hosted_engine.hpp"
#include "fuzz/generators/blind_games.hpp"
#include "fuzz/shrinker.hpp"
#include "replay/scenario/line_parser.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade::api {
namespace {

Target tested_target(const MakeGame& make, const TestOptions& options) {
    EngineSetup setup = hosted_setup(make);
    setup.own = own_invariants(options.invariants);
    setup.leave_out(options.without);
    // The framework does the guiding.
    setup.target.traits.is_guided = false;
    return black_box_target(std::move(setup));
}

LogHeader header_of_tiles(const Target& target) {
    const ContentPaths paths{.stock = false, .engine_types = *target.types};
    LogHeader header = header_for(load_content(paths), paths, RuleSet::standard);
    header.needs = target.traits.needs;
    return header;
}

}  // namespace

struct GameTester::Impl {
    Impl(const MakeGame& make, const TestOptions& options)
        : target(tested_target(make, options)),
          header(header_of_tiles(target)),
          blind_games(header, target),
          runner(header, target, PlayedTypes::of(target, *header.setup.content)) {}

    std::vector<stockade::Action> read(std::string_view game) const {
        static const std::string source = "game";
        std::vector<stockade::Action> actions;
        Labels labels;
        Words words;
        for (const auto line : std::views::split(game, '\n')) {
            try {
                words.split({line.begin(), line.end()}, source, 1);
                // Most lines that are no steps are directives, and an exception for each would be slow.
                const auto is_next = [&](const VerbInfo& verb) { return words.is_next(verb.name); };
                if (std::ranges::none_of(verbs, is_next)) continue;
                actions.push_back(LineParser(words, header.setup.content->names(), labels, Dialect::engine).action());
            } catch (const InputError&) {
                continue;
            }
            if (!is_whole(actions.back())) actions.pop_back();
        }
        return actions;
    }

    /// A `do` whose thing has been dropped would hand the game a word where it was promised a label.
    bool is_whole(const stockade::Action& action) const {
        const std::vector<DeclaredVerb>& declared = target.traits.design.verbs;
        const auto verb =
            action.custom ? std::ranges::find(declared, action.custom->name, &DeclaredVerb::name) : declared.end();
        return verb == declared.end() || std::ranges::count(verb->parameters, DeclaredVerb::Parameter::Kind::label,
                                                            &DeclaredVerb::Parameter::kind) <=
                                             std::ranges::count(action.custom->operands, true, &Operand::has_label);
    }

    /// Without the steps on things that were never placed.
    Log log_of(const std::vector<stockade::Action>& actions) const {
        Log log{header};
        std::set<Label> placed;
        for (const stockade::Action& action : actions) {
            if (places(action.verb)) placed.insert(action.label);
            bool is_playable = true;
            for_each_label(action, [&](Label label) { is_playable = is_playable && placed.contains(label); });
            if (is_playable) log.steps.push_back({action});
        }
        return with_labels_in_order(std::move(log));
    }

    const Target target;
    const LogHeader header;
    BlindGames blind_games;
    Runner runner;
};

GameTester::GameTester(const MakeGame& make, const TestOptions& options)
    : impl_(with_public_errors([&] { return std::make_unique<Impl>(make, options); })) {}

GameTester::~GameTester() = default;

std::string GameTester::generate(std::uint64_t seed) {
    return scenario_text(impl_->log_of(impl_->blind_games.generate(seed)));
}

std::string GameTester::mutate(std::string_view game, std::uint64_t seed, const MutateBytes& mutate_bytes) {
    return scenario_text(impl_->log_of(impl_->blind_games.mutate(impl_->read(game), seed, mutate_bytes)));
}

std::string GameTester::tidy(std::string_view game) const { return scenario_text(impl_->log_of(impl_->read(game))); }

std::optional<Failure> GameTester::check(std::string_view game) {
    impl_->runner.play(impl_->read(game));
    for (const stockade::Violation& violation : impl_->runner.violations()) {
        const Finding& finding = violation.finding;
        if (finding.is_gap()) continue;
        return Failure{
            std::string(finding.id()),
            fmt::format("error: {} [{}]\n  fix: {}", printable(finding.text()), finding.id(), finding.advice()),
            scenario_of(finding, impl_->runner.log())};
    }
    return std::nullopt;
}

}  // namespace stockade::api
