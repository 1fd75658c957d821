// Callgrind clears its count whenever the benchmark's timer starts, and dumps it to a file whenever the timer stops.
#include "bench/gate/callgrind.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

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

/// What each function costs by itself, over any number of dumps.
class FunctionCosts {
public:
    void add(std::string_view dump) {
        std::string_view file;
        Function* function = nullptr;
        bool is_a_call = false;
        for (const std::string_view line : split(dump, '\n')) {
            const std::string_view value = line.substr(std::min(line.find('=') + 1, line.size()));
            if (line.starts_with("fl=") || line.starts_with("fi=") || line.starts_with("fe=")) file = value;
            // An apostrophe and a number mark a level of recursion.
            if (line.starts_with("fn=")) function = &functions_[std::string(value.substr(0, value.find('\'')))];
            // The line after one of calls holds what the callee cost.
            const bool follows_a_call = std::exchange(is_a_call, line.starts_with("calls="));
            const std::size_t gap = line.find(' ');
            const auto number = parse_number<std::int32_t>(line.substr(0, gap));
            if (function == nullptr || follows_a_call || !number || gap == std::string_view::npos) continue;
            const auto cost = static_cast<double>(parse_number<std::uint64_t>(line.substr(gap + 1)).value_or(0));
            function->cost += cost;
            if (file != "???") function->lines[{std::string(file), *number}] += cost;
        }
    }

    Hotspots hotspots() const {
        // What is inlined from a system's header is no place to look.
        const auto rank = [](const auto& line) {
            return std::pair(!line.first.first.starts_with("/usr/"), line.second);
        };
        Hotspots all;
        for (const auto& [name, function] : functions_) {
            Hotspot& hotspot = all[name] = {function.cost};
            if (!function.lines.empty())
                std::tie(hotspot.file, hotspot.line) = std::ranges::max_element(function.lines, {}, rank)->first;
        }
        return all;
    }

private:
    struct Function {
        double cost = 0;
        std::map<std::pair<std::string, std::int32_t>, double> lines;  ///< by file and number
    };

    std::map<std::string, Function> functions_;
};

}  // namespace

std::vector<std::string> callgrind_writing_to(const std::filesystem::path& folder, bool by_thread) {
    return {"valgrind",
            "--quiet",
            "--tool=callgrind",
            "--trace-children=yes",
            "--vgdb=no",
            "--compress-strings=no",
            "--compress-pos=no",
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
    FunctionCosts functions;
    for (const auto& [timer, dumps] : dumps_by_timer(folder)) {
        ++run.timers;
        for (const auto& [number, path] : dumps) {
            const std::string dump = read_file(path);
            const std::size_t at = dump.rfind(totals);
            if (at == std::string::npos) continue;
            run.instructions += std::strtod(dump.c_str() + at + totals.size(), nullptr);
            ++run.stretches;
            functions.add(dump);
            if (dump.find("Trigger: " + std::string(dump_at_the_end)) != std::string::npos) break;
        }
    }
    run.hotspots = functions.hotspots();
    return run;
}

}  // namespace stockade::gate
