// stockade-bench [options of Google Benchmark] [LOG…]: runs the suites, or else these logs as benchmarks.
#include <cstdio>
#include <vector>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "base/input_error.hpp"
#include "bench/suites/log_workloads.hpp"
#include "bench/suites/ratios.hpp"

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv, [] {
        fmt::print(
            "Give logs, or folders of logs, to time those in place of the suites.\n"
            "Give --ratios [TEXT] for the table of ratios, or the rows that mention TEXT.\n\n");
        benchmark::PrintDefaultHelp();
    });
    if (argc > 1 && argc <= 3 && std::string_view(argv[1]) == "--ratios")
        return stockade::print_ratios(argc == 3 ? argv[2] : "") ? 0 : 2;
    const std::vector<std::filesystem::path> logs(argv + 1, argv + argc);
    for (const std::filesystem::path& log : logs) {
        if (log.native().starts_with('-'))
            throw stockade::InputError({}, "there is no option " + log.string(), "see --help");
    }
    if (logs.empty()) {
        stockade::register_built_in_workloads();
    } else {
        benchmark::ClearRegisteredBenchmarks();
        stockade::register_log_workloads(logs);
    }
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
} catch (const stockade::InputError& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return 2;
}
