// Any bytes are refused with a reason, or give a model.
#include "formats/mod/model.hpp"
#include "fuzz/targets/reader_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) { read_model(bytes, "fuzz.p3d"); });
}
