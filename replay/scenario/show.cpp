#include "replay/scenario/show.hpp"

#include <utility>

#include "replay/scenario/attachments.hpp"
#include "replay/scenario/directives.hpp"
#include "replay/scenario/scenario_writer.hpp"

namespace stockade {
namespace {

constexpr std::size_t write_behind_bytes = std::size_t{64} << 10;

LogHeader as_embedded(const LogHeader& header) {
    return {.setup = header.setup, .snapshot = header.snapshot, .files = header.files};
}

std::uint64_t show_steps(LogReader& reader, const std::function<void(std::string_view)>& print) {
    ScenarioWriter writer(reader.header(), reader.labels());
    print(writer.starting_labels());
    std::uint64_t steps = 0;
    Step step;
    for (; next_step(reader, step); ++steps) print(writer.lines_for(step));
    return steps;
}

Shown show_in_folder(LogReader& reader, const std::filesystem::path& folder,
                     const std::function<void(std::string_view)>& print) {
    const Attachments attachments(as_embedded(reader.header()), folder);
    const auto path = folder / std::filesystem::path(reader.header().name()).filename().replace_extension(".scenario");
    refuse_overwriting(path, reader.header().files);
    OutputFile file(path);
    attachments.write();

    print(directives_text(attachments.header(), {}));
    std::string unwritten = directives_text(attachments.header(), folder);
    const std::uint64_t steps = show_steps(reader, [&](std::string_view lines) {
        print(lines);
        unwritten += lines;
        if (unwritten.size() >= write_behind_bytes) file.write(std::exchange(unwritten, {}));
    });
    file.write(unwritten);
    file.publish();

    Shown shown{.steps = steps, .written = attachments.paths()};
    shown.written.insert(shown.written.begin(), path);
    return shown;
}

}  // namespace

Shown show(LogReader& reader, const std::filesystem::path& folder, const std::function<void(std::string_view)>& print) {
    if (!folder.empty()) return show_in_folder(reader, folder, print);
    const Attachments attachments(reader.header(), {});
    // A scenario's own files can be named wherever the text ends up. Those that are missing belong beside it.
    print(directives_text(attachments.header(), attachments.paths().empty() ? "" : "."));
    return {.steps = show_steps(reader, print), .missing = attachments.paths()};
}

}  // namespace stockade
