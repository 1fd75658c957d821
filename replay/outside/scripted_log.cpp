#include "replay/outside/scripted_log.hpp"

namespace stockade {

ScriptedLog read_for_an_engine(LogReader& reader, std::uint64_t steps_max) {
    if (!reader.header().snapshot.empty()) {
        throw InputError({reader.header().name()}, "it starts in the middle of a game, which only the core can do",
                         "give the engine a log that starts from an empty world");
    }
    ScriptedLog log{{reader.header()}};
    Step step;
    Expectation expectation;
    for (LogReader::Entry entry{}; (entry = reader.next(step, expectation)) != LogReader::Entry::end;) {
        if (entry == LogReader::Entry::expectation) {
            log.expectations.push_back({expectation, log.steps.size()});
        } else if (log.steps.size() < steps_max) {
            log.steps.push_back(step);
        } else {
            break;
        }
    }
    log.labels = reader.labels();
    return log;
}

}  // namespace stockade
