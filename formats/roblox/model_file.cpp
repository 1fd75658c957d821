#include "formats/roblox/model_file.hpp"

#include <utility>

#include "base/text_encoding.hpp"

namespace stockade::roblox {

void add_model(InstanceTree& tree, InstanceId parent, std::string bytes, const std::string& file) {
    if (bytes.starts_with("<roblox!")) return add_binary_model(tree, parent, bytes, file);
    if (bytes.empty()) throw InputError({file}, "the file is empty", "save it again from Studio");
    if (bytes.starts_with("\x1F\x8B")) throw InputError({file}, "the file is compressed with gzip", "unpack it first");
    add_xml_model(tree, parent, decode_text(std::move(bytes), file), file);
}

}  // namespace stockade::roblox
