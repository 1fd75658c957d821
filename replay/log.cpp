#include "replay/log.hpp"

#include <utility>

#include "replay/scenario/scenario_reader.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

class MemoryReader : public LogReader {
public:
    explicit MemoryReader(const Log& log) : log_(log) {}

    const LogHeader& header() const override { return log_.header; }
    const Labels& labels() const override { return log_.labels; }

    Entry next(Step& step, Expectation& /*expectation*/) override {
        if (position_ == log_.steps.size()) return Entry::end;
        step = log_.steps[position_++];
        return Entry::step;
    }

private:
    const Log& log_;
    std::size_t position_ = 0;
};

}  // namespace

LogHeader header_for(LoadedContent content, const ContentPaths& paths, RuleSet rules) {
    LogHeader header{.content_paths = paths, .files = std::move(content.files)};
    header.setup = {std::make_shared<const Content>(std::move(content.spec)), rules, content.settings};
    if (!content.terrain.values.empty())
        header.setup.terrain = std::make_shared<const Heightmap>(std::move(content.terrain));
    return header;
}

std::unique_ptr<LogReader> open_log(const std::filesystem::path& path, const LogOverrides& overrides) {
    return open_log(InputFile(path), overrides);
}

std::unique_ptr<LogReader> open_log(InputFile file, const LogOverrides& overrides) {
    return open_scenario(std::move(file), overrides);
}

std::vector<Action> Log::actions() const {
    std::vector<Action> actions;
    actions.reserve(steps.size());
    for (const Step& step : steps) actions.push_back(step.action);
    return actions;
}

Log read_all(LogReader& reader) {
    Log log{reader.header()};
    Step step;
    Expectation ignored;
    for (LogReader::Entry entry{}; (entry = reader.next(step, ignored)) != LogReader::Entry::end;) {
        if (entry == LogReader::Entry::step) log.steps.push_back(step);
    }
    log.labels = reader.labels();
    return log;
}

std::unique_ptr<LogReader> reader_of(const Log& log) { return std::make_unique<MemoryReader>(log); }

void write_log(const Log& log, const std::filesystem::path& path) {
    refuse_overwriting(path, log.header.files);
    write_file(path, scenario_text(log, absolute(path).parent_path()));
}

}  // namespace stockade
