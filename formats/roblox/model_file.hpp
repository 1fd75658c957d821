// Roblox's places and models, in XML and in binary. The formats are described by the rbx-dom project.
#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"
#include "formats/roblox/instances.hpp"

namespace stockade::roblox {

constexpr std::size_t model_file_bytes_max = 512 * mebibyte;

/// Adds the file's instances under `parent`. Its first bytes tell the format. Throws InputError.
void add_model(InstanceTree& tree, InstanceId parent, std::string bytes, const std::string& file);

void add_xml_model(InstanceTree& tree, InstanceId parent, std::string_view text, const std::string& file);
void add_binary_model(InstanceTree& tree, InstanceId parent, std::string_view bytes, const std::string& file);

}  // namespace stockade::roblox
