#include "replay/buffered_log.hpp"

#include "base/assert.hpp"

namespace stockade {

BufferedLog::BufferedLog(std::unique_ptr<LogReader> source, std::uint64_t last_step) : source_(std::move(source)) {
    Step step;
    Expectation expectation;
    std::uint64_t steps = 0;
    for (Entry entry{}; (entry = source_->next(step, expectation)) != Entry::end;) {
        if (entry == Entry::step && ++steps > last_step) break;
        lines_.push_back(entry == Entry::step ? Line(step) : Line(expectation));
    }
}

std::vector<Action> BufferedLog::actions_to_prefetch() const {
    std::vector<Action> actions;
    for (const Line& line : lines_) {
        if (const Step* const step = std::get_if<Step>(&line)) actions.push_back(step->action);
        if (const auto* const expectation = std::get_if<Expectation>(&line);
            expectation != nullptr && expectation->client)
            break;
    }
    return actions;
}

std::vector<BufferedLog::Line> BufferedLog::drop_expectations() {
    STOCKADE_ASSERT(position_ == 0);
    std::vector<Line> all = lines_;
    std::erase_if(lines_, [](const Line& line) { return std::holds_alternative<Expectation>(line); });
    return all;
}

LogReader::Entry BufferedLog::next(Step& step, Expectation& expectation) {
    if (position_ == lines_.size()) return Entry::end;
    const Line& line = lines_[position_++];
    if (const Step* const found = std::get_if<Step>(&line)) {
        step = *found;
        return Entry::step;
    }
    expectation = std::get<Expectation>(line);
    return Entry::expectation;
}

}  // namespace stockade
