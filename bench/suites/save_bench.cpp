// A save through our archive, and through Boost's own binary one. Times are for one save of one structure, since a
// campaign makes small saves and many of them.
#include <sstream>

#include <benchmark/benchmark.h>
#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/array.hpp>
#include <boost/serialization/vector.hpp>

#include "bench/suites/building_site.hpp"
#include "core/archive.hpp"
#include "core/save.hpp"

namespace stockade {
namespace {

struct OurArchive {
    static std::string write(const Save& save) { return to_bytes(save); }
    static void read(const std::string& bytes, Save& save) { from_bytes(bytes, save); }
};

struct BoostArchive {
    static std::string write(const Save& save) {
        std::stringbuf bytes;
        boost::archive::binary_oarchive(bytes, boost::archive::no_header | boost::archive::no_codecvt) << save;
        return bytes.str();
    }
    static void read(const std::string& bytes, Save& save) {
        std::stringbuf buffer(bytes);
        boost::archive::binary_iarchive(buffer, boost::archive::no_header | boost::archive::no_codecvt) >> save;
    }
};

std::vector<Save> sample_saves() {
    std::vector<Save> saves;
    for (const BuildingSite::Sample& sample : BuildingSite::shared().samples) {
        SavedStructure structure = saved_form(*sample.structure);
        for (const PartIndex part : sample.structure->built())
            structure.zones.push_back({id_at<ZoneIndex>(index_of(part)), std::ssize(saves)});
        saves.push_back({.clock = std::ssize(saves), .structures = {structure}});
    }
    return saves;
}

template <class Archive>
void save_writing(benchmark::State& state) {
    const std::vector<Save> saves = sample_saves();
    while (state.KeepRunningBatch(std::ssize(saves))) {
        for (const Save& save : saves) benchmark::DoNotOptimize(Archive::write(save));
    }
}

template <class Archive>
void save_reading(benchmark::State& state) {
    std::vector<std::string> files;
    for (const Save& save : sample_saves()) files.push_back(Archive::write(save));
    while (state.KeepRunningBatch(std::ssize(files))) {
        for (const std::string& bytes : files) {
            Save save;
            Archive::read(bytes, save);
            benchmark::DoNotOptimize(save);
        }
    }
}

BENCHMARK(save_writing<OurArchive>)->Name("save_write");
BENCHMARK(save_writing<BoostArchive>)->Name("save_write_boost");
BENCHMARK(save_reading<OurArchive>)->Name("save_read");
BENCHMARK(save_reading<BoostArchive>)->Name("save_read_boost");

}  // namespace
}  // namespace stockade
