#include "testing/harness/state_machine.hpp"

#include <sstream>
#include <utility>
#include <vector>

#include <rapidcheck.h>

#include "fuzz/generators/generator.hpp"
#include "properties/checker.hpp"
#include "testing/harness/dice.hpp"

namespace stockade::test {
namespace {

/// A run plays one type with a few kinds of move, and making the content costs about as much.
constexpr int runs_per_case = 4;

/// Actions have no preconditions, so any of them may go while the run is shrunk.
std::vector<Action> any_run(const WorldSetup& setup, Generator& generator) {
    Checker unwatched(setup, {});
    std::vector<Action> run(generator.start_run(0, any_dice().next()));
    for (Action& action : run) unwatched.apply(action = generator.next(unwatched.world()));
    return *rc::gen::shrink(rc::gen::just(std::move(run)),
                            [](std::vector<Action> actions) { return rc::shrink::removeChunks(std::move(actions)); });
}

void run_case(const StateMachine& machine, StateMachineResult& result) {
    Random random = any_dice();
    const LogHeader header = machine.header(random);
    Generator generator(header.setup, PlayedTypes::all_of(*header.setup.content));
    Checker checker(header.setup, machine.invariants);
    for (int run = 0; run < runs_per_case; ++run) {
        Log log{header};
        checker.reset();
        for (const Action& action : any_run(header.setup, generator))
            checker.apply(log.steps.emplace_back(Step{action}).action);
        checker.audit();
        if (result.failure.empty()) result.actions += log.steps.size();
        if (checker.violations().empty()) continue;

        // rapidcheck shrinks from each failure that it meets, so the last is the smallest.
        const Finding& finding = checker.violations().front().finding;
        result.failure = std::string(finding.id()) + ": " + finding.message;
        result.counterexample = std::move(log);
        RC_FAIL(result.failure);
    }
}

}  // namespace

StateMachineResult check_state_machine(const StateMachine& machine) {
    const rc::detail::TestParams params = rc::detail::configuration().testParams;
    StateMachineResult result;
    const rc::detail::TestResult outcome =
        rc::detail::checkTestable([&] { run_case(machine, result); }, rc::detail::TestMetadata{}, params);
    if (result.failure.empty() && !outcome.is<rc::detail::SuccessResult>()) {
        std::ostringstream text;
        rc::detail::printResultMessage(outcome, text);
        result.failure = text.str();
    }
    return result;
}

}  // namespace stockade::test
