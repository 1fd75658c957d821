// Callgrind clears its count whenever the benchmark's timer starts, and dumps it to a file whenever the timer stops.
#include "bench/gate/callgrind.hpp"

#include <cstdlib>
#include <map>
#include <string_view>

#include "base/files.hpp"
#include "base/text.hpp"

namespace stockade::gate {
namespace {

constexpr std::string_view dump_at_the_end = "--dump-before=benchmark::State::FinishKeepRunning()";

using DumpsInOrder = std::map<std::size_t, std::filesystem::path>;

/// A dump is called PID.NUMBER, or PID.NUMBER-THREAD. The file with no number holds what ran after the last dump.
std::map<std::string, DumpsInOrder> dumps_by_timer(const std::filesystem::path& folder) {
    std::map<std::string, DumpsInOrder> timers;
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
        if (!path.has_extension()) continue;
        const std::string suffix = path.extension().string().substr(1);
        const std::string digits = suffix.substr(0, suffix.find('-'));
        if (const auto number = parse_number<std::size_t>(digits))
            timers[path.stem().string() + suffix.substr(digits.size())].emplace(*number, path);
    }
    return timers;
}

}  // namespace

std::vector<std::string> callgrind_writing_to(const std::filesystem::path& folder, bool by_thread) {
    return {"valgrind",
            "--quiet",
            "--tool=callgrind",
            "--trace-children=yes",
            "--vgdb=no",
            by_thread ? "--separate-threads=yes" : "--separate-threads=no",
            "--callgrind-out-file=" + (folder / "%p").string(),
            "--zero-before=benchmark::State::StartKeepRunning()",
            "--zero-before=benchmark::State::ResumeTiming()",
            "--dump-before=benchmark::State::PauseTiming()",
            std::string(dump_at_the_end)};
}

CountedRun first_run_in(const std::filesystem::path& folder) {
    constexpr std::string_view totals = "\ntotals: ";
    CountedRun run;
    for (const auto& [timer, dumps] : dumps_by_timer(folder)) {
        ++run.timers;
        for (const auto& [number, path] : dumps) {
            const std::string dump = read_file(path);
            const std::size_t at = dump.rfind(totals);
            if (at == std::string::npos) continue;
            run.instructions += std::strtod(dump.c_str() + at + totals.size(), nullptr);
            ++run.stretches;
            if (dump.find("Trigger: " + std::string(dump_at_the_end)) != std::string::npos) break;
        }
    }
    return run;
}

}  // namespace stockade::gate
