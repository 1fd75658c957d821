// The whole of `stockade check` on a pack of 60 types of 40 parts, beside `stockade catalog`, which only reads it.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "base/process.hpp"
#include "base/temporary_folder.hpp"
#include "formats/config/writer.hpp"
#include "testing/layered_types.hpp"

namespace stockade {
namespace {

double processor_seconds_of_children() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// Every other type has a forgotten requirement, so there are ways to find as well as proofs.
std::string pack_config() {
    Random random(1);
    std::vector<StructureSpec> types;
    for (int number = 0; number < 60; ++number) {
        types.push_back(test::layered_type(random, "Type" + std::to_string(number), 40));
        if (number % 2 == 1) test::forget_a_requirement(random, types.back());
    }
    return write_config(test::pack_of(std::move(types)));
}

void run_on_pack(benchmark::State& state, const std::string& command) {
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("stockade");
    TemporaryFolder folder;
    const std::filesystem::path config = folder.write("config.cpp", pack_config());
    for ([[maybe_unused]] const auto iteration : state) {
        const double before = processor_seconds_of_children();
        const FinishedProcess process = run_process({program, command, config});
        state.SetIterationTime(processor_seconds_of_children() - before);
        if (process.output.find("Type59") == std::string::npos) return state.SkipWithError(process.failure.c_str());
    }
}

BENCHMARK_CAPTURE(run_on_pack, check, "check")->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(run_on_pack, catalog, "catalog")->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace stockade
