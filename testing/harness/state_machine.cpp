#include "testing/harness/state_machine.hpp"

#include <memory>
#include <sstream>
#include <utility>
#include <vector>

#include <rapidcheck.h>
#include <rapidcheck/state.h>

#include "properties/checker.hpp"
#include "testing/harness/plain_generator.hpp"

namespace stockade::test {
namespace {

/// Makes a case about as long as a campaign's run.
constexpr double moves_per_size = 5;

struct MachineModel {
    PlainWorld world;
    std::shared_ptr<const PlainHabits> habits;
};

struct MachineSubject {
    Checker checker;
    Log log;
};

/// A smaller seed is no simpler, so shrinking goes to the list of moves instead.
Random any_random() {
    return Random(*rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())));
}

/// It has no preconditions: whatever came before, the core must refuse an action just when the model does.
class MoveCommand : public rc::state::Command<MachineModel, MachineSubject> {
public:
    explicit MoveCommand(const MachineModel& model) {
        Random random = any_random();
        actions_ = plain_move(model.world, *model.habits, random);
    }

    void apply(MachineModel& model) const override {
        for (const PlainAction& action : actions_) model.world.apply(action);
    }

    void run(const MachineModel& /*model*/, MachineSubject& subject) const override {
        for (const PlainAction& action : actions_) {
            const Step& step =
                subject.log.steps.emplace_back(Step{in_numbers(action, subject.checker.world().content())});
            subject.checker.apply(step.action);
        }
    }

private:
    std::vector<PlainAction> actions_;
};

void run_case(const StateMachine& machine, StateMachineResult& result) {
    Random random = any_random();
    const LogHeader header = machine.header(random);
    const Content& content = *header.setup.content;
    const MachineModel start{
        PlainWorld(header.setup),
        std::make_shared<const PlainHabits>(content, machine.subjects.value_or(Subjects::all_of(content)), random)};
    const auto moves = *rc::gen::scale(
        moves_per_size, rc::state::gen::commands(start, rc::state::gen::execOneOfWithArgs<MoveCommand>()));

    MachineSubject subject{Checker(header.setup, machine.invariants), {header}};
    rc::state::runAll(moves, start, subject);
    subject.checker.audit();
    if (result.failure.empty()) result.actions += subject.log.steps.size();
    if (subject.checker.violations().empty()) return;

    // rapidcheck shrinks from each failure that it meets, so the last is the smallest.
    const Finding& finding = subject.checker.violations().front().finding;
    result.failure = finding.id + ": " + finding.message;
    result.counterexample = std::move(subject.log);
    RC_FAIL(result.failure);
}

}  // namespace

StateMachineResult check_state_machine(const StateMachine& machine, std::optional<std::uint64_t> seed) {
    rc::detail::TestParams params = seed ? rc::detail::TestParams{} : rc::detail::configuration().testParams;
    params.seed = seed.value_or(params.seed);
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
