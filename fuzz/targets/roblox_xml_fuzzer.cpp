// Any text is refused with a reason, or gives a place or a model.
#include "fuzz/targets/reader_target.hpp"
#include "fuzz/targets/roblox_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    return feed_reader(data, size, [](const std::string& bytes) {
        roblox::InstanceTree tree;
        roblox::add_xml_model(tree, roblox::InstanceId::root, bytes, "fuzz.rbxmx");
        check_roblox_tree(tree);
    });
}
