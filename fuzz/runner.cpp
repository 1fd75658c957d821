#include "fuzz/runner.hpp"

#include <utility>

#include "fuzz/generators/generator.hpp"
#include "properties/checker.hpp"

namespace stockade {
namespace {

class CoreRunner final : public Runner {
public:
    CoreRunner(LogHeader header, Subjects subjects, const Invariants& invariants)
        : header_(std::move(header)),
          subjects_(std::move(subjects)),
          generator_(header_.setup, subjects_),
          checker_(header_.setup, invariants),
          reach_(*header_.setup.content) {
        generator_.allow_great_works();
    }

    std::size_t play(std::uint64_t seed, std::uint64_t run) override {
        const std::size_t length = generator_.start_run(seed_ = seed, run_ = run);
        checker_.reset();
        for (std::size_t step = 0; step < length; ++step) {
            const Action& action = generator_.next(checker_.world());
            reach_.before(action, checker_.world());
            reach_.after(action, checker_.apply(action), checker_.world());
        }
        checker_.audit();
        return length;
    }

    void play(const Log& log) override {
        checker_.reset();
        for (const Step& step : log.steps) checker_.apply(step.action);
        checker_.audit();
    }

    std::span<const Violation> violations() const override { return checker_.violations(); }

    /// Few runs are asked for, so generating one again is cheaper than keeping them all.
    Log log() override {
        Checker unwatched(header_.setup, {});
        Log log{header_};
        log.steps.resize(generator_.start_run(seed_, run_));
        for (Step& step : log.steps) unwatched.apply(step.action = generator_.next(unwatched.world()));
        return log;
    }

    Reach reach() const override { return reach_.rows(header_.setup, subjects_); }

private:
    LogHeader header_;
    Subjects subjects_;
    Generator generator_;
    Checker checker_;
    ReachCounter reach_;
    std::uint64_t seed_ = 0;
    std::uint64_t run_ = 0;
};

}  // namespace

std::unique_ptr<Runner> core_runner(LogHeader header, Subjects subjects, const Invariants& invariants) {
    return std::make_unique<CoreRunner>(std::move(header), std::move(subjects), invariants);
}

}  // namespace stockade
