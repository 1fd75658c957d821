#include "replay/scenario/show.hpp"

#include <optional>

#include "base/portable_path.hpp"
#include "replay/log_writer.hpp"
#include "replay/scenario/attachments.hpp"
#include "replay/scenario/directives.hpp"
#include "replay/scenario/scenario_writer.hpp"
#include "replay/stlog/frames.hpp"

namespace stockade {
namespace {

LogHeader as_embedded(const LogHeader& header) {
    return {.setup = header.setup,
            .snapshot = header.snapshot,
            .needs = header.needs,
            .mods = header.mods,
            .files = header.files};
}

/// Lets the text replay without its attachments, for as long as the log stays where it is.
std::string fallback_line(const std::filesystem::path& log) {
    if (std::error_code absent; !is_regular_file(log, absent)) return {};
    InputFile file(log);
    return stlog::is_binary_log(file) ? "fallback " + as_word(portable_path(log)) + '\n' : "";
}

std::filesystem::path scenario_in(const std::filesystem::path& folder, const LogHeader& header) {
    return folder / std::filesystem::path(header.name()).filename().replace_extension(".scenario");
}

}  // namespace

Shown show(LogReader& reader, const std::filesystem::path& folder, const std::function<void(std::string_view)>& print) {
    const LogHeader header = folder.empty() ? reader.header() : as_embedded(reader.header());
    const Attachments attachments(header, folder);
    World world = starting_world(header);
    Shown shown;
    std::optional<LogWriter> file;
    if (folder.empty()) {
        shown.missing = attachments.paths();
    } else {
        shown.written = attachments.paths();
        shown.written.insert(shown.written.begin(), scenario_in(folder, header));
        file.emplace(shown.written.front(), header, world, reader.labels());
    }

    print((shown.missing.empty() ? "" : fallback_line(header.name())) + directives_text(attachments.header(), {}));
    ScenarioWriter writer(header, reader.labels());
    print(writer.starting_labels());
    for (Step step; next_step(reader, step); ++shown.steps) {
        print(writer.lines_for(step));
        if (file) file->write(world, step, world.apply(step.action));
    }
    if (file) file->finish();
    return shown;
}

}  // namespace stockade
