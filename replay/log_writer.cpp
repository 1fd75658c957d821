#include "replay/log_writer.hpp"

#include "base/assert.hpp"
#include "base/paths.hpp"
#include "replay/scenario/directives.hpp"

namespace stockade {
namespace {

constexpr std::size_t scenario_block_bytes = std::size_t{64} << 10;

}  // namespace

LogWriter::ScenarioFile::ScenarioFile(const std::filesystem::path& path, const LogHeader& header, const Labels& labels)
    : attachments(header, absolute(path).parent_path()),
      writer(attachments.header(), labels, absolute(path).parent_path()),
      file(path),
      unwritten(directives_text(attachments.header(), absolute(path).parent_path()) + writer.starting_labels()) {}

LogWriter::LogWriter(const std::filesystem::path& path, const LogHeader& header, const World& world,
                     const Labels& labels) {
    refuse_overwriting(path, header.files);
    if (extension_of(path.string()) == ".stlog") {
        recorder_.emplace(path, world, labels,
                          RecorderOptions{.is_live = false, .needs = header.needs, .mods = header.mods});
    } else {
        scenario_.emplace(path, header, labels);
    }
}

void LogWriter::write(const World& world, const Step& step, Verdict verdict) {
    if (recorder_) return recorder_->record(world, step.action, verdict, step.annotation.get());
    STOCKADE_ASSERT(scenario_.has_value());
    scenario_->unwritten += scenario_->writer.lines_for(step);
    if (scenario_->unwritten.size() < scenario_block_bytes) return;
    scenario_->file.write(scenario_->unwritten);
    scenario_->unwritten.clear();
}

void LogWriter::tell(const AccountSection& section) {
    if (recorder_) recorder_->tell(section);
}

void LogWriter::finish(std::string_view last_line) {
    if (recorder_) return recorder_->finish();
    if (!last_line.empty()) scenario_->unwritten.append(last_line).append("\n");
    scenario_->attachments.write();
    scenario_->file.write(scenario_->unwritten);
    scenario_->file.publish();
}

}  // namespace stockade
