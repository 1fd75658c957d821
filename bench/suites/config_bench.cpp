// Parsing a config the size of the game's own, and ten times that, beside nlohmann-json on the same data.
#include <string>

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text_encoding.hpp"
#include "bench/suites/heap.hpp"
#include "formats/config/numbers.hpp"
#include "formats/config/parser.hpp"

namespace stockade {
namespace {

/// Laid out as the game's unpacked configs are: a key or a brace on each line.
std::string config_text(const benchmark::State& state) {
    std::string text = "class CfgVehicles\n{\n";
    for (int type = 0; std::ssize(text) < state.range(0) * 1000; ++type) {
        text += fmt::format("\tclass Wall{}: BaseBuildingBase\n\t{{\n\t\tscope=2;\n\t\tmodel=\"\\walls\\wall.p3d\";\n",
                            type);
        for (int part = 1; part <= 12; ++part) {
            text += fmt::format(
                "\t\tclass "
                "part_{0}\n\t\t{{\n\t\t\tname=\"$STR_Part_{0}\";\n\t\t\tid={0};\n\t\t\tanimPeriod=0.0099999998;\n"
                "\t\t\trequired_parts[]=\n\t\t\t{{\n\t\t\t\t\"base\",\n\t\t\t\t\"frame\"\n\t\t\t}};\n"
                "\t\t\tconflicted_parts[]={{}};\n\t\t\titemSize[]={{2,3}};\n\t\t\tclass Material1\n\t\t\t{{\n"
                "\t\t\t\ttype=\"WoodenPlank\";\n\t\t\t\tslot_name=\"Material_WoodenPlanks\";\n\t\t\t\tquantity=5;\n"
                "\t\t\t}};\n\t\t}};\n",
                part);
        }
        text += "\t};\n";
    }
    return text + "};\n";
}

nlohmann::json as_json(const config::Node& node) {
    using Kind = config::Node::Kind;
    if (node.kind == Kind::value) {
        return config::evaluate_number(node.text) ? nlohmann::json::parse(node.text) : nlohmann::json(node.text);
    }
    nlohmann::json value = node.kind == Kind::array ? nlohmann::json::array() : nlohmann::json::object();
    if (!node.text.empty()) value["parent"] = node.text;
    for (const config::Node& child : node.children) {
        (value.is_array() ? value.emplace_back() : value[std::string(child.name)]) = as_json(child);
    }
    return value;
}

template <class Parse>
void measure_parsing(benchmark::State& state, Parse parse) {
    while (state.KeepRunning()) benchmark::DoNotOptimize(parse());
    const double before = heap_bytes_in_use();
    const auto kept = parse();
    state.counters["heap_bytes"] = heap_bytes_in_use() - before;
}

void config_parse(benchmark::State& state) {
    const std::string text = config_text(state);
    measure_parsing(state, [&] { return config::parse_config({"config.cpp", decode_text(text)}); });
}

/// The JSON has no white space at all, which favours it.
void config_parse_as_json(benchmark::State& state) {
    const std::string text = as_json(config::parse_config({"config.cpp", config_text(state)}).nodes.front()).dump();
    measure_parsing(state, [&] { return nlohmann::json::parse(text); });
}

BENCHMARK(config_parse)->ArgName("kB")->Arg(250)->Arg(2500)->Unit(benchmark::kMillisecond);
BENCHMARK(config_parse_as_json)->ArgName("kB")->Arg(250)->Arg(2500)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace stockade
