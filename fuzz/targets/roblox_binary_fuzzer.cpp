// Any bytes are refused with a reason, or give a place or a model.
#include "fuzz/targets/reader_target.hpp"
#include "fuzz/targets/roblox_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        roblox::InstanceTree tree;
        roblox::add_binary_model(tree, roblox::InstanceId::root, bytes, "fuzz.rbxm");
        check_roblox_tree(tree);
    });
}
